// A mesh pinches where one joint twists far, so a worn forearm takes half of the twist between elbow and hand.
import { Quaternion, Vector3 } from 'three';
import type { Joints, Side } from '../../net/protocol';
import { type Pose, positionOf, rotationOf, toPose } from '../../pose';

/** In the T-pose, which every joint's rotation starts from, an arm lies along X. */
const ALONG = new Vector3(1, 0, 0);

export function shareTwist(joints: Joints, side: Side): Joints {
  const [upper, lower, hand] = ['UpperArm', 'LowerArm', 'Hand'].map((bone) => joints[side + bone]);
  if (!upper || !lower || !hand) return joints;
  const [atElbow, atWrist] = [twistBetween(upper, lower), twistBetween(lower, hand)];
  const axis = positionOf(hand).sub(positionOf(lower)).normalize();
  const sign = Math.sign(axis.dot(ALONG.clone().applyQuaternion(rotationOf(lower))));
  const turn = new Quaternion().setFromAxisAngle(axis, (sign * (atWrist - atElbow)) / 2);
  return { ...joints, [`${side}LowerArm`]: toPose(positionOf(lower), turn.multiply(rotationOf(lower))) };
}

/** In radians about X. It fades out where the joint is folded back on itself, and the twist has no meaning. */
function twistBetween(parent: Pose, child: Pose): number {
  const { x, w } = rotationOf(parent).invert().multiply(rotationOf(child));
  return 2 * Math.atan2(w < 0 ? -x : x, Math.abs(w)) * Math.min(Math.hypot(x, w) / 0.2, 1);
}
