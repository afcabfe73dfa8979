// Turns a gesture into one stroke on the skin. Hands are read here, and the mouse in cursor.ts.
import { MathUtils, Vector3 } from 'three';
import { isAtPanel } from '../menu/claim';
import {
  type Hand,
  type HandInput,
  type Input,
  JOINT_NAMES,
  type Joints,
  type Player,
  type Side,
  SIDES,
} from '../net/protocol';
import { distanceBetween, IDENTITY, invert, positionOf } from '../pose';
import { matrixOf, type Skin, type Spot } from './skin';

export type Tool = 'pin' | 'drag';

/** Moves the skin at a spot along its normal. */
export interface Stroke {
  spot: Spot;
  height: number;
  radius: number;
}

/** What is being edited, and how. */
export interface Bench {
  name: string;
  skin: Skin;
  joints: Joints;
  tool: Tool | undefined;
  radius: number;
  commit(stroke: Stroke): void;
}

/** Metres that one stroke may move the skin. */
export const MOST_HEIGHT = 0.15;
/** Each is where a press begins, and then where it ends. */
const TRIGGER = [0.6, 0.35];
const PINCH_GAP = [0.018, 0.035];
const [THUMB_TIP, INDEX_TIP] = ['thumb-tip', 'index-finger-tip'].map((name) => JOINT_NAMES.indexOf(name));

export function inWorld(point: Vector3, bone: string, joints: Joints): Vector3 {
  return point.clone().applyMatrix4(matrixOf(joints[bone] ?? IDENTITY));
}

export function tipOf({ spot, height }: Stroke): Vector3 {
  return spot.point.clone().addScaledVector(spot.normal, height);
}

/** How far a point in the world is above a spot. */
export function heightOver({ bone, point, normal }: Spot, place: Vector3, joints: Joints): number {
  return place
    .clone()
    .applyMatrix4(matrixOf(invert(joints[bone] ?? IDENTITY)))
    .sub(point)
    .dot(normal);
}

export function limited(height: number): number {
  return MathUtils.clamp(height, -MOST_HEIGHT, MOST_HEIGHT);
}

function isPressed({ joints, trigger }: HandInput, was: boolean): boolean {
  if (joints) return distanceBetween(joints[THUMB_TIP], joints[INDEX_TIP]) < PINCH_GAP[Number(was)];
  return trigger > TRIGGER[Number(was)];
}

function pinAt(hand: Hand | null | undefined, { name, skin, joints, radius }: Bench): Stroke | undefined {
  const near = hand?.tracked ? hand.skin : undefined;
  if (near?.character !== name) return undefined;
  const tip = new Vector3(...near.fingertip);
  const spot = skin.under(tip, joints, near.distance, near.region);
  return spot ? { spot, height: heightOver(spot, tip, joints), radius } : undefined;
}

interface Gesture {
  /** The hand that presses, and the one whose fingertip is at the skin. */
  presser: Side;
  pointer: Side;
  stroke: Stroke;
  /** Of the hand over the spot, when it pressed. */
  startHeight: number;
}

export class HandEditor {
  private gesture: Gesture | undefined;
  /** A press that arrives held starts nothing. */
  private readonly pressed = { left: true, right: true };

  get stroke(): Stroke | undefined {
    return this.gesture?.stroke;
  }

  cancel(): void {
    this.gesture = undefined;
    this.pressed.left = this.pressed.right = true;
  }

  /** Whether a hand's trigger is for the skin, and not for the room. */
  claims(side: Side, self: Player | undefined, input: Input, name: string): boolean {
    if (this.gesture) return this.gesture.presser === side;
    return self?.[side]?.skin?.character === name && !self[side].holding && !isAtPanel(self, input, side);
  }

  update(bench: Bench, self: Player | undefined, input: Input): void {
    for (const side of SIDES) {
      const [hand, was] = [input[side], this.pressed[side]];
      this.pressed[side] = hand ? isPressed(hand, was) : true;
      if (this.pressed[side] && !was && !this.gesture && !isAtPanel(self, input, side)) this.begin(side, bench, self);
    }
    const { gesture } = this;
    if (!gesture) return;
    const hand = self?.[gesture.pointer];
    if (!hand?.tracked || !input[gesture.presser]) return this.cancel();
    if (!this.pressed[gesture.presser]) {
      this.gesture = undefined;
      return bench.commit(gesture.stroke);
    }
    const rise = heightOver(gesture.stroke.spot, positionOf(hand.pose), bench.joints) - gesture.startHeight;
    const stroke = bench.tool === 'pin' ? pinAt(hand, bench) : { ...gesture.stroke, height: limited(rise) };
    if (stroke) gesture.stroke = stroke;
    else this.cancel();
  }

  /** A pinch moves its own fingertip, so a bare hand that is away from the skin pins it to the other one's. */
  private begin(presser: Side, bench: Bench, self: Player | undefined): void {
    const own = self?.[presser];
    if (!own || own.holding) return;
    const lends = own.bare && !own.skin && bench.tool === 'pin';
    const pointer = lends ? SIDES[1 - SIDES.indexOf(presser)] : presser;
    const [hand, stroke] = [self[pointer], pinAt(self[pointer], bench)];
    if (!hand || !stroke) return;
    this.gesture = {
      presser,
      pointer,
      stroke,
      startHeight: heightOver(stroke.spot, positionOf(hand.pose), bench.joints),
    };
  }
}
