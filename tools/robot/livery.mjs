// The skin's colours. A vertex's texture coordinates are its signed distances from the edge of the plates and from the
// edge of the trim, and the texture says what lies at each distance. So lines are crisp on a coarse mesh.
import { clamp, curve, mix, norm, ramp, softMax, softMin } from './fields.mjs';
import { EAR, fingerFields } from './figure.mjs';
import { blend, picture, rgb } from './picture.mjs';
import { ELBOW, FINGERS, KNEE, SHOULDER, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Field} Field */

const PLATE = rgb('#eeebe4');
const TRIM = rgb('#3f93a8');
const SUIT = rgb('#3a4658');
const SEAM = rgb('#141a24');
export const GLASS = { color: rgb('#070b13'), roughness: 0.24 };

/** The texture reaches this far to each side of an edge. It must be longer than any triangle. */
const REACH = 0.028;
const TEXELS = 256;

/** @type {Field} Positive outside the visor. */
function visor(x, y, z) {
  const [a, b] = [x / mix(0.06, 0.078, ramp(y, 1.46, 1.59)), (y - 1.558) / 0.071];
  const outline = (Math.sqrt(mix(a * a + b * b, norm(a * a, b * b), 0.55)) - 1) * 0.072;
  return Math.max(outline * 1.3, 0.025 - z);
}

/** @type {Field} */
const fromEar = (x, y, z) => norm(y - EAR.y, z - EAR.z, Math.max(0.085 - x, 0));

/** @type {Field} */
const fromBadge = (x, y, z) => norm(x, y - 1.275, Math.max(0.07 - z, 0));

/** @type {Field} */
function helmet(x, y, z) {
  const rim = norm(x, z + 0.012, Math.max(y - 1.47, 0) * 1.3) - 0.06;
  return Math.min(softMin(rim, y - 1.435, 0.01), visor(x, y, z), fromEar(x, y, z) - 0.017);
}

/** @type {Field} */
function cuirass(x, y, z) {
  const hem = y - mix(1.135, 1.215, ramp(x, 0.015, 0.15));
  const armhole = norm(x - 0.2, (y - 1.335) * 0.72, (z - SHOULDER.z) * 0.35) - 0.082;
  const collar = Math.min(norm(x, z + 0.012, Math.max(1.39 - y, 0)) - 0.066, 1.43 - y);
  return Math.min(softMin(softMin(hem, armhole, 0.03), 0.17 - x, 0.01), collar, fromBadge(x, y, z) - 0.013);
}

/** @type {Field} */
function sleeve(x, y, z) {
  const [up, forward] = [y - SHOULDER.y, z - SHOULDER.z];
  const top = x - 0.192 + 0.62 * up - 0.004;
  const elbow = Math.abs(x - ELBOW.x) - 0.028 - 0.36 * forward;
  return Math.min(top * 0.85, elbow, WRIST.x - 0.026 - x);
}

/** @type {Field} */
function glove(x, y, z) {
  const [out, up, across] = [x - WRIST.x, y - WRIST.y, z - WRIST.z];
  const knuckles = 0.079 - 8 * (across - 0.008) * (across - 0.008) - out;
  const sides = mix(0.018, 0.035, ramp(out, -0.01, 0.075)) - Math.abs(across + 0.004);
  let plate = Math.min(softMin(softMin(out - 0.012, knuckles, 0.016), sides, 0.016), up + 0.008);
  FINGERS.forEach(({ joints, axis }, i) => {
    /** @type {(joint: number) => number} */
    const past = (joint) => (x - joints[joint].x) * axis.x + (y - joints[joint].y) * axis.y + (z - joints[joint].z) * axis.z;
    const start = i ? past(0) - 0.021 : past(1) - 0.011;
    const bands = Math.min(start, Math.abs(past(2)) - 0.0016, i ? Math.abs(past(1)) - 0.0018 : 1);
    plate = Math.max(plate, Math.min(bands, 0.012 - 4 * fingerFields[i](x, y, z)));
  });
  return plate;
}

const beltTop = curve([
  [0, 0.985],
  [0.15, 1.02],
]);

/** @type {Field} */
function legs(x, y, z) {
  const groin = 0.765 + 0.95 * Math.min(x, 0.2) - 0.15 * Math.max(-z, 0);
  const thigh = (groin - y) * 0.75;
  const belt = Math.min(beltTop(x) - y, y - beltTop(x) + 0.048);
  const knee = Math.abs(y - KNEE.y) - 0.036 + 0.36 * z;
  const ankle = Math.abs(y - 0.108 - 0.1 * z) - 0.016;
  return Math.max(belt, Math.min(thigh, knee, ankle, y - 0.014));
}

/** @type {Field} Positive on the hard plates, and negative on the soft suit and the glass. */
function plates(x, y, z) {
  if (y < 1.08) return legs(x, y, z);
  if (x > WRIST.x - 0.02) return Math.max(sleeve(x, y, z), glove(x, y, z));
  return Math.max(helmet(x, y, z) - Math.max(x - 0.11, 0) * 9, cuirass(x, y, z), Math.min(sleeve(x, y, z), y - 1.27));
}

/** @type {Field} Positive where a plate is coloured, and where the suit gives way to glass. */
function trim(x, y, z) {
  if (y > 1.44) return Math.max(-visor(x, y, z) - 0.0015, 0.03 - fromEar(x, y, z));
  return Math.max(0.02 - fromBadge(x, y, z), softMax(-1, -1, 1));
}

/** @type {Field[]} */
export const EDGES = [plates, trim];

/** @type {(point: import('three').Vector3) => [number, number]} */
export function liveryAt({ x, y, z }) {
  const [u, v] = EDGES.map((field) => clamp(0.5 + field(x, y, z) / (2 * REACH), 0, 1));
  return [u, v];
}

/** @type {(paint: (plate: number, trim: number) => number[]) => Uint8Array} */
const chart = (paint) => picture(TEXELS, TEXELS, (u, v) => paint((2 * u - 1) * REACH, (2 * v - 1) * REACH));

/** @type {(distance: number) => number} */
const edge = (distance) => ramp(distance, -0.0002, 0.0002);

/** @returns {import('./model.mjs').Material} */
export function liveryMaterial() {
  return {
    color: chart((plate, trim) => {
      // Shading at the edges makes the plates look rounded, and proud of the suit.
      const suit = blend(blend(SUIT, SEAM, 0.8 * ramp(plate, -0.004, 0.001)), GLASS.color, edge(trim));
      const groove = Math.max(0.75 * ramp(Math.abs(trim), 0.0008, 0.0003), 0.3 * ramp(plate, 0.0018, -0.0004));
      return blend(suit, blend(blend(PLATE, TRIM, edge(trim)), SEAM, groove), edge(plate));
    }),
    roughness: chart((plate, trim) => [0, 255 * mix(mix(0.62, GLASS.roughness, edge(trim)), 0.34, edge(plate)), 0]),
  };
}
