// Gives a geometry an index. three.js's own way makes a string of each vertex, which is most of a room's loading time.
import { BufferAttribute, BufferGeometry } from 'three';

/** Values that round alike, in steps of one over this, are the same. */
const STEPS = 10_000;

/** `loose` has no index, and plain attributes of floats. */
export function weldVertices(loose: BufferGeometry): BufferGeometry {
  const attributes = Object.entries(loose.attributes);
  const width = attributes.reduce((sum, [, { itemSize }]) => sum + itemSize, 0);
  const keys = new Int32Array(width * loose.attributes.position.count);
  let column = 0;
  for (const [, { array, itemSize }] of attributes) {
    for (let i = 0; i < array.length; i++) {
      keys[width * Math.floor(i / itemSize) + column + (i % itemSize)] = Math.round(STEPS * array[i]);
    }
    column += itemSize;
  }

  const { kept, corners } = findDistinct(keys, width);
  const welded = new BufferGeometry().setIndex(corners);
  for (const [name, { array, itemSize }] of attributes) {
    const values = new Float32Array(itemSize * kept.length);
    for (let i = 0; i < values.length; i++) {
      values[i] = array[itemSize * kept[Math.floor(i / itemSize)] + (i % itemSize)];
    }
    welded.setAttribute(name, new BufferAttribute(values, itemSize));
  }
  return welded;
}

/** The first row of each kind, and for every row its kind. */
function findDistinct(keys: Int32Array, width: number): { kept: number[]; corners: number[] } {
  const [kept, corners]: number[][] = [[], []];
  const table = new Int32Array(2 ** Math.ceil(Math.log2((2 * keys.length) / width + 1))).fill(-1);
  const same = (a: number, b: number): boolean => {
    for (let i = 0; i < width; i++) if (keys[width * a + i] !== keys[width * b + i]) return false;
    return true;
  };
  for (let row = 0; width * row < keys.length; row++) {
    let hash = 0;
    for (let i = 0; i < width; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ keys[width * row + i], 0x2c1b3c6d);
    let at = (hash >>> 8) % table.length;
    while (table[at] >= 0 && !same(kept[table[at]], row)) at = (at + 1) % table.length;
    if (table[at] < 0) table[at] = kept.push(row) - 1;
    corners.push(table[at]);
  }
  return { kept, corners };
}
