// A head and two hands for a person at a desk, giving the same input as a headset does.
import { Euler, MathUtils, Quaternion, Ray, Vector2, Vector3 } from 'three';
import { type Body, type Input, type Side, SIDES } from '../net/protocol';
import { type Pose, relative, toPose } from '../pose';
import { bodyPose, type Room } from '../state/room';
import { MouseHand, REACH, type Surroundings } from './mouse-hand';
import { isGrabbable, Solids } from './solids';

/** The keys that are down, each from -1 to 1. */
export interface Axes {
  right: number;
  forward: number;
  pitch: number;
  roll: number;
}

/** What the active hand is doing, for the hint on the page. */
export interface Activity {
  side: Side;
  pointedAt: Body | undefined;
  holding: Body | undefined;
  carrying: boolean;
  dragged: boolean;
  straining: boolean;
}

const WALK_SPEED = 1.2;
const WRIST_SPEED = 2.2;
const STEEPEST_LOOK = 1.3;

/** The vertical field of view in degrees. A narrow window gets a taller one, to keep the table in sight. */
export function fieldOfView(aspect: number): number {
  return Math.min(MathUtils.radToDeg(2 * Math.atan(Math.max(0.45, 0.8 / aspect))), 100);
}

export class Desktop {
  private readonly eye = new Vector3(0, 1.58, 0.42);
  private readonly gaze = new Euler(-0.58, 0, 0, 'YXZ');
  /** The cursor's direction from the eye, in the head's frame. Until it first moves, both hands rest. */
  private cursor: Vector3 | undefined;
  private side: Side = 'right';
  private solids = new Solids([], 0);
  private pointedAt: Body | undefined;
  private readonly hands: Record<Side, MouseHand> = {
    left: new MouseHand('left', this.eye, this.heading),
    right: new MouseHand('right', this.eye, this.heading),
  };

  get head(): Pose {
    return toPose(this.eye, new Quaternion().setFromEuler(this.gaze));
  }

  get input(): Input {
    return { head: this.head, left: this.hands.left.input, right: this.hands.right.input };
  }

  activity(room: Room): Activity {
    const simulated = room.self?.[this.side];
    return {
      side: this.side,
      pointedAt: isGrabbable(this.pointedAt) ? this.pointedAt : undefined,
      holding: room.find(simulated?.holding),
      carrying: this.hand.carrying,
      dragged: this.hand.dragged,
      straining: simulated?.ghost ?? false,
    };
  }

  step(room: Room, axes: Axes, seconds: number): void {
    const walk = new Vector2(axes.right, -axes.forward).clampLength(0, 1).multiplyScalar(WALK_SPEED * seconds);
    this.moveHead(new Vector3(walk.x, 0, walk.y).applyQuaternion(this.heading), 0);
    this.hand.turnWrist(axes.pitch * WRIST_SPEED * seconds, axes.roll * WRIST_SPEED * seconds);

    this.solids = solidsOf(room);
    const around = this.surroundings();
    this.pointedAt = around.hit?.body;

    const before = this.hand.position.clone();
    const other = this.hands[this.otherSide];
    const [own, others] = [room.self?.[this.side], room.self?.[this.otherSide]];
    this.hand.step(around, this.cursor !== undefined, own, seconds);
    other.step(around, false, others, seconds);
    // Two hands on one prop lift it together.
    if (own?.holding && own.holding === others?.holding && this.hand.dragged) {
      other.position.add(this.hand.position).sub(before);
    }
  }

  /** `x` and `y` run from -1 to 1 across the view, rightward and upward. */
  point(x: number, y: number, aspect: number): void {
    const slope = Math.tan(MathUtils.degToRad(fieldOfView(aspect) / 2));
    this.cursor = new Vector3(x * slope * aspect, y * slope, -1).normalize();
  }

  look(yaw: number, pitch: number): void {
    this.moveHead(new Vector3(), yaw);
    this.gaze.x = MathUtils.clamp(this.gaze.x + pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
  }

  press(): void {
    if (this.hand.carrying) this.hand.letGo();
    else this.hand.grip(this.surroundings());
  }

  /** With `keep`, the hand goes on carrying what it took. */
  release(keep: boolean): void {
    if (keep) this.hand.carry();
    else if (!this.hand.carrying) this.hand.letGo();
  }

  push(metres: number): void {
    this.hand.push(metres);
  }

  /** The hand that is left keeps what it holds. */
  swapHands(): void {
    this.hand.carry();
    this.side = this.otherSide;
    this.hand.takeUp(this.surroundings());
  }

  dropAll(): void {
    for (const side of SIDES) this.hands[side].letGo();
  }

  private get hand(): MouseHand {
    return this.hands[this.side];
  }

  private get otherSide(): Side {
    return this.side === 'right' ? 'left' : 'right';
  }

  private get heading(): Quaternion {
    return turnAboutVertical(this.gaze.y);
  }

  private moveHead(step: Vector3, yaw: number): void {
    const from = this.eye.clone();
    this.eye.add(step);
    this.gaze.y += yaw;
    for (const side of SIDES) this.hands[side].followHead(from, this.eye, turnAboutVertical(yaw));
  }

  private surroundings(): Surroundings {
    const direction = (this.cursor?.clone() ?? new Vector3(0, 0, -1)).applyEuler(this.gaze);
    const cursor = new Ray(this.eye.clone(), direction);
    const hit = this.cursor && this.solids.pick(cursor, REACH);
    return { solids: this.solids, eye: this.eye, heading: this.heading, cursor, hit };
  }
}

function turnAboutVertical(angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
}

/** The room's newest state, in the tracking space. */
function solidsOf({ bodies, origin, timeline, floor }: Room): Solids {
  return new Solids(
    Array.from(bodies.values(), (body) => [body, relative(origin, bodyPose(body, timeline.newest))]),
    floor ? -origin[1] : -Infinity,
  );
}
