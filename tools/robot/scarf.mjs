// The scarf: a roll round the neck, and two tails that swing on spring bones.
import { Vector3 } from 'three';
import { clamp, crossing, mix, ramp } from './fields.mjs';
import { figure } from './figure.mjs';
import { gridTriangles, mirrorName, mirrorVector } from './model.mjs';
import { blend, picture, rgb } from './picture.mjs';
import { chain, ELBOW, SHOULDER, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Vertex} Vertex */
/** @typedef {import('./model.mjs').Collider} Collider */
/** @typedef {{ name: string, facing: number, x: number[], y: number[] }} Tail From its top to its end. */

/** @type {Tail[]} */
const TAILS = [
  { name: 'scarfFront', facing: 1, x: [0.046, 0.066], y: [1.403, 1.16] },
  { name: 'scarfBack', facing: -1, x: [0.024, 0.038], y: [1.41, 1.12] },
];
const LINKS = 4;
export const SPRING = { stiffness: 0.55, gravity: 0.35, drag: 0.45, radius: 0.01 };

const WOOL = rgb('#f28c38');
const SHADE = rgb('#a8430f');
const STRIPE = rgb('#fbeedb');

/** @type {(position: Vector3, uv: [number, number], weights: Vertex['weights']) => Vertex} */
const vertex = (position, uv, weights) => ({ position, normal: new Vector3(), uv, weights, morphs: [] });

/** @type {(around: number, section: number) => Vertex} Both are angles. The first starts at the front. */
function rollVertex(around, section) {
  const front = (1 + Math.cos(around)) / 2;
  // Folds climb and fall round the roll, as in wound cloth. The mesh's rows follow them, to keep the creases clean.
  const fold = Math.abs(Math.sin(3 * section));
  const angle = section + 0.75 * Math.sin(around - 0.3) + 0.2 * Math.sin(2 * around + section);
  const swell = 0.84 + 0.2 * fold;
  const [out, up] = [0.018 * Math.cos(angle) * swell, mix(0.031, 0.036, front) * Math.sin(angle) * swell];
  const radius = out - 0.36 * up;
  const position = new Vector3(
    Math.sin(around) * (0.06 + radius),
    mix(1.438, 1.408, front * front) + up,
    -0.01 + Math.cos(around) * (0.068 + radius),
  );
  const neck = 0.6 * ramp(up, -0.015, 0.03);
  return vertex(position, [0, 1 - fold], { upperChest: 1 - neck, neck });
}

/** @type {(tail: Tail, t: number, offset?: number) => Vector3} It lies on the body, then hangs from where that is fullest. */
function tailPoint({ facing, x: xs, y: ys }, t, offset = 0) {
  const [x, y] = [mix(xs[0], xs[1], t * (2 - t)) + offset, mix(ys[0], ys[1], t)];
  const height = Math.max(y, 1.27);
  const { z } = crossing(figure, new Vector3(x, height, -0.02), new Vector3(x, height, 0.2 * facing));
  return new Vector3(x, y, z + facing * mix(0.004, 0.01, ramp(t, 0, 0.25)));
}

/** @type {(tail: Tail, t: number, section: number, thickness: number) => Vertex} */
function tailVertex(tail, t, section, thickness) {
  const across = Math.cos(section);
  const position = tailPoint(tail, t, across * mix(0.024, 0.039, ramp(t, -0.1, 0.75)));
  const pleat = Math.cos(5 * across + 2 * t);
  position.z += tail.facing * 0.003 * pleat * mix(1, 0.5, t) + 0.0035 * thickness * Math.sin(section);
  position.y += 0.012 * across * t * t;
  const link = clamp(t * LINKS - 0.5, -1, LINKS - 1);
  const upper = Math.floor(link);
  const weights = {
    [upper < 0 ? 'upperChest' : tail.name + upper]: 1 - link + upper,
    [tail.name + (upper + 1)]: link - upper,
  };
  return vertex(position, [t, Math.max(0.35 * (1 - pleat), ramp(t, 0.25, 0.05))], weights);
}

/** @type {(along: number, shade: number) => number[]} */
function wool(along, shade) {
  const stripe = [0.82, 0.9].some((middle) => Math.abs(along - middle) < 0.02);
  return blend(stripe ? STRIPE : WOOL, SHADE, shade * shade * (stripe ? 0.3 : 0.8));
}

/** @returns {import('./model.mjs').Part} */
function makeCloth() {
  /** @type {Vertex[]} */
  const vertices = [];
  /** @type {number[][]} */
  const triangles = [];
  /** @type {(rows: number, columns: number, make: (row: number, angle: number) => Vertex) => void} */
  const tube = (rows, columns, make) => {
    triangles.push(...gridTriangles(vertices.length, rows, columns, true));
    for (let row = 0; row < rows; row++)
      for (let column = 0; column < columns; column++) vertices.push(make(row, (2 * Math.PI * column) / columns));
  };

  tube(25, 36, (row, around) => rollVertex(around, Math.PI * (row / 12 - 1)));
  for (const tail of TAILS)
    tube(16, 14, (row, angle) => tailVertex(tail, Math.min(row / 14, 1.008), angle, row < 15 ? 1 : 0.02));

  for (const corners of triangles) {
    const [a, b, c] = corners.map((corner) => vertices[corner].position);
    const normal = b.clone().sub(a).cross(c.clone().sub(a));
    for (const corner of corners) vertices[corner].normal.add(normal);
  }
  for (const { normal } of vertices) normal.normalize();
  const material = { color: picture(256, 16, wool), roughness: 0.9, metal: 0 };
  return { name: 'Scarf', vertices, triangles, material, expressions: [], firstPerson: 'both' };
}

/** @returns {Collider[]} */
function makeColliders() {
  /** @type {(bone: string, y: number, z: number, x: number, radius: number) => Collider} */
  const bar = (bone, y, z, x, radius) => ({ bone, ends: [new Vector3(-x, y, z), new Vector3(x, y, z)], radius });
  const arm = [
    { bone: 'leftUpperArm', ends: [SHOULDER, ELBOW], radius: 0.048 },
    { bone: 'leftLowerArm', ends: [ELBOW, WRIST], radius: 0.038 },
  ];
  return [
    bar('upperChest', 1.315, 0, 0.055, 0.096),
    bar('upperChest', 1.255, 0.006, 0.055, 0.1),
    bar('chest', 1.17, 0.007, 0.05, 0.09),
    bar('spine', 1.07, 0.005, 0.045, 0.078),
    { bone: 'head', ends: [new Vector3(0, 1.54, 0.008), new Vector3(0, 1.585, 0)], radius: 0.092 },
    ...arm,
    ...arm.map(({ bone, ends, radius }) => ({ bone: mirrorName(bone), ends: ends.map(mirrorVector), radius })),
  ];
}

/** @returns {{ part: import('./model.mjs').Part, chains: import('./model.mjs').Bone[][], colliders: Collider[] }} */
export function makeScarf() {
  const chains = TAILS.map((tail) => {
    const joints = Array.from({ length: LINKS + 1 }, (_, i) => [tail.name + i, tailPoint(tail, i / LINKS)]);
    return chain('upperChest', Object.fromEntries(joints));
  });
  return { part: makeCloth(), chains, colliders: makeColliders() };
}
