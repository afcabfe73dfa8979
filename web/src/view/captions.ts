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
import { labelMaterial, paintLabel } from './label';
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
  left: number;
  top: number;
  width: number;
  height: number;
}

export class Captions extends Mesh<BufferGeometry, MeshBasicMaterial> {
  private cells = new Map<Caption, Cell>();

  constructor() {
    super();
    this.frustumCulled = false;
    this.layers.set(DIRECT);
    // After glass, which has no one place in the order that suits them all.
    this.renderOrder = 1;
  }

  update(captions: readonly Caption[], eye: Vector3): void {
    if (captions.length !== this.cells.size || captions.some((caption) => !this.cells.has(caption))) {
      this.rebuild(captions);
    }
    const distance = ([caption]: [Caption, Cell]): number => caption.position.distanceToSquared(eye);
    const shown = [...this.cells].filter(([{ opacity }]) => opacity > FAINTEST);
    shown.sort((a, b) => distance(b) - distance(a));
    shown.forEach(([caption, cell], index) => this.write(index, caption, cell));
    this.visible = shown.length > 0;
    this.geometry.setDrawRange(0, CORNERS.length * shown.length);
    for (const attribute of Object.values(this.geometry.attributes)) attribute.needsUpdate = true;
  }

  private rebuild(captions: readonly Caption[]): void {
    this.geometry.dispose();
    this.material.map?.dispose();
    this.material.dispose();

    const { atlas, cells } = pack(captions);
    this.cells = cells;
    this.material = labelMaterial(atlas);
    this.material.vertexColors = true;
    this.geometry = new BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, uv: 2, color: 4 })) {
      const values = new Float32Array(size * CORNERS.length * captions.length);
      this.geometry.setAttribute(name, new BufferAttribute(values, size).setUsage(DynamicDrawUsage));
    }
  }

  private write(index: number, caption: Caption, cell: Cell): void {
    const { position, uv, color } = this.geometry.attributes;
    const width = (caption.height * caption.picture.width) / caption.picture.height;
    const point = new Vector3();
    CORNERS.forEach(([across, up], corner) => {
      const vertex = CORNERS.length * index + corner;
      point.set((across - 0.5) * width, up * caption.height, 0);
      point.multiply(caption.scale).applyQuaternion(caption.quaternion).add(caption.position);
      position.setXYZ(vertex, point.x, point.y, point.z);
      uv.setXY(vertex, cell.left + across * cell.width, 1 - cell.top - (1 - up) * cell.height);
      color.setXYZW(vertex, 1, 1, 1, caption.opacity);
    });
  }
}

/** Lays the pictures in rows. */
function pack(captions: readonly Caption[]): { atlas: HTMLCanvasElement; cells: Map<Caption, Cell> } {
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
  const cells = new Map<Caption, Cell>();
  for (const { caption, x, y, width, height } of places) {
    context?.drawImage(caption.picture, x, y, width, height);
    cells.set(caption, { left: x / ATLAS_WIDTH, top: y / bottom, width: width / ATLAS_WIDTH, height: height / bottom });
  }
  return { atlas, cells };
}
