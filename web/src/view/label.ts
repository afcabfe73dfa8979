// A line of text in the world, on a dark pill. It is painted on a canvas, so a name can never be markup.
import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from 'three';

const HEIGHT = 96;
const PADDING = 36;
const WIDEST_TEXT = 1800;
const FONT = '54px system-ui, "Segoe UI", Roboto, Helvetica, Arial, sans-serif';

/** Faces +Z, with its origin in the middle of its bottom edge. */
export class Label extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  /** `figure` follows the text in the accent colour, and `height` is in metres. */
  constructor(text: string, figure: string, height: number) {
    const canvas = paintLabel(text, figure);
    super(
      new PlaneGeometry((height * canvas.width) / HEIGHT, height).translate(0, height / 2, 0),
      labelMaterial(canvas),
    );
  }

  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();
  }
}

export function labelTexture(canvas: HTMLCanvasElement): CanvasTexture {
  return Object.assign(new CanvasTexture(canvas), { colorSpace: SRGBColorSpace, anisotropy: 4 });
}

export function labelMaterial(canvas: HTMLCanvasElement): MeshBasicMaterial {
  const map = labelTexture(canvas);
  return new MeshBasicMaterial({ map, transparent: true, depthWrite: false, toneMapped: false, fog: false });
}

export function paintLabel(text: string, figure: string): HTMLCanvasElement {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d', { willReadFrequently: true });
  if (!context) return canvas;

  const runs = [
    { text, font: `500 ${FONT}`, color: '#f4f1ea' },
    { text: figure && ` ${figure}`, font: `700 ${FONT}`, color: '#ffc46b' },
  ].map((run) => {
    context.font = run.font;
    return { ...run, width: Math.min(context.measureText(run.text).width, WIDEST_TEXT) };
  });
  canvas.width = Math.ceil(runs[0].width + runs[1].width) + 2 * PADDING;
  canvas.height = HEIGHT;

  context.fillStyle = 'rgb(17 21 28 / 88%)';
  context.roundRect(1, 1, canvas.width - 2, HEIGHT - 2, HEIGHT / 2);
  context.fill();
  context.textBaseline = 'middle';
  let x = PADDING;
  for (const run of runs) {
    context.font = run.font;
    context.fillStyle = run.color;
    context.fillText(run.text, x, HEIGHT / 2 + 3, WIDEST_TEXT);
    x += run.width;
  }
  return canvas;
}
