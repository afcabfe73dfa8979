// Reads a tracked hand's joints from WebXR.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { JOINT_NAMES, type Side } from '../net/protocol';
import { type Pose, positionOf, rotationOf, toPose } from '../pose';
import { outward } from './reach';

const MIDDLE_METACARPAL = JOINT_NAMES.indexOf('middle-finger-metacarpal');
/** The middle of a fist, from the middle finger's knuckle and in its metacarpal's axes. */
const FIST_CENTRE = new Vector3(0, -0.02, 0.02);

/** Null unless every joint is tracked. */
export function readJoints(hand: XRHand, frame: XRFrame, space: XRReferenceSpace): Pose[] | null {
  const joints: Pose[] = [];
  for (const name of JOINT_NAMES) {
    const joint = hand.get(name as XRHandJoint);
    const transform = joint && frame.getJointPose?.(joint, space)?.transform;
    if (!transform) return null;
    joints.push(toPose(transform.position, transform.orientation));
  }
  return joints;
}

/** For a runtime that gives a bare hand no grip pose. A joint's -Z runs along its bone, and its +Y out of the back. */
export function gripFromJoints(joints: readonly Pose[], side: Side): Pose {
  const bone = rotationOf(joints[MIDDLE_METACARPAL]);
  const out = outward(side);
  const axes = new Matrix4().makeBasis(new Vector3(0, out, 0), new Vector3(0, 0, 1), new Vector3(out, 0, 0));
  const centre = FIST_CENTRE.clone().applyQuaternion(bone);
  return toPose(
    centre.add(positionOf(joints[MIDDLE_METACARPAL + 1])),
    bone.multiply(new Quaternion().setFromRotationMatrix(axes)),
  );
}
