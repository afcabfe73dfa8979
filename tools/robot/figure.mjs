// The sculpture: the whole skin as one field. Only the left half is described, and lengths are in metres.
import { Vector3 } from 'three';
import { capsule, ellipsoid, loft, mix, norm, ramp, softMax, softMin } from './fields.mjs';
import { FINGERS, SHOULDER, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Field} Field */

/** The middle of each ear's disc. */
export const EAR = { y: 1.562, z: -0.008 };

// Height; right and left; back and front.
const skull = loft(
  [
    [1.535, -0.085, 0.085, -0.088, 0.1],
    [1.585, -0.091, 0.091, -0.1, 0.101],
  ],
  [0.08, 0.095],
  0.22,
);
const chin = ellipsoid([0, 1.5, 0.04], [0.056, 0.05, 0.056]);
const neck = capsule(new Vector3(0, 1.36, -0.02), new Vector3(0, 1.52, -0.008), 0.047, 0.04);

const trunk = loft(
  [
    [0.9, -0.142, 0.142, -0.102, 0.078],
    [0.96, -0.14, 0.14, -0.094, 0.082],
    [1.03, -0.123, 0.123, -0.074, 0.081],
    [1.09, -0.116, 0.116, -0.071, 0.083],
    [1.16, -0.129, 0.129, -0.083, 0.097],
    [1.24, -0.146, 0.146, -0.097, 0.111],
    [1.31, -0.15, 0.15, -0.1, 0.103],
  ],
  [0.105, 0.105],
  0.3,
);
const yoke = capsule(new Vector3(0.02, 1.392, -0.026), new Vector3(0.16, 1.362, -0.016), 0.036, 0.04);

// Height; inside and outside; back and front.
const leg = loft(
  [
    [0.07, 0.06, 0.12, -0.05, 0.022],
    [0.13, 0.06, 0.121, -0.048, 0.02],
    [0.22, 0.051, 0.131, -0.06, 0.029],
    [0.34, 0.037, 0.147, -0.081, 0.042],
    [0.42, 0.041, 0.141, -0.062, 0.046],
    [0.48, 0.042, 0.139, -0.048, 0.054],
    [0.56, 0.033, 0.149, -0.056, 0.065],
    [0.68, 0.019, 0.164, -0.074, 0.082],
    [0.79, 0.013, 0.171, -0.088, 0.084],
    [0.87, 0.015, 0.167, -0.097, 0.076],
  ],
  [0.03, 0.13],
  0.1,
);

// Forward; inside and outside; bottom and top. The floor cuts off the sole.
const foot = loft(
  [
    [-0.035, 0.054, 0.126, -0.035, 0.095],
    [0.02, 0.051, 0.13, -0.04, 0.096],
    [0.075, 0.046, 0.137, -0.032, 0.066],
    [0.125, 0.044, 0.138, -0.022, 0.05],
  ],
  [0.04, 0.055],
  0.25,
);

// Outward; then from the arm's axis: below and above; back and front.
const arm = loft(
  [
    [0.185, -0.052, 0.056, -0.057, 0.057],
    [0.235, -0.048, 0.055, -0.053, 0.053],
    [0.3, -0.044, 0.044, -0.047, 0.047],
    [0.37, -0.04, 0.039, -0.042, 0.044],
    [0.45, -0.035, 0.035, -0.036, 0.034],
    [0.52, -0.04, 0.04, -0.042, 0.042],
    [0.6, -0.032, 0.032, -0.036, 0.036],
    [0.675, -0.022, 0.021, -0.027, 0.027],
    [0.7, -0.021, 0.019, -0.026, 0.026],
  ],
  [0.06, 0.02],
  0.08,
);

// The same, from the wrist.
const palm = loft(
  [
    [0.005, -0.02, 0.016, -0.026, 0.026],
    [0.035, -0.022, 0.013, -0.038, 0.032],
    [0.062, -0.02, 0.01, -0.043, 0.035],
    [0.086, -0.018, 0.007, -0.042, 0.034],
  ],
  [0.02, 0.02],
  0.55,
);
const thumbPad = capsule(new Vector3(0.022, -0.012, 0.012).add(WRIST), FINGERS[0].joints[1], 0.016, 0.0125);

/** @type {Field[]} From the thumb to the little finger. */
export const fingerFields = FINGERS.map(({ joints, radius }) => capsule(joints[0], joints[3], radius * 1.05, radius * 0.88));

/** @type {Field} */
function hand(x, y, z) {
  const across = z - WRIST.z;
  // The knuckles lie on an arch, which falls back and down toward the little finger.
  const arch = (across - 0.008) * (across - 0.008);
  const body = palm(x - WRIST.x + 8 * arch * ramp(x - WRIST.x, 0.02, 0.08), y - WRIST.y + 2.2 * arch, across);
  let fingers = Infinity;
  for (let i = 1; i < fingerFields.length; i++) fingers = Math.min(fingers, fingerFields[i](x, y, z));
  const thumb = softMin(thumbPad(x, y, z), fingerFields[0](x, y, z), 0.006);
  return softMin(softMin(body, fingers, 0.007), thumb, 0.014);
}

/** @type {Field} */
function head(x, y, z) {
  const ear = softMax(norm(y - EAR.y, z - EAR.z) - 0.037, x - 0.101, 0.016);
  return softMin(softMin(skull(y, x, z), chin(x, y, z), 0.03), ear, 0.01);
}

/** @type {Field} */
export function figure(signedX, y, z) {
  const x = Math.abs(signedX);
  if (y < 0.25) return softMax(softMin(leg(y, x, z), foot(z, x, y), 0.035), -y, 0.012);
  if (y < 0.7) return leg(y, x, z);
  if (y < 1.15) return softMin(trunk(y, x, z), leg(y, x, z), 0.03);
  const limb = arm(x, y - SHOULDER.y, z - SHOULDER.z);
  if (x > 0.64) return softMin(limb, hand(x, y, z), 0.008);
  if (x > 0.3) return limb;
  const torso = softMin(softMin(trunk(y, x, z), yoke(x, y, z), 0.04), neck(x, y, z), 0.03);
  const body = softMin(torso, limb, 0.03);
  return y < 1.4 ? body : softMin(body, head(x, y, z), 0.014);
}

/** @type {Field} How long the mesh's edges should be: shorter where it is curved, bends, or is seen from close by. */
export function edgeLength(x, y, z) {
  const ear = ramp(norm(y - EAR.y, z - EAR.z), 0.06, 0.045) * ramp(x, 0.06, 0.08);
  const upper = mix(mix(0.019, 0.013, ramp(y, 1.22, 1.36)), 0.0075, ear);
  const body = mix(0.012, upper, ramp(y, 0.02, 0.2));
  return mix(body, 0.006, ramp(x, 0.62, 0.76));
}
