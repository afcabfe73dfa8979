// How a mouse-driven hand lies on a character: it lands softly from the eye's side, rests, and presses when asked.
import { MathUtils, Matrix4, Quaternion, Vector3 } from 'three';
import type { Hand, Side } from '../net/protocol';
import { ease, positionOf, relative } from '../pose';
import type { Figures, SkinSpot } from './figures';
import { glide, outward } from './reach';
import type { Solids } from './solids';

export interface Approach {
  solids: Solids;
  figures: Figures;
  eye: Vector3;
  heading: Quaternion;
}

const HALF_THICKNESS = 0.02;
/** Metres past the skin: within what the flesh law counts as light, a firm press, and a hand's usual strength. */
const RESTING_DEPTH = 0.007;
const FIRM_DEPTH = 0.045;
const DEEPEST = 0.105;
/** The wheel presses this share as far as it would move a prop. */
const GEARING = 0.3;
/** Metres toward the eye from which it comes in, and the slip across that line that doesn't lift it off. */
const STAND_OFF = 0.16;
const SLIP = 0.05;
/** Metres: the height below which it has landed, and how far to one side it may be until then. */
const LANDED = 0.004;
const SQUARE = 0.005;
/** m/s: on landing, where 0.6 would startle them; while pushing; for each metre from the skin; and at most. */
const LANDING_SPEED = 0.4;
const PUSHING_SPEED = 1;
const SPEED_PER_METRE = 7;
const TOP_SPEED = 2;
/** Leaving, it rises this many metres, at this many m/s. */
const CLEAR = 0.1;
const LIFTING_SPEED = 1;
const GLIDE_SECONDS = 0.06;
const TURN_SECONDS = 0.08;
const TAKEN_HOLD_OF = /hips|Arm|Hand|Thumb|Index|Middle|Ring|Little|Leg|Foot|Toes/;

/** Whether the button closes the hand there. On the head and trunk it presses. */
export function isHandhold({ bone, region }: SkinSpot): boolean {
  return !region.endsWith('shoulder_top') && (TAKEN_HOLD_OF.test(bone) || /hips|waist/.test(region));
}

export class Palm {
  private depth = RESTING_DEPTH;
  /** What is left of the way off the skin that it last lay on. */
  private readonly exit = new Vector3();

  /** It moves the hand's own `position` and `rotation`, up to `reach` from the eye. */
  constructor(
    private readonly side: Side,
    private readonly position: Vector3,
    private readonly rotation: Quaternion,
    private readonly reach: number,
  ) {}

  relax(): void {
    this.depth = RESTING_DEPTH;
  }

  pressFirmly(): void {
    this.depth = Math.max(this.depth, FIRM_DEPTH);
  }

  push(metres: number): void {
    this.depth = MathUtils.clamp(this.depth + GEARING * metres, RESTING_DEPTH, DEEPEST);
  }

  /** Takes the hand straight off the skin, so that leaving isn't a stroke. False once it is off. */
  liftOff(seconds: number): boolean {
    if (this.exit.lengthSq() < 1e-8) return false;
    const stride = this.exit.clone().clampLength(0, LIFTING_SPEED * seconds);
    this.position.add(stride);
    this.exit.sub(stride);
    return true;
  }

  /** Returns the distance that is left, or undefined if the spot is gone or out of reach. */
  settle(around: Approach, spot: SkinSpot, simulated: Hand | null | undefined, seconds: number): number | undefined {
    const { position, rotation } = this;
    const lie = around.figures.lieOn(spot);
    if (!lie || lie.point.distanceTo(around.eye) > this.reach) return undefined;
    rotation.slerp(this.flatOn(lie.normal, around.heading), ease(seconds, TURN_SECONDS));

    const onSkin = lie.point.clone().addScaledVector(lie.normal, HALF_THICKNESS);
    const goal = onSkin.clone().addScaledVector(lie.normal, -this.depth);
    // The line of sight is the one way in that is known to be clear.
    const wayOut = around.eye.clone().sub(onSkin).normalize().addScaledVector(lie.normal, 0.5).normalize();
    const [before, offset] = [position.clone(), position.clone().sub(onSkin)];
    const pace = (to: Vector3, speed: number): number =>
      Math.min(to.distanceTo(position) * ease(seconds, GLIDE_SECONDS), speed * seconds);
    if (offset.length() > STAND_OFF + 2 * SLIP) {
      const start = onSkin.addScaledVector(wayOut, STAND_OFF);
      if (!this.liftOff(seconds)) glide(around, position, rotation, start, pace(start, TOP_SPEED), seconds);
    } else {
      const height = offset.dot(lie.normal);
      const air = Math.max(height - SLIP, 0);
      const astray = offset.clone().projectOnPlane(wayOut).length() - SLIP - this.depth;
      // It comes down squarely, since a landing that slid would be felt as a stroke.
      const askew = height > LANDED ? offset.projectOnPlane(lie.normal).length() - SQUARE : 0;
      const next = goal
        .clone()
        .addScaledVector(wayOut, MathUtils.clamp(2 * astray, 0, STAND_OFF))
        .addScaledVector(lie.normal, MathUtils.clamp(6 * askew, 0, SLIP));
      const slowest = this.depth > RESTING_DEPTH ? PUSHING_SPEED : LANDING_SPEED;
      const stride = pace(next, slowest + SPEED_PER_METRE * air);
      position.add(next.sub(position).clampLength(0, stride));
      this.exit.copy(wayOut).multiplyScalar(Math.max(CLEAR - position.clone().sub(onSkin).dot(wayOut), 0));
    }
    if (simulated?.touching) this.giveWay(simulated, position.clone().sub(before), seconds);
    return goal.distanceTo(position);
  }

  /** Another part of them may be in the way. That is pressed no harder than the spot would be. */
  private giveWay({ pose, target }: Hand, moved: Vector3, seconds: number): void {
    const out = positionOf(relative(target, pose)).applyQuaternion(this.rotation);
    const excess = out.length() - this.depth - LANDED;
    if (excess <= 0) return;
    out.normalize();
    this.position.addScaledVector(out, Math.max(-moved.dot(out), 0) + excess * ease(seconds, GLIDE_SECONDS));
  }

  /** With the fingers up, away and a little inward, as an arm would bring it. */
  private flatOn(normal: Vector3, heading: Quaternion): Quaternion {
    const out = outward(this.side);
    const x = normal.clone().multiplyScalar(out);
    const toWrist = new Vector3(0.35 * out, -0.8, 0.7).applyQuaternion(heading).projectOnPlane(normal);
    if (toWrist.lengthSq() < 1e-6) return this.rotation;
    const y = toWrist.normalize();
    return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(x, y, x.clone().cross(y)));
  }
}
