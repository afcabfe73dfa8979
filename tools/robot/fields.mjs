// Shapes as fields that are negative inside, and near their surface are about the distance to it.
import { Vector3 } from 'three';

/** @typedef {import('./model.mjs').Field} Field */

/** @type {(x: number, y: number, z?: number) => number} Math.hypot is many times slower. */
export const norm = (x, y, z = 0) => Math.sqrt(x * x + y * y + z * z);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(value: number, from: number, to: number) => number} Eases from 0 to 1. `from` may be the greater. */
export function ramp(value, from, to) {
  const t = clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

/** @type {(a: number, b: number, t: number) => number} */
export const mix = (a, b, t) => a + (b - a) * t;

/** @type {(a: number, b: number, width: number) => number} The lesser, rounded off where they are within `width`. */
export function softMin(a, b, width) {
  const h = Math.max(width - Math.abs(a - b), 0) / width;
  return Math.min(a, b) - (h * h * h * width) / 6;
}

/** @type {(a: number, b: number, width: number) => number} */
export const softMax = (a, b, width) => -softMin(-a, -b, width);

/** @type {(a: Vector3, b: Vector3, radiusA: number, radiusB?: number) => Field} */
export function capsule(a, b, radiusA, radiusB = radiusA) {
  const { x: dx, y: dy, z: dz } = b.clone().sub(a);
  const square = dx * dx + dy * dy + dz * dz;
  return (x, y, z) => {
    const t = clamp(((x - a.x) * dx + (y - a.y) * dy + (z - a.z) * dz) / square, 0, 1);
    return norm(x - a.x - t * dx, y - a.y - t * dy, z - a.z - t * dz) - mix(radiusA, radiusB, t);
  };
}

/**
 * A smooth curve through one column of rows that ascend in their first. It is level at its ends and beyond.
 * @type {(rows: number[][], column?: number) => (at: number) => number}
 */
export function curve(rows, column = 1) {
  const keys = Float64Array.from(rows, (row) => row[0]);
  const values = Float64Array.from(rows, (row) => row[column]);
  const last = rows.length - 1;
  // A cubic spline's slopes, by relaxation: a jump in curvature would show in the reflections.
  const slopes = new Float64Array(rows.length);
  for (let pass = 0; pass < 20; pass++) {
    for (let i = 1; i < last; i++) {
      const [a, b] = [1 / (keys[i] - keys[i - 1]), 1 / (keys[i + 1] - keys[i])];
      const rise = (values[i] - values[i - 1]) * a * a + (values[i + 1] - values[i]) * b * b;
      slopes[i] = (3 * rise - a * slopes[i - 1] - b * slopes[i + 1]) / (2 * (a + b));
    }
  }
  return (at) => {
    if (at <= keys[0]) return values[0];
    if (at >= keys[last]) return values[last];
    let i = 0;
    while (at > keys[i + 1]) i++;
    const span = keys[i + 1] - keys[i];
    const t = (at - keys[i]) / span;
    const bow = t * (1 - t) * span * (slopes[i] * (1 - t) - slopes[i + 1] * t);
    return mix(values[i], values[i + 1], t * t * (3 - 2 * t)) + bow;
  };
}

/**
 * A solid through oval sections, as a field of (along, u, v). Each row is [along, least u, most u, least v, most v].
 * `caps` are the depths of the domes on its ends, and `square` runs from ellipses at 0 to rounded boxes at 1.
 * @type {(rows: number[][], caps: number[], square?: number) => Field}
 */
export function loft(rows, [capStart, capEnd], square = 0) {
  const [lowU, highU, lowV, highV] = [1, 2, 3, 4].map((column) => curve(rows, column));
  const [start, end] = [rows[0][0], rows[rows.length - 1][0]];
  return (along, u, v) => {
    const u0 = lowU(along);
    const v0 = lowV(along);
    const radiusU = (highU(along) - u0) / 2;
    const radiusV = (highV(along) - v0) / 2;
    const a = (u - u0) / radiusU - 1;
    const b = (v - v0) / radiusV - 1;
    const c = Math.max((start - along) / capStart, (along - end) / capEnd, 0);
    const section = mix(a * a + b * b, norm(a * a, b * b), square);
    return ((Math.sqrt(section + c * c) - 1) * 2 * radiusU * radiusV) / (radiusU + radiusV);
  };
}

const STEP = 2e-4;

/** @type {(field: Field, point: Vector3, step?: number) => Vector3} */
export function gradient(field, { x, y, z }, step = STEP) {
  return new Vector3(
    field(x + step, y, z) - field(x - step, y, z),
    field(x, y + step, z) - field(x, y - step, z),
    field(x, y, z + step) - field(x, y, z - step),
  ).divideScalar(2 * step);
}

/** @type {(field: Field, point: Vector3) => Vector3} Moves a point that is near the surface onto it. */
export function settle(field, point) {
  const slope = gradient(field, point);
  slope.divideScalar(Math.max(slope.lengthSq(), 0.1));
  for (let i = 0; i < 2; i++) point.addScaledVector(slope, -field(point.x, point.y, point.z));
  return point;
}

/** @type {(field: Field, inside: Vector3, outside: Vector3) => Vector3} Where the line between meets the surface. */
export function crossing(field, inside, outside) {
  const point = new Vector3();
  let [low, high] = [0, 1];
  for (let i = 0; i < 20; i++) {
    const middle = (low + high) / 2;
    point.lerpVectors(inside, outside, middle);
    if (field(point.x, point.y, point.z) < 0) low = middle;
    else high = middle;
  }
  return point;
}
