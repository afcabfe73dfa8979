// The skin's colours. A vertex's texture coordinates are its signed distances from the edge of the plates and from the
// edge of the trim, and the texture says what lies at each distance. So lines are crisp on a coarse mesh.
import { clamp, gradient, mix, norm, ramp, softMin } from './fields.mjs';
import { EAR, fingerFields } from './figure.mjs';
import { blend, picture, rgb } from './picture.mjs';
import { ELBOW, FINGERS, KNEE, SHOULDER, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Field} Field */
/** @typedef {import('three').Vector3} Vector3 */

const PLATE = rgb('#f0eee9');
const TRIM = rgb('#4c9bb3');
const SUIT = rgb('#566378');
const SEAM = rgb('#1a212d');
/** It is a dark metal, so that its reflections are dim and blue, and never outshine the face. */
export const GLASS = { color: rgb('#16263f'), roughness: 0.36 };

/** The texture reaches this far to each side of an edge. It must be longer than a triangle. */
const REACH = 0.032;
/** Farther than this from any trim, the suit is glass. Only the face is let go so far. */
const GLAZED = -0.028;
const TEXELS = 256;

/** @type {Field} Positive outside the visor. */
function visor(x, y, z) {
  const [a, b] = [x / mix(0.054, 0.08, ramp(y, 1.44, 1.6)), (y - 1.56) / 0.068];
  const outline = (Math.sqrt(mix(a * a + b * b, norm(a * a, b * b), 0.7)) - 1) * 0.085;
  return Math.max(outline, 0.025 - z);
}

/** @type {Field} */
const fromEar = (x, y, z) => norm(y - EAR.y, z - EAR.z, Math.max(0.07 - x, 0) * 2);

/** @type {Field} */
const fromBadge = (x, y, z) => norm(x, y - 1.27, Math.max(0.07 - z, 0));

/** @type {Field} */
const kneecap = (x, y, z) => 0.031 - norm(x - KNEE.x, (y - KNEE.y) * 0.95, Math.max(0.02 - z, 0));

/** @type {Field} */
function helmet(x, y, z) {
  const rim = norm(x, z + 0.008, Math.max(y - 1.47, 0) * 1.1) - 0.058;
  return Math.min(softMin(rim, y - 1.435, 0.01), visor(x, y, z), Math.abs(fromEar(x, y, z) - 0.0385) - 0.0055);
}

/** @type {Field} */
function cuirass(x, y, z) {
  const hem = y - mix(1.125, 1.215, ramp(x, -0.01, 0.17));
  const armhole = norm(x - 0.205, (y - 1.33) * 0.7, (z - SHOULDER.z) * 0.3) - 0.082;
  const collar = Math.min(norm(x, z + 0.008, Math.max(1.39 - y, 0)) - 0.058, 1.435 - y);
  return Math.min(
    softMin(softMin(hem, armhole, 0.03), 0.17 - x, 0.01),
    collar,
    Math.abs(fromBadge(x, y, z) - 0.0195) - 0.003,
  );
}

/** @type {Field} Two bands under the cuirass, each narrower than the last. */
function ribs(x, y) {
  const height = y - 0.075 * ramp(x, -0.01, 0.17);
  const upper = softMin(0.021 - Math.abs(height - 1.09), 0.082 - x + 0.3 * (height - 1.09), 0.02);
  const lower = softMin(0.019 - Math.abs(height - 1.036), 0.062 - x + 0.3 * (height - 1.036), 0.02);
  return Math.max(upper, lower);
}

/** @type {Field} */
function hipGuard(x, y) {
  const height = y - mix(0.915, 0.995, ramp(x, -0.04, 0.17));
  return softMin(mix(0.012, 0.032, ramp(x, 0.02, 0.15)) - Math.abs(height), x - 0.055 + 0.4 * height, 0.025);
}

/** @type {Field} */
function sleeve(x, y, z) {
  const [up, forward] = [y - SHOULDER.y, z - SHOULDER.z];
  const top = (x - 0.19 + 0.72 * up) * 0.8;
  const elbow = Math.abs(x - ELBOW.x) - 0.028 - 0.12 * forward;
  return Math.min(top, elbow, WRIST.x - 0.022 - x, 0.08 - Math.abs(up));
}

/** @type {(finger: number, joint: number, x: number, y: number, z: number) => number} How far beyond the joint. */
function past(finger, joint, x, y, z) {
  const { joints, axis } = FINGERS[finger];
  return (x - joints[joint].x) * axis.x + (y - joints[joint].y) * axis.y + (z - joints[joint].z) * axis.z;
}

/** @type {(x: number, y: number, z: number) => number} */
function nearestFinger(x, y, z) {
  const distances = fingerFields.map((field) => field(x, y, z));
  return distances.indexOf(Math.min(...distances));
}

/** @type {Field} */
function glove(x, y, z) {
  const [out, up, across] = [x - WRIST.x, y - WRIST.y, z - WRIST.z];
  const knuckles = 0.083 - 8 * (across - 0.008) * (across - 0.008) - out;
  const sides = mix(0.017, 0.036, ramp(out, -0.02, 0.085)) - Math.abs(across + 0.004);
  const back = Math.min(softMin(softMin(out - 0.008, knuckles, 0.016), sides, 0.016), up + 0.012);
  const pad = Math.min(0.015 - norm(out - 0.058, across + 0.006), -0.008 - up);
  const i = nearestFinger(x, y, z);
  const finger = i
    ? Math.min(past(i, 0, x, y, z) - 0.024, Math.abs(past(i, 1, x, y, z)) - 0.0014)
    : past(0, 1, x, y, z) - 0.012;
  return Math.max(back, pad, Math.min(finger, 0.03 - 6 * fingerFields[i](x, y, z)));
}

/** @type {Field} */
function legs(x, y, z) {
  // Plates keep clear of where a joint folds, since they would be seen to stretch.
  const thigh = 0.6 * (mix(0.64, 0.865, ramp(x, -0.03, 0.19)) + 0.15 * z - y);
  const knee = softMin(Math.abs(y - KNEE.y) - 0.036, -kneecap(x, y, z) - 0.012, 0.04);
  const ankle = Math.abs(y - 0.105 - 0.2 * z) - 0.013;
  return Math.max(Math.min(thigh, knee, ankle, y - 0.006), kneecap(x, y, z));
}

/** @type {Field} Positive on the hard plates, and negative on the soft suit and the glass. */
function plates(x, y, z) {
  if (y < 0.9) return legs(x, y, z);
  if (x > WRIST.x - 0.02) return Math.max(sleeve(x, y, z), glove(x, y, z));
  if (y > 1.435) return helmet(x, y, z);
  return Math.max(cuirass(x, y, z), ribs(x, y, z), hipGuard(x, y, z), sleeve(x, y, z));
}

/** @type {Field} Positive where a plate is coloured. */
function trim(x, y, z) {
  if (y > 1.435) {
    const crest = 0.013 - norm(x, Math.max(z - 0.025, 0), Math.max(1.52 - y, 0));
    return Math.max(0.023 - fromEar(x, y, z), crest);
  }
  if (x > WRIST.x) {
    const i = nearestFinger(x, y, z);
    const pad = Math.min(0.03 - norm(x - WRIST.x - 0.058, z - WRIST.z + 0.006), WRIST.y - 0.008 - y);
    return Math.max(past(i, 2, x, y, z), Math.min(pad, 0.004));
  }
  if (y > 1) {
    const cap = Math.min(0.235 + 0.75 * (y - SHOULDER.y) - x, sleeve(x, y, z) + 0.02);
    return Math.max(0.0195 - fromBadge(x, y, z), cap * 0.8, x - 0.652);
  }
  const flash = mix(-0.004, 0.028, ramp(y, 0.52, 0.86)) - norm(z, Math.max(0.13 - x, 0), Math.max(y - 0.87, 0));
  return Math.max(flash, kneecap(x, y, z) + 0.006, 0.027 + 0.028 * ramp(z, 0.06, -0.07) - y);
}

/** @type {Field[]} */
export const EDGES = [plates, trim];

/**
 * `tangent` is the way in which the plates' field rises, which is the way that their edges are bevelled.
 * @type {(position: Vector3, normal: Vector3) => { uv: [number, number], tangent: Vector3 }}
 */
export function liveryAt(position, normal) {
  const { x, y, z } = position;
  const floor = y > 1.435 && visor(x, y, z) < 0.016 ? -REACH : GLAZED + 0.004;
  const [u, v] = [plates(x, y, z), Math.max(trim(x, y, z), floor)].map((at) => clamp(0.5 + at / (2 * REACH), 0, 1));
  const tangent = gradient(plates, position, 0.001).projectOnPlane(normal);
  if (tangent.length() < 1e-3) tangent.set(1, 2, 3).cross(normal);
  return { uv: [u, v], tangent: tangent.normalize() };
}

/** @type {(paint: (plate: number, trim: number) => number[]) => Uint8Array} */
const chart = (paint) => picture(TEXELS, TEXELS, (u, v) => paint((2 * u - 1) * REACH, (2 * v - 1) * REACH));

/** @type {(distance: number) => number} */
const edge = (distance) => ramp(distance, -0.0002, 0.0002);

/** @returns {import('./model.mjs').Material} */
export function liveryMaterial() {
  return {
    color: chart((plate, trim) => {
      const suit = blend(blend(SUIT, SEAM, 0.75 * ramp(plate, -0.005, 0.002)), GLASS.color, edge(GLAZED - trim));
      const groove = 0.7 * ramp(Math.abs(trim), 0.0008, 0.0003);
      return blend(suit, blend(blend(PLATE, TRIM, edge(trim)), SEAM, groove), edge(plate));
    }),
    finish: chart((plate, trim) => [
      0,
      255 * mix(mix(0.6, GLASS.roughness, edge(GLAZED - trim)), 0.3, edge(plate)),
      255 * edge(GLAZED - trim) * edge(-plate),
    ]),
    relief: picture(TEXELS, 4, (u) => {
      const plate = (2 * u - 1) * REACH;
      const lean = 0.7 * edge(plate) * ramp(plate, 0.005, -0.002);
      return [-lean, 0, Math.sqrt(1 - lean * lean)].map((value) => 127.5 * (value + 1));
    }),
  };
}
