// The path of a hand that holds a door, drawer or lever. A cursor has no depth, so the mechanism supplies it.
import { MathUtils, Quaternion, type Ray, Vector3 } from 'three';
import type { Joint } from '../net/protocol';
import { compose, type Pose, positionOf, rotationOf, scenePose, toPose } from '../pose';

/** Metres along the path: the search's stride, and how far it goes in one step. */
const STRIDE = 0.002;
const MOST_STRIDES = 40;
/** Metres that the hand goes beyond a stop, so that the mechanism gets all the way there. */
const OVERTRAVEL = 0.01;

/** A mechanism as it stands, in the tracking space. */
export interface Mechanism {
  joint: Joint;
  pose: Pose;
  value: number;
}

export class Rail {
  private readonly hinged: boolean;
  private readonly pivot: Vector3;
  private readonly axis: Vector3;
  /** Radians or metres of the joint, for each metre that the anchor travels. */
  private readonly gearing: number;
  private readonly range: readonly [number, number];
  /** Metres from where it was taken. */
  private travel = 0;
  /** From the cursor's direction to the anchor's. It is set by the first step, and again after the wheel. */
  private offset: Vector3 | undefined;

  /** `anchor` is the point that the cursor took, and `hand` the hand's pose at that moment. */
  constructor(
    { joint, pose, value }: Mechanism,
    private readonly anchor: Vector3,
    private readonly hand: Pose,
  ) {
    const frame = compose(pose, scenePose(joint.pose));
    this.hinged = joint.kind !== 'slider';
    this.pivot = positionOf(frame);
    this.axis = new Vector3(...(joint.axis ?? [0, 1, 0])).normalize().applyQuaternion(rotationOf(frame));
    const radius = anchor.clone().sub(this.pivot).cross(this.axis).length();
    this.gearing = this.hinged ? 1 / Math.max(radius, 0.02) : 1;
    const [low, high] = joint.limits ?? [0, 0];
    const span = (high - low) / this.gearing;
    this.range = span > 0 ? [-value * span - OVERTRAVEL, (1 - value) * span + OVERTRAVEL] : [-Infinity, Infinity];
  }

  /** Goes along the path for as long as that brings the anchor nearer the cursor, and returns the hand's pose. */
  follow(cursor: Ray, farthest: number): Pose {
    const seen = (travel: number): Vector3 => this.moved(this.anchor, travel).sub(cursor.origin).normalize();
    this.offset ??= seen(this.travel).sub(cursor.direction);
    const wanted = cursor.direction.clone().add(this.offset);
    const miss = (travel: number): number => seen(travel).distanceToSquared(wanted);

    const way = miss(this.travel + STRIDE) < miss(this.travel - STRIDE) ? STRIDE : -STRIDE;
    for (let strides = Math.min(Math.ceil(farthest / STRIDE), MOST_STRIDES); strides > 0; strides--) {
      const next = MathUtils.clamp(this.travel + way, ...this.range);
      if (miss(next) >= miss(this.travel)) break;
      this.travel = next;
    }
    const rotation = this.turn(this.travel).multiply(rotationOf(this.hand));
    return toPose(this.moved(positionOf(this.hand), this.travel), rotation);
  }

  /** Moves along the path, away from the eye or toward it. */
  push(metres: number, eye: Vector3): void {
    const depth = (travel: number): number => this.moved(this.anchor, travel).distanceTo(eye);
    const away = Math.sign(depth(this.travel + STRIDE) - depth(this.travel - STRIDE));
    this.travel = MathUtils.clamp(this.travel + away * metres, ...this.range);
    this.offset = undefined;
  }

  private turn(travel: number): Quaternion {
    return new Quaternion().setFromAxisAngle(this.axis, this.hinged ? travel * this.gearing : 0);
  }

  private moved(point: Vector3, travel: number): Vector3 {
    if (!this.hinged) return point.clone().addScaledVector(this.axis, travel);
    return point.clone().sub(this.pivot).applyQuaternion(this.turn(travel)).add(this.pivot);
  }
}
