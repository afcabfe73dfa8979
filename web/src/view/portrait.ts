// The stage's camera on a monitor: level with a character's eyes, on their face and shoulders.
import { MathUtils, Quaternion, Vector3 } from 'three';
import { blendPoint, distanceBetween, ease, type Pose, positionOf, rotationOf, toPose, type Triple } from '../pose';
import type { Joints } from '../net/protocol';

/** Degrees, from top to bottom: a long lens, which doesn't swell the nose. */
export const PORTRAIT_FIELD = 22;

/** In lengths from the shoulders to the eyes: the room above the head, and what shows below the shoulders. */
const ABOVE = 0.3;
const BELOW = 0.75;
/** The least width, in those between the shoulder joints. */
const WIDTH = 1.9;
/** The share of the picture's height by which they can move before the camera does. */
const SLACK = 0.04;
const SECONDS = 0.35;
/** Radians: how far round from their face a face-on camera may be, and the leans between which it comes to tilt. */
const FRONT = 0.4;
const LEANING = [0.5, 0.9] as const;
const UP = new Vector3(0, 1, 0);

export interface Sitter {
  eyes: Pose;
  joints: Joints;
  /** Metres from the eyes to the top of the head or hat, once the avatar has loaded. */
  crown: number | undefined;
}

export class Portrait {
  /** The way from them to the camera, as an angle about the vertical from +Z. */
  bearing = 0;
  /** How a face-on camera is then turned, with someone who leans or lies. */
  readonly tilt = new Quaternion();
  private shot: { middle: Vector3; height: number } | undefined;

  /** The next picture starts on its sitter, and doesn't swing there. */
  cut(): void {
    this.shot = undefined;
    this.tilt.identity();
  }

  /** Like `frame`, but it stays before their face and upright to them, however they stand, sit or lie. */
  faceOn(sitter: Sitter, viewer: Vector3, aspect: number, seconds: number): Pose {
    const trunk = rotationOf(sitter.joints.chest ?? sitter.joints.spine ?? sitter.eyes);
    const up = UP.clone().applyQuaternion(trunk);
    const share = MathUtils.smoothstep(up.angleTo(UP), ...LEANING);
    const tilt = new Quaternion().slerp(new Quaternion().setFromUnitVectors(UP, up), share);
    const lag = beyond(this.tilt.angleTo(tilt), SLACK);
    this.tilt.rotateTowards(tilt, this.shot ? ease(seconds, SECONDS) * lag : Math.PI);

    const [eyes, untilt] = [positionOf(sitter.eyes), this.tilt.clone().invert()];
    // From the right-hand axis, which stays level when they nod.
    const right = new Vector3(1, 0, 0).applyQuaternion(rotationOf(sitter.joints.head ?? sitter.eyes));
    const front = bearingOf(right.applyQuaternion(untilt)) + Math.PI / 2;
    const way = bearingOf(viewer.clone().sub(eyes).applyQuaternion(untilt));
    // Straight ahead again for a viewer who is behind them, where either side would do.
    const aside = turnBetween(front, way);
    const bearing = front + MathUtils.clamp(Math.asin(Math.sin(aside)), -FRONT, FRONT) * (1 - share);
    const shot = this.frame(sitter, new Vector3(Math.sin(bearing), 0, Math.cos(bearing)).add(eyes), aspect, seconds);
    const position = positionOf(shot).sub(eyes).applyQuaternion(this.tilt).add(eyes);
    return toPose(position, rotationOf(shot).premultiply(this.tilt));
  }

  /** The camera, in the world. It is on the side of `viewer`, so that a look at them is a look into it. */
  frame({ eyes, joints, crown }: Sitter, viewer: Vector3, aspect: number, seconds: number): Pose {
    const [left, right] = [joints.leftUpperArm ?? eyes, joints.rightUpperArm ?? eyes].map((pose): Triple => [
      pose[0],
      pose[1],
      pose[2],
    ]);
    const neck = Math.max(distanceBetween(eyes, blendPoint(left, right, 0.5)), 0.02);
    const above = (crown ?? 0.5 * neck) + ABOVE * neck;
    const least = above + (1 + BELOW) * neck;
    const height = Math.max(least, (WIDTH * distanceBetween(left, right)) / aspect);
    const middle = positionOf(eyes);
    // A narrow window's extra height goes mostly below.
    middle.y += above + (height - least) / 4 - height / 2;

    const way = viewer.clone().sub(middle);
    const share = this.shot ? ease(seconds, SECONDS) : 1;
    const shot = (this.shot ??= { middle, height });
    const turn = turnBetween(this.bearing, bearingOf(way));
    this.bearing += share * beyond(turn, share < 1 ? SLACK : 0);
    const drift = middle.clone().sub(shot.middle);
    shot.middle.add(drift.setLength(share * beyond(drift.length(), SLACK * height)));
    shot.height += share * beyond(height - shot.height, SLACK * height);

    const distance = shot.height / 2 / Math.tan(MathUtils.degToRad(PORTRAIT_FIELD / 2));
    const rotation = new Quaternion().setFromAxisAngle(UP, this.bearing);
    // From the height of their eyes, looking a little down.
    rotation.multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -0.05));
    return toPose(new Vector3(0, 0, distance).applyQuaternion(rotation).add(shot.middle), rotation);
  }
}

function bearingOf(way: Vector3): number {
  return Math.atan2(way.x, way.z);
}

/** The shorter way round. */
function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + Math.PI, 2 * Math.PI) - Math.PI;
}

function beyond(value: number, slack: number): number {
  return value - MathUtils.clamp(value, -slack, slack);
}
