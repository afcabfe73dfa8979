// The face: shapes of light that lie on the visor, and what each expression does to them. Lengths are in millimetres.
import { Color, Vector3 } from 'three';
import { clamp, crossing, gradient, mix, ramp, softMin } from './fields.mjs';
import { figure } from './figure.mjs';
import { GLASS } from './livery.mjs';
import { gridTriangles } from './model.mjs';
import { blend, picture, rgb } from './picture.mjs';
import { EYE } from './skeleton.mjs';

/**
 * @typedef {object} Shape An oval. On the right of the face it is mirrored.
 * @property {number} x
 * @property {number} y Above the eyes' line.
 * @property {number} width From the middle to an end.
 * @property {number} above
 * @property {number} below
 * @property {number} bend How much higher the ends are than the middle.
 * @property {number} tilt How much higher the outer end is than the middle.
 * @property {number} lid The height at which the top is cut off.
 * @property {number} lidTilt
 * @property {number} square From an ellipse at 0 to a stroke with round ends at 1.
 *
 * @typedef {object} Look What an expression changes.
 * @property {Partial<Shape>} [eye]
 * @property {Partial<Shape>} [brow]
 * @property {Partial<Shape>} [mouth]
 * @property {number} [pupil] Its size. At 0 the eye is shut.
 * @property {number[]} [gaze] To the robot's left, and up.
 * @property {number} [only] The one side that changes: 1 for the left, -1 for the right.
 */

const PLAIN = { x: 0, y: 0, bend: 0, tilt: 0, lid: 99, lidTilt: 0, square: 0 };
const REST = {
  eye: { ...PLAIN, x: 35, width: 17.5, above: 20, below: 19, square: 0.18 },
  brow: { ...PLAIN, x: 36, y: 32, width: 12, above: 2, below: 2, bend: -2.5, tilt: -1.5, square: 0.8 },
  mouth: { ...PLAIN, y: -46, width: 18, above: 1.6, below: 3.6, bend: 6, square: 0.6 },
};

const SHUT = { eye: { y: -8, above: 2.4, below: 2.4, bend: 5, square: 0.8 }, brow: { y: 30 }, pupil: 0 };

/** @type {Record<string, Look>} */
const LOOKS = {
  happy: {
    eye: { y: 8, width: 19, above: 4.5, below: 4, bend: -13, square: 0.7 },
    brow: { y: 36 },
    mouth: { y: -38, width: 25, above: 1.5, below: 18, bend: 5, square: 0.25 },
    pupil: 0,
  },
  angry: {
    eye: { lid: 7, lidTilt: 9, below: 15 },
    brow: { x: 31, y: 19, width: 17, bend: 0, tilt: 8.5, above: 3, below: 3 },
    mouth: { y: -46, width: 16, bend: -5 },
    pupil: 0.85,
  },
  sad: {
    eye: { y: -2, lid: 11, lidTilt: -7 },
    brow: { y: 25, bend: 2, tilt: -7 },
    mouth: { y: -42, width: 18, bend: -7 },
    gaze: [0, -5],
  },
  relaxed: {
    eye: { y: -7, width: 19, above: 3, below: 3.5, bend: 10, square: 0.75 },
    brow: { y: 27, tilt: -3 },
    mouth: { y: -50, width: 25, bend: 10 },
    pupil: 0,
  },
  surprised: {
    eye: { width: 20, above: 25, below: 22 },
    brow: { y: 39, bend: -5 },
    mouth: { y: -47, width: 13, above: 10, below: 11, bend: 0, square: 0.1 },
    pupil: 0.7,
  },
  aa: { mouth: { width: 18, above: 8, below: 16, bend: 2, square: 0.15 } },
  ih: { mouth: { width: 23, above: 4.5, below: 6, bend: 3, square: 0.5 } },
  ou: { mouth: { width: 9, above: 7, below: 8, bend: 1, square: 0 } },
  ee: { mouth: { width: 28, above: 5, below: 11, bend: 5, square: 0.35 } },
  oh: { mouth: { width: 14, above: 12, below: 14, bend: 1, square: 0 } },
  blink: SHUT,
  blinkLeft: { ...SHUT, only: 1 },
  blinkRight: { ...SHUT, only: -1 },
  lookUp: { gaze: [0, 7] },
  lookDown: { gaze: [0, -7] },
  lookLeft: { gaze: [6, 0] },
  lookRight: { gaze: [-6, 0] },
};

/** @type {(look: Look, side: number) => Shape} */
function pupil({ pupil: size = 1, gaze = [0, 0], eye }, side) {
  const [x, y] = [REST.eye.x - 1.5 + side * gaze[0], 2.5 + (eye?.y ?? 0) * size + gaze[1]];
  // It is the colour of the visor, so a lid hides it just by putting out the light round it.
  return { ...PLAIN, x, y, width: 11 * (size || 0.9), above: 13 * size, below: 13 * size };
}

/** @type {(look: Look, side: number) => Shape} */
function glint(look, side) {
  const { x, y, above } = pupil(look, side);
  const radius = 0.26 * above;
  const drop = look.eye?.lid ? 0.4 : 0;
  return {
    ...PLAIN,
    x: x + side * 0.3 * above,
    y: y + (0.42 - drop) * above,
    width: radius,
    above: radius,
    below: radius,
  };
}

/**
 * @typedef {object} Feature
 * @property {(look: Look, side: number) => Shape} shape
 * @property {number[]} sides
 * @property {number[]} grid Rows and columns.
 * @property {number} lift Above the visor.
 * @property {number[]} light At the bottom and the top: dark at 0, and white at 1.
 * @property {boolean} [looks] Whether it follows an eye's bone.
 */

/** @type {Feature[]} */
const FEATURES = [
  { shape: ({ eye }) => ({ ...REST.eye, ...eye }), sides: [1, -1], grid: [5, 21], lift: 0.6, light: [0.85, 0.5] },
  { shape: ({ brow }) => ({ ...REST.brow, ...brow }), sides: [1, -1], grid: [2, 15], lift: 0.7, light: [0.55, 0.55] },
  { shape: ({ mouth }) => ({ ...REST.mouth, ...mouth }), sides: [1], grid: [5, 23], lift: 0.8, light: [0.55, 0.7] },
  { shape: pupil, sides: [1, -1], grid: [3, 17], lift: 3.2, light: [0, 0], looks: true },
  { shape: glint, sides: [1, -1], grid: [2, 11], lift: 3.7, light: [1, 1], looks: true },
];

/** @type {(shape: Shape, side: number, across: number, up: number) => Vector3} The last two run from 0 to 1. */
function onVisor(shape, side, across, up) {
  const s = -side * Math.cos(Math.PI * across);
  const round = Math.sin(Math.PI * across);
  const fullness = mix(round, Math.sqrt(Math.abs(1 - s * s * s * s * s * s * s * s)), shape.square);
  const top = softMin(shape.above * fullness, shape.lid + shape.lidTilt * s, 4);
  const bottom = Math.min(-shape.below * fullness, top);
  const x = (side * (shape.x + shape.width * s)) / 1000;
  const y = EYE.y + (shape.y + mix(bottom, top, up) + shape.bend * s * s + shape.tilt * s) / 1000;
  return crossing(figure, new Vector3(x, y, 0.02), new Vector3(x, y, 0.15));
}

/** @type {(feature: Feature, side: number, across: number, up: number) => import('./model.mjs').Vertex} */
function featureVertex({ shape, lift, light, looks }, side, across, up) {
  /** @type {(look: Look) => Vector3} */
  const place = (look) => onVisor(shape(look.only === -side ? {} : look, side), side, across, up);
  const rest = place({});
  const normal = gradient(figure, rest).normalize();
  return {
    position: rest.clone().addScaledVector(normal, lift / 1000),
    normal,
    uv: [mix(light[0], light[1], up), 0.5],
    weights: { [looks ? `${side > 0 ? 'left' : 'right'}Eye` : 'head']: 1 },
    morphs: Object.values(LOOKS).map((look) => place(look).sub(rest)),
  };
}

/** @type {(level: number) => number[]} */
function glow(level) {
  const lit = blend(rgb('#45ccfa'), rgb('#f2ffff'), clamp(2 * level - 1, 0, 1));
  return blend([0, 0, 0], lit, ramp(level, 0.1, 0.5));
}

/** @returns {import('./model.mjs').Part} */
export function makeFace() {
  const vertices = [];
  const triangles = [];
  for (const feature of FEATURES) {
    const [rows, columns] = feature.grid;
    for (const side of feature.sides) {
      triangles.push(...gridTriangles(vertices.length, rows, columns));
      // Short of the very ends, where a column would have no height.
      for (let row = 0; row < rows; row++)
        for (let column = 0; column < columns; column++)
          vertices.push(featureVertex(feature, side, mix(0.02, 0.98, column / (columns - 1)), row / (rows - 1)));
    }
  }
  const tint = new Color(`rgb(${GLASS.color.join()})`).toArray().map((value) => Number(value.toFixed(5)));
  return {
    name: 'Face',
    vertices,
    triangles,
    material: { tint, roughness: GLASS.roughness, metal: 1, glow: picture(64, 4, glow) },
    expressions: Object.keys(LOOKS),
    firstPerson: 'thirdPersonOnly',
  };
}
