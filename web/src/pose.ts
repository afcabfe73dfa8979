// Poses as the server writes them, and the little algebra that the client needs on them.
import { type Object3D, Quaternion, Vector3 } from 'three';

export type Triple = readonly [number, number, number];
export type Rotation = readonly [number, number, number, number];
export type Pose = readonly [number, number, number, number, number, number, number];

export const IDENTITY: Pose = [0, 0, 0, 0, 0, 0, 1];

/** Scratch, since a frame takes hundreds of these sums. */
const [point, otherPoint, turn, otherTurn] = [new Vector3(), new Vector3(), new Quaternion(), new Quaternion()];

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
  turn.fromArray(parent, 3);
  point.fromArray(child).applyQuaternion(turn).add(otherPoint.fromArray(parent));
  return toPose(point, turn.multiply(otherTurn.fromArray(child, 3)));
}

export function invert(pose: Pose): Pose {
  turn.fromArray(pose, 3).invert();
  return toPose(point.fromArray(pose).negate().applyQuaternion(turn), turn);
}

/** `pose` as seen from `frame`. */
export function relative(frame: Pose, pose: Pose): Pose {
  return compose(invert(frame), pose);
}

export function blend(from: Pose, to: Pose, share: number): Pose {
  point.fromArray(from).lerp(otherPoint.fromArray(to), share);
  return toPose(point, turn.fromArray(from, 3).slerp(otherTurn.fromArray(to, 3), share));
}

export function blendPoint(from: Triple, to: Triple, share: number): Triple {
  point.fromArray(from).lerp(otherPoint.fromArray(to), share);
  return [point.x, point.y, point.z];
}

export function distanceBetween(a: Pose | Triple, b: Pose | Triple): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

export function isSame(a: Pose, b: Pose): boolean {
  for (let i = 0; a !== b && i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export function place(object: Object3D, pose: Pose): void {
  object.position.fromArray(pose);
  object.quaternion.set(pose[3], pose[4], pose[5], pose[6]);
}

/** The share of the way that an exponential approach covers in `seconds`, whatever the frame rate. */
export function ease(seconds: number, timeConstant: number): number {
  return 1 - Math.exp(-seconds / timeConstant);
}
