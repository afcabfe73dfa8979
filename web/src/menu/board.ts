// A flat sign in the headset, painted in millimetres on a canvas, so that no text can be markup.
import { Mesh, type MeshBasicMaterial, PlaneGeometry } from 'three';
import { labelMaterial } from '../view/label';

/** The page's colours. */
export const COLORS = {
  ink: '#f4f1ea',
  muted: '#aeb7c4',
  accent: '#ffc46b',
  dark: '#171b22',
  good: '#6fd79b',
  live: '#c9323c',
};

const FAMILY = 'system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';
export const MONOSPACE = 'ui-monospace, Menlo, Consolas, monospace';
const PIXELS_WIDE = 1080;
const CORNER = 9;

export type Brush = CanvasRenderingContext2D;

/** Faces +Z, with its origin at its centre. */
export class Board extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  private readonly brush: Brush | null;
  private painted = '';

  constructor(
    private readonly width: number,
    private readonly height: number,
  ) {
    const canvas = document.createElement('canvas');
    canvas.width = PIXELS_WIDE;
    canvas.height = Math.round((PIXELS_WIDE * height) / width);
    super(new PlaneGeometry(width / 1000, height / 1000), labelMaterial(canvas));
    this.brush = canvas.getContext('2d', { willReadFrequently: true });
    this.brush?.scale(PIXELS_WIDE / width, PIXELS_WIDE / width);
  }

  /** Paints and uploads only when `content` differs from the last. */
  show<T>(content: T, paint: (brush: Brush, content: T) => void): void {
    const { brush, width, height, material } = this;
    const signature = JSON.stringify(content);
    if (!brush || !material.map || signature === this.painted) return;
    this.painted = signature;

    brush.clearRect(0, 0, width, height);
    const shade = brush.createLinearGradient(0, 0, 0, height);
    shade.addColorStop(0, '#222936');
    shade.addColorStop(1, '#12161d');
    fillRound(brush, { x: 0.5, y: 0.5, width: width - 1, height: height - 1 }, CORNER, shade);
    brush.strokeStyle = '#4a5362';
    brush.lineWidth = 0.7;
    brush.stroke();
    paint(brush, content);
    material.map.needsUpdate = true;
  }
}

/** Leaves the outline as the brush's path. */
export function fillRound(
  brush: Brush,
  { x, y, width, height }: { x: number; y: number; width: number; height: number },
  radius: number,
  fill: string | CanvasGradient,
): void {
  brush.beginPath();
  brush.roundRect(x, y, width, height, radius);
  brush.fillStyle = fill;
  brush.fill();
}

export function setType(
  brush: Brush,
  size: number,
  weight: number,
  color: string,
  align: CanvasTextAlign,
  family = FAMILY,
): void {
  brush.font = `${weight} ${size}px ${family}`;
  brush.fillStyle = color;
  brush.textAlign = align;
  brush.textBaseline = 'middle';
}
