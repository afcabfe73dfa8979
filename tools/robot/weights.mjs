// Which bones carry each point of the left half. From the hips outward, each joint hands a share on to the next bone.
import { mix, ramp } from './fields.mjs';
import { fingerFields } from './figure.mjs';
import { ANKLE, ELBOW, FINGERS, HIP, KNEE, SHOULDER, TOES, WRIST } from './skeleton.mjs';

/** @typedef {import('./model.mjs').Weights} Weights */
/** @typedef {import('three').Vector3} Vector3 */

/** @type {(weights: Weights, from: string, to: string, share: number) => void} */
function pass(weights, from, to, share) {
  const amount = (weights[from] ?? 0) * share;
  if (amount <= 0) return;
  weights[from] -= amount;
  weights[to] = (weights[to] ?? 0) + amount;
  if (share >= 1) delete weights[from];
}

/** @type {(offset: number, width: number) => number} */
const across = (offset, width) => ramp(offset, -width, width);

/** @type {(weights: Weights, point: Vector3) => void} */
function weighLeg(weights, { x, y, z }) {
  // The hip folds along the groin, which rises outward. The seat stretches over a longer way.
  const fold = HIP.y - 0.045 + 0.5 * Math.min(x, 0.13);
  const share = across(fold - y, mix(0.06, 0.095, ramp(z, 0.03, -0.06)));
  pass(weights, 'hips', 'leftUpperLeg', share);
  // The crotch goes with both thighs. Left to the hips, it would hang out below them in a squat.
  pass(weights, 'leftUpperLeg', 'rightUpperLeg', ramp(x, 0.04, -0.04) * ramp(y, 0.73, 0.785));
  pass(weights, 'leftUpperLeg', 'leftLowerLeg', across(KNEE.y - y, mix(0.035, 0.042, ramp(z, -0.04, 0.04))));
  pass(weights, 'leftLowerLeg', 'leftFoot', across(ANKLE.y + 0.015 + 0.25 * Math.max(z, 0) - y, 0.028));
  pass(weights, 'leftFoot', 'leftToes', across(z - TOES.z, 0.025));
}

/** @type {(weights: Weights, point: Vector3) => void} */
function weighArm(weights, { x, y, z }) {
  const below = SHOULDER.y - y;
  const girdle = ramp(x, 0.03, 0.15) * ramp(below, 0.16, 0.04) * ramp(y, 1.47, 1.43);
  pass(weights, 'upperChest', 'leftShoulder', mix(girdle, 1, ramp(x, 0.16, 0.2)));
  const side = ramp(below, 0.125, 0.045);
  pass(weights, 'leftShoulder', 'leftUpperArm', across(x - SHOULDER.x + 0.012 - 0.25 * below, 0.055) * side);
  pass(weights, 'leftUpperArm', 'leftLowerArm', across(x - ELBOW.x, mix(0.034, 0.028, across(z - ELBOW.z, 0.03))));
  pass(weights, 'leftLowerArm', 'leftHand', across(x - WRIST.x + 0.006, 0.028));
}

/** @type {(weights: Weights, point: Vector3) => void} */
function weighFingers(weights, point) {
  const distances = fingerFields.map((field) => field(point.x, point.y, point.z));
  const reaches = FINGERS.map(({ joints, axis }) => point.clone().sub(joints[0]).dot(axis));
  const nearest = Math.min(...distances.slice(1));
  const thumb =
    across(reaches[0] - 0.002, 0.022) * across(nearest - distances[0], 0.016) * ramp(distances[0], 0.026, 0.004);
  pass(weights, 'leftHand', FINGERS[0].bones[0], thumb);

  // Neighbours share the web between them, and nothing beyond it.
  const claims = distances.map((distance, i) =>
    i ? ramp(distance - nearest, mix(0.008, 0.002, ramp(reaches[i], 0, 0.02)), 0) : 0,
  );
  const [total, palm] = [claims.reduce((a, b) => a + b), weights.leftHand];
  FINGERS.forEach(({ bones, joints }, i) => {
    const share = (palm * across(reaches[i] - 0.001, 0.013) * claims[i]) / total;
    if (share > 0) pass(weights, 'leftHand', bones[0], share / weights.leftHand);
    for (const joint of [1, 2]) {
      const offset = reaches[i] - joints[joint].distanceTo(joints[0]);
      pass(weights, bones[joint - 1], bones[joint], across(offset, i === 0 && joint === 1 ? 0.012 : 0.007));
    }
  });
}

/** @type {(point: Vector3) => Weights} */
export function weigh(point) {
  const { x, y, z } = point;
  /** @type {Weights} */
  const weights = { hips: 1 };
  weighLeg(weights, point);
  pass(weights, 'hips', 'spine', across(y - 1.02, 0.06));
  pass(weights, 'spine', 'chest', across(y - 1.12, 0.06));
  pass(weights, 'chest', 'upperChest', across(y - 1.225, 0.055));
  weighArm(weights, point);
  if (x > WRIST.x) weighFingers(weights, point);
  // The neck leans forward, so its joints are lower at the front.
  const height = y + 0.3 * (z + 0.015);
  pass(
    weights,
    'upperChest',
    'neck',
    across(height - 1.425, 0.025) * Math.max(ramp(x, 0.11, 0.06), ramp(y, 1.43, 1.45)),
  );
  pass(weights, 'neck', 'head', across(height - 1.463, 0.018));
  return weights;
}
