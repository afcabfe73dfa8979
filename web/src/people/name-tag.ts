// A person's name over their head. It is painted on a canvas, so a name can never be markup.
import { Mesh, type MeshBasicMaterial, PlaneGeometry } from 'three';
import { COLORS, fillRound, setType } from '../menu/board';
import { labelMaterial } from '../view/label';
import { MICROPHONE, SOUND, STRUCK_OUT } from './icons';

export interface Badge {
  name: string;
  color: string;
  voice: 'quiet' | 'speaking' | 'muted';
}

/** Pixels. */
const WIDTH = 768;
const HEIGHT = 96;
const DISC = 34;

/** One unit tall. It faces +Z, with its origin in the middle of its bottom edge. */
export class NameTag extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  private readonly brush: CanvasRenderingContext2D | null;
  private painted = '';

  constructor() {
    const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
    super(new PlaneGeometry(WIDTH / HEIGHT, 1).translate(0, 0.5, 0), labelMaterial(canvas));
    this.brush = canvas.getContext('2d', { willReadFrequently: true });
  }

  show(badge: Badge): void {
    const signature = JSON.stringify(badge);
    if (!this.brush || !this.material.map || signature === this.painted) return;
    this.painted = signature;
    paint(this.brush, badge);
    this.material.map.needsUpdate = true;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();
  }
}

export function initialOf(name: string): string {
  return (/[\p{L}\p{N}]/u.exec(name)?.[0] ?? '?').toUpperCase();
}

function paint(brush: CanvasRenderingContext2D, { name, color, voice }: Badge): void {
  const [middle, room] = [HEIGHT / 2, WIDTH - 1.5 * HEIGHT];
  brush.clearRect(0, 0, WIDTH, HEIGHT);
  setType(brush, 50, 600, COLORS.ink, 'left');
  const width = Math.min(brush.measureText(name).width, room) + 1.4 * HEIGHT;
  const x = (WIDTH - width) / 2;
  fillRound(brush, { x, y: 3, width, height: HEIGHT - 6 }, middle, 'rgb(17 21 28 / 88%)');
  Object.assign(brush, { strokeStyle: COLORS.good, lineWidth: 6, lineCap: 'round', lineJoin: 'round' });
  if (voice === 'speaking') brush.stroke();
  brush.fillStyle = COLORS.ink;
  brush.fillText(name, x + HEIGHT, middle + 3, room);

  const fill = { quiet: color, speaking: COLORS.good, muted: COLORS.live }[voice];
  fillRound(brush, { x: x + middle - DISC, y: middle - DISC, width: 2 * DISC, height: 2 * DISC }, DISC, fill);
  setType(brush, 42, 700, COLORS.dark, 'center');
  if (voice === 'quiet') return brush.fillText(initialOf(name), x + middle, middle + 3);
  brush.save();
  brush.transform(2, 0, 0, 2, x + middle - 24, middle - 24);
  Object.assign(brush, { strokeStyle: voice === 'muted' ? COLORS.ink : COLORS.dark, lineWidth: 2.4 });
  brush.stroke(new Path2D(voice === 'muted' ? MICROPHONE + STRUCK_OUT : SOUND));
  brush.restore();
}
