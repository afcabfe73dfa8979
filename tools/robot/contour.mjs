// A first, rough mesh of a field's left half, by marching tetrahedra, which always give a manifold.
import { Vector3 } from 'three';
import { mix, ramp } from './fields.mjs';
import { WRIST } from './skeleton.mjs';

const COARSE = 0.014;
const FINE = 0.0026;
/** A cell's corners are numbered by bits: 1 for x, 2 for y and 4 for z. All six turn the same way. */
const TETRAHEDRA = [
  [0, 1, 3, 7],
  [0, 3, 2, 7],
  [0, 2, 6, 7],
  [0, 6, 4, 7],
  [0, 4, 5, 7],
  [0, 5, 1, 7],
];
/** Each corner of a tetrahedron, then the others in an order that keeps its handedness. */
const ORDERS = [
  [0, 1, 2, 3],
  [1, 0, 3, 2],
  [2, 0, 1, 3],
  [3, 0, 2, 1],
];
/** A lattice point is one integer, with nine bits for each axis. */
const STRIDES = [1, 1 << 9, 1 << 18];
const MIDDLE = 256;
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
  STRIDES.reduce((sum, step, i) => sum + ((bits >> i) & 1) * step, 0),
);

/** @type {(x: number) => number} The lattice narrows along the arm, so that it can pass between the fingers. */
const spacing = (x) => mix(COARSE, FINE, ramp(x, 0.55, 0.79));

const planes = [0];
while (planes.length < 512) planes.push(planes[planes.length - 1] + 1.2 * spacing(planes[planes.length - 1]) + 0.001);

/** @type {(key: number) => Vector3} */
function latticePoint(key) {
  const x = planes[key & 511];
  const step = spacing(x);
  return new Vector3(x, WRIST.y + (((key >> 9) & 511) - MIDDLE) * step, WRIST.z + ((key >> 18) - MIDDLE) * step);
}

/** @type {(field: import('./model.mjs').Field) => { points: Vector3[], triangles: number[][] }} */
export function contour(field) {
  /** @type {Vector3[]} */
  const points = [];
  /** @type {number[][]} */
  const triangles = [];
  /** @type {Map<number, number>} */
  const values = new Map();
  /** @type {Map<number, number>} */
  const cuts = new Map();

  /** @type {(key: number) => number} */
  function valueAt(key) {
    let value = values.get(key);
    if (value === undefined) {
      const { x, y, z } = latticePoint(key);
      values.set(key, (value = field(x, y, z)));
    }
    return value;
  }

  /** @type {(a: number, b: number) => number} */
  function cut(a, b) {
    const key = Math.min(a, b) * 8 + CORNERS.indexOf(Math.abs(a - b));
    let index = cuts.get(key);
    if (index === undefined) {
      const t = valueAt(a) / (valueAt(a) - valueAt(b));
      cuts.set(key, (index = points.length));
      points.push(latticePoint(a).lerp(latticePoint(b), mix(0.05, 0.95, t)));
    }
    return index;
  }

  /** @type {(keys: number[]) => void} */
  function march(keys) {
    const inside = keys.map((key) => valueAt(key) < 0);
    const count = inside.filter(Boolean).length;
    if (count % 4 === 0) return;
    const [first, ...rest] = ORDERS[inside.indexOf(count !== 3)];
    const turn = count === 2 ? rest.findIndex((corner) => inside[corner]) : 0;
    const [a, b, c, d] = [keys[first], ...[0, 1, 2].map((i) => keys[rest[(i + turn) % 3]])];
    if (count === 1) triangles.push([cut(a, b), cut(a, c), cut(a, d)]);
    else if (count === 3) triangles.push([cut(a, b), cut(a, d), cut(a, c)]);
    else triangles.push([cut(a, c), cut(a, d), cut(b, d)], [cut(a, c), cut(b, d), cut(b, c)]);
  }

  // From the breastbone, cell by cell over the surface. A set's loop reaches what is added during it.
  let seed = MIDDLE * (STRIDES[1] + STRIDES[2]);
  while (valueAt(seed + STRIDES[2]) < 0) seed += STRIDES[2];
  const cells = new Set([seed]);
  for (const cell of cells) {
    const count = CORNERS.filter((corner) => valueAt(cell + corner) < 0).length;
    if (count % 8 === 0) continue;
    for (const corners of TETRAHEDRA) march(corners.map((corner) => cell + CORNERS[corner]));
    for (const stride of STRIDES) {
      cells.add(cell + stride);
      if (stride > 1 || cell & 511) cells.add(cell - stride);
    }
  }
  return { points, triangles };
}
