// Poses as the server writes them, and the little algebra that the client needs on them.
import { type Object3D, Quaternion, Vector3 } from 'three';

export type Triple = readonly [number, number, number];
export type Rotation = readonly [number, number, number, number];
export type Pose = readonly [number, number, number, number, number, number, number];

export const IDENTITY: Pose = [0, 0, 0, 0, 0, 0, 1];

interface Xyz {
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export function toPose(position: Xyz, rotation: Xyz & { readonly w: number }): Pose {
  return [position.x, position.y, position.z, rotation.x, rotation.y, rotation.z, rotation.w];
}

/** In a scene, a pose may be left out, or have no rotation. */
export function scenePose(pose: Pose | Triple | undefined): Pose {
  if (!pose) return IDENTITY;
  return pose.length === 3 ? [...pose, 0, 0, 0, 1] : pose;
}

export function positionOf(pose: Pose | Triple): Vector3 {
  return new Vector3(pose[0], pose[1], pose[2]);
}

export function rotationOf(pose: Pose): Quaternion {
  return new Quaternion(pose[3], pose[4], pose[5], pose[6]);
}

/** `child`, which is given in `parent`'s frame, in the frame that `parent` is given in. */
export function compose(parent: Pose, child: Pose): Pose {
  const rotation = rotationOf(parent);
  const position = positionOf(child).applyQuaternion(rotation).add(positionOf(parent));
  return toPose(position, rotation.multiply(rotationOf(child)));
}

export function invert(pose: Pose): Pose {
  const rotation = rotationOf(pose).invert();
  return toPose(positionOf(pose).negate().applyQuaternion(rotation), rotation);
}

/** `pose` as seen from `frame`. */
export function relative(frame: Pose, pose: Pose): Pose {
  return compose(invert(frame), pose);
}

export function blend(from: Pose, to: Pose, share: number): Pose {
  return toPose(positionOf(from).lerp(positionOf(to), share), rotationOf(from).slerp(rotationOf(to), share));
}

export function blendPoint(from: Triple, to: Triple, share: number): Triple {
  return new Vector3(...from).lerp(new Vector3(...to), share).toArray();
}

export function distanceBetween(a: Pose | Triple, b: Pose | Triple): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

export function place(object: Object3D, pose: Pose): void {
  object.position.fromArray(pose);
  object.quaternion.set(pose[3], pose[4], pose[5], pose[6]);
}

/** The share of the way that an exponential approach covers in `seconds`, whatever the frame rate. */
export function ease(seconds: number, timeConstant: number): number {
  return 1 - Math.exp(-seconds / timeConstant);
}
