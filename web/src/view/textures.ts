// Surface detail, computed at start-up so that the page needs no image files. Each texture tiles, and is near white
// so that a body's own colour shows through it.
import { DataTexture, LinearFilter, LinearMipmapLinearFilter, MathUtils, RepeatWrapping } from 'three';

/** A brightness from 0 to 1, at `u` and `v` from 0 to 1. */
type Pattern = (u: number, v: number) => number;

/** Pixels along a side. */
const LARGEST = 512;

/** The grain runs along u. */
export function woodGrain(): DataTexture {
  return paint(LARGEST, (u, v) => {
    const rings = 22 * v + 2.6 * noise(u, v, 2, 5) + 0.5 * noise(u, v, 5, 16);
    const lateWood = (rings - Math.floor(rings)) ** 3;
    return 1 - 0.2 * lateWood - 0.16 * noise(u, v, 12, 230) - 0.2 * noise(u, v, 1, 7);
  });
}

/** Ten boards that run along u, each with one joint. */
export function floorboards(): DataTexture {
  return paint(LARGEST, (u, v) => {
    const row = Math.floor(10 * v);
    const [across, along] = [10 * v - row, (u + 0.382 * row) % 1];
    const joint = 1 - MathUtils.smoothstep(Math.min(across, 1 - across, 10 * along, 10 - 10 * along), 0, 0.035);
    const grain = 0.1 * noise(along, v, 5, 200) + 0.1 * noise(along, v, 3, 50);
    return 1 - 0.3 * joint - 0.13 * hash(row, 0) - 0.06 * along - grain;
  });
}

/** Cast iron, stone and rubber. */
export function speckle(): DataTexture {
  return paint(256, (u, v) => 1 - 0.14 * noise(u, v, 9, 9) - 0.12 * noise(u, v, 36, 36) - 0.14 * noise(u, v, 128, 128));
}

export function brushing(): DataTexture {
  return paint(256, (u, v) => 1 - 0.18 * noise(u, v, 3, 128) - 0.08 * noise(u, v, 6, 6));
}

/** One slab, with a joint along its edges. */
export function paving(): DataTexture {
  return paint(LARGEST, (u, v) => {
    const joint = 1 - MathUtils.smoothstep(Math.min(u, 1 - u, v, 1 - v), 0.002, 0.006);
    return 1 - 0.3 * joint - 0.07 * noise(u, v, 5, 5) - 0.05 * noise(u, v, 24, 24) - 0.05 * noise(u, v, 200, 200);
  });
}

/** Clouds, ripples and patches of grass. Unlike the others it is about mid grey. */
export function billows(): DataTexture {
  const texture = paint(256, (u, v) =>
    [5, 11, 23, 47].reduce((sum, cells, i) => sum + 0.54 ** (i + 1) * (noise(u, v, cells, cells) - 0.5), 0.5),
  );
  return Object.assign(texture, { anisotropy: 1 });
}

/** Up to three of those as the channels of one texture, so that one material can show them all. The fourth is white. */
export class Layers {
  private readonly pixels = new Uint8Array(4 * LARGEST * LARGEST).fill(255);
  readonly texture = tiling(this.pixels, LARGEST);
  private readonly sources: DataTexture[] = [];

  /** A small one is repeated in its channel, and so has only a `share` of the width. */
  find(source: DataTexture | null): { channel: number; share: number } {
    if (!source) return { channel: 3, share: 1 };
    if (!this.sources.includes(source)) this.copy(source, this.sources.push(source) - 1);
    return { channel: this.sources.indexOf(source), share: source.image.width / LARGEST };
  }

  private copy({ image: { data, width } }: DataTexture, channel: number): void {
    const from = data as Uint8Array;
    for (let y = 0, at = channel; y < LARGEST; y++) {
      for (let x = 0; x < LARGEST; x++, at += 4) this.pixels[at] = from[4 * ((y % width) * width + (x % width))];
    }
    this.texture.needsUpdate = true;
  }
}

function paint(size: number, pattern: Pattern): DataTexture {
  const pixels = new Uint8Array(4 * size * size).fill(255);
  for (let y = 0, at = 0; y < size; y++) {
    for (let x = 0; x < size; x++, at += 4) {
      pixels[at] = pixels[at + 1] = pixels[at + 2] = 255 * pattern(x / size, y / size);
    }
  }
  return tiling(pixels, size);
}

function tiling(pixels: Uint8Array, size: number): DataTexture {
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.anisotropy = 4;
  texture.needsUpdate = true;
  return texture;
}

/** Smooth noise from 0 to 1, on a grid that wraps round. */
function noise(u: number, v: number, columns: number, rows: number): number {
  const x = Math.floor(u * columns);
  const y = Math.floor(v * rows);
  const across = MathUtils.smoothstep(u * columns - x, 0, 1);
  const below = MathUtils.lerp(hash(x, y), hash((x + 1) % columns, y), across);
  const above = MathUtils.lerp(hash(x, (y + 1) % rows), hash((x + 1) % columns, (y + 1) % rows), across);
  return MathUtils.lerp(below, above, MathUtils.smoothstep(v * rows - y, 0, 1));
}

function hash(x: number, y: number): number {
  const mixed = Math.imul(x + 1, 374761393) + Math.imul(y + 1, 668265263);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 0) / 2 ** 32;
}
