// The sculpture: the whole skin as one field. Only the left half is described, and lengths are in metres.
import { Vector3 } from 'three';
import { capsule, loft, mix, norm, ramp, softMax, softMin } from './fields.mjs';
import { FINGERS, KNEE, SHOULDER, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Field} Field */

/** The middle of each ear's disc. */
export const EAR = { y: 1.565, z: -0.012 };

const neck = capsule(new Vector3(0, 1.36, -0.02), new Vector3(0, 1.52, -0.008), 0.047, 0.04);

// Height; right and left; back and front.
const trunk = loft(
  [
    [0.92, -0.132, 0.132, -0.092, 0.072],
    [1.01, -0.125, 0.125, -0.081, 0.079],
    [1.09, -0.12, 0.12, -0.074, 0.085],
    [1.17, -0.131, 0.131, -0.086, 0.099],
    [1.27, -0.145, 0.145, -0.1, 0.11],
  ],
  [0.1, 0.14],
  0.3,
);
const yoke = capsule(new Vector3(0, 1.388, -0.02), new Vector3(0.16, 1.347, -0.014), 0.028, 0.036);

// Height; inside and outside; back and front.
const leg = loft(
  [
    [0.08, 0.058, 0.122, -0.051, 0.022],
    [0.14, 0.055, 0.126, -0.053, 0.025],
    [0.22, 0.046, 0.136, -0.067, 0.034],
    [0.33, 0.036, 0.148, -0.082, 0.045],
    [0.41, 0.039, 0.143, -0.067, 0.049],
    [0.48, 0.04, 0.141, -0.052, 0.056],
    [0.56, 0.033, 0.149, -0.056, 0.065],
    [0.68, 0.019, 0.164, -0.074, 0.082],
    [0.82, 0.013, 0.166, -0.086, 0.08],
  ],
  [0.03, 0.19],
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
    [0.2, -0.05, 0.055, -0.056, 0.056],
    [0.245, -0.047, 0.053, -0.053, 0.053],
    [0.3, -0.044, 0.044, -0.047, 0.047],
    [0.37, -0.04, 0.039, -0.042, 0.044],
    [0.45, -0.035, 0.035, -0.036, 0.034],
    [0.525, -0.042, 0.043, -0.044, 0.044],
    [0.6, -0.036, 0.036, -0.039, 0.039],
    [0.665, -0.026, 0.025, -0.03, 0.03],
    [0.705, -0.022, 0.018, -0.026, 0.026],
  ],
  [0.075, 0.02],
  0.08,
);

// The same, from the wrist.
const palm = loft(
  [
    [0.005, -0.02, 0.016, -0.026, 0.026],
    [0.035, -0.022, 0.013, -0.038, 0.032],
    [0.062, -0.02, 0.01, -0.043, 0.035],
    [0.086, -0.019, 0.007, -0.042, 0.034],
  ],
  [0.02, 0.022],
  0.55,
);
const web = capsule(new Vector3(0.068, -0.009, 0.022).add(WRIST), FINGERS[0].joints[1], 0.007);
const thumbPad = capsule(new Vector3(0.022, -0.012, 0.012).add(WRIST), FINGERS[0].joints[1], 0.016, 0.0125);

/** @type {Field[]} From the thumb to the little finger. */
export const fingerFields = FINGERS.map(({ joints, radius }) =>
  capsule(joints[0], joints[3], radius * 1.03, radius * 0.94),
);

/** @type {Field} */
function hand(x, y, z) {
  const across = z - WRIST.z;
  // The knuckles lie on an arch, which falls back and down toward the little finger.
  const arch = (across - 0.008) * (across - 0.008);
  const body = palm(x - WRIST.x + 8 * arch * ramp(x - WRIST.x, 0.02, 0.08), y - WRIST.y + 2.2 * arch, across);
  let fingers = Infinity;
  for (let i = 1; i < fingerFields.length; i++) fingers = Math.min(fingers, fingerFields[i](x, y, z));
  const thumb = softMin(Math.min(thumbPad(x, y, z), web(x, y, z)), fingerFields[0](x, y, z), 0.006);
  return softMin(softMin(body, fingers, 0.011), thumb, 0.018);
}

/** @type {Field} */
function head(x, y, z) {
  // An egg that narrows to the chin, and is squarer in front, where the face needs room.
  const low = ramp(y, 1.62, 1.4);
  const a = x / mix(0.098, 0.08, low);
  const b = (y - 1.566) / 0.114;
  const c = (z - mix(-0.005, 0.02, low)) / mix(0.104, 0.084, low);
  const round = a * a + b * b + c * c;
  const skull = (Math.sqrt(mix(round, norm(a * a, b * b, c * c), mix(0.15, 0.38, ramp(c, -0.6, 1.2)))) - 1) * 0.1;
  const ear = softMax(
    norm(y - EAR.y, z - EAR.z) - 0.04,
    x - 0.109 + 3 * (y - EAR.y) * (y - EAR.y) + 3 * (z - EAR.z) * (z - EAR.z),
    0.022,
  );
  return softMin(skull, ear, 0.006);
}

/** @type {Field} Where they meet the pelvis they merge, which leaves no crease down the middle. */
const thighs = (x, y, z) => softMin(leg(y, x, z), leg(y, -x, z), mix(0.001, 0.12, ramp(y, 0.76, 0.94)));

/** @type {Field} */
export function figure(signedX, y, z) {
  const x = Math.abs(signedX);
  if (y < 0.25) return softMax(softMin(leg(y, x, z), foot(z, x, y), 0.035), -y, 0.018);
  if (y < 0.7) return leg(y, x, z);
  if (y < 1.15) return softMin(trunk(y, x, z), thighs(x, y, z), mix(0.015, 0.065, ramp(y, 0.76, 0.87)));
  const limb = arm(x, y - SHOULDER.y, z - SHOULDER.z);
  if (x > 0.64) return softMin(limb, hand(x, y, z), 0.008);
  if (x > 0.3) return limb;
  const torso = softMin(softMin(trunk(y, x, z), yoke(x, y, z), 0.08), neck(x, y, z), 0.03);
  const body = softMin(torso, limb, mix(0.05, 0.025, ramp(y, 1.3, 1.39)));
  return y < 1.4 ? body : softMin(body, head(x, y, z), 0.014);
}

/** @type {Field} How long the mesh's edges should be: shorter where it is curved, bends, or is seen from close by. */
export function edgeLength(x, y, z) {
  const ear = ramp(norm(y - EAR.y, z - EAR.z), 0.062, 0.046) * ramp(x, 0.06, 0.08);
  const upper = mix(mix(0.02, 0.0135, ramp(y, 1.2, 1.36)), 0.0065, ear);
  const body = mix(mix(0.0105, upper, ramp(y, 0, 0.17)), 0.016, ramp(Math.abs(y - KNEE.y), 0.1, 0.05));
  return mix(body, mix(0.0075, 0.0048, ramp(x, 0.77, 0.82)), ramp(x, 0.62, 0.72));
}
