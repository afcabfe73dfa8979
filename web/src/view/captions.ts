// Every caption in the room as one mesh with one texture, so that together they cost one draw call.
import {
  BufferAttribute,
  BufferGeometry,
  DynamicDrawUsage,
  Mesh,
  type MeshBasicMaterial,
  Object3D,
  Vector3,
} from 'three';
import { labelMaterial, labelTexture, paintLabel } from './label';
import { DIRECT } from './layers';

/** In pixels. Past its greatest height the atlas is painted smaller. */
const ATLAS_WIDTH = 2048;
const ATLAS_HEIGHT = 4096;
/** Pixels between pictures, so that one doesn't bleed into another's mipmaps. */
const GUTTER = 16;
const FAINTEST = 0.02;
/** Two triangles, from the left and from the bottom. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
] as const;

/** Faces +Z, with its origin in the middle of its bottom edge. Its pose is in the world. */
export class Caption extends Object3D {
  opacity = 1;
  readonly picture: HTMLCanvasElement;

  /** `figure` follows the text in the accent colour, and `height` is in metres. */
  constructor(
    text: string,
    figure: string,
    readonly height: number,
  ) {
    super();
    this.picture = paintLabel(text, figure);
  }
}

/** In the atlas, from 0 to 1. */
interface Cell {
  caption: Caption;
  left: number;
  top: number;
  width: number;
  height: number;
}

const point = new Vector3();

export class Captions extends Mesh<BufferGeometry, MeshBasicMaterial> {
  /** The furthest first, as of the last picture. */
  private cells: Cell[] = [];

  constructor() {
    super();
    this.frustumCulled = false;
    this.layers.set(DIRECT);
    // After glass, which has no one place in the order that suits them all.
    this.renderOrder = 1;
  }

  show(captions: readonly Caption[]): void {
    const present = new Set(captions);
    const same = present.size === this.cells.length && this.cells.every(({ caption }) => present.has(caption));
    if (!same) this.rebuild(captions);
  }

  update(eye: Vector3): void {
    this.cells.sort((a, b) => b.caption.position.distanceToSquared(eye) - a.caption.position.distanceToSquared(eye));
    let count = 0;
    for (const cell of this.cells) if (cell.caption.opacity > FAINTEST) this.write(count++, cell);
    this.visible = count > 0;
    this.geometry.setDrawRange(0, CORNERS.length * count);
    for (const attribute of Object.values(this.geometry.attributes)) attribute.needsUpdate = true;
  }

  private rebuild(captions: readonly Caption[]): void {
    const { atlas, cells } = pack(captions);
    this.cells = cells;
    this.geometry.dispose();
    this.material.map?.dispose();
    // The material stays, and with it its shader.
    if (this.material.map) this.material.map = labelTexture(atlas);
    else this.material = Object.assign(labelMaterial(atlas), { vertexColors: true });
    this.geometry = new BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, uv: 2, color: 4 })) {
      const values = new Float32Array(size * CORNERS.length * captions.length);
      this.geometry.setAttribute(name, new BufferAttribute(values, size).setUsage(DynamicDrawUsage));
    }
  }

  private write(index: number, cell: Cell): void {
    const { caption } = cell;
    const { position, uv, color } = this.geometry.attributes;
    const width = (caption.height * caption.picture.width) / caption.picture.height;
    for (let corner = 0; corner < CORNERS.length; corner++) {
      const { 0: across, 1: up } = CORNERS[corner];
      const vertex = CORNERS.length * index + corner;
      point.set((across - 0.5) * width, up * caption.height, 0);
      point.multiply(caption.scale).applyQuaternion(caption.quaternion).add(caption.position);
      position.setXYZ(vertex, point.x, point.y, point.z);
      uv.setXY(vertex, cell.left + across * cell.width, 1 - cell.top - (1 - up) * cell.height);
      color.setXYZW(vertex, 1, 1, 1, caption.opacity);
    }
  }
}

/** Lays the pictures in rows. */
function pack(captions: readonly Caption[]): { atlas: HTMLCanvasElement; cells: Cell[] } {
  let [x, y, bottom] = [0, 0, 1];
  const places = captions.map((caption) => {
    const width = Math.min(caption.picture.width, ATLAS_WIDTH);
    if (x + width > ATLAS_WIDTH) [x, y] = [0, bottom];
    const place = { caption, x, y, width, height: caption.picture.height };
    x += width + GUTTER;
    bottom = y + place.height + GUTTER;
    return place;
  });

  const atlas = document.createElement('canvas');
  atlas.width = ATLAS_WIDTH;
  atlas.height = Math.min(bottom, ATLAS_HEIGHT);
  const context = atlas.getContext('2d', { willReadFrequently: true });
  context?.scale(1, atlas.height / bottom);
  const cells: Cell[] = [];
  for (const { caption, x, y, width, height } of places) {
    context?.drawImage(caption.picture, x, y, width, height);
    const size = { width: width / ATLAS_WIDTH, height: height / bottom };
    cells.push({ caption, left: x / ATLAS_WIDTH, top: y / bottom, ...size });
  }
  return { atlas, cells };
}
