// How a mouse-driven hand writes: it holds the pen just off the whiteboard, and the button sets it down.
import { Euler, MathUtils, Quaternion, type Ray, Vector3 } from 'three';
import { type Face, faceOf, pointOn, tagged } from '../boards/faces';
import { type Body, heldInHand, partsOf, type Side } from '../net/protocol';
import { compose, invert, type Pose, positionOf, relative, scenePose, toPose } from '../pose';
import type { Room } from '../state/room';
import { outward } from './reach';

/** Metres off the face: where the tip waits, and where it is sent to press. */
const HOVER = 0.025;
const PRESS = -0.004;
/** Metres from the edge, within which the tip stays. */
const MARGIN = 0.006;
/** Metres beyond the edge, within which the cursor still keeps the hand at the board: that takes in its tray. */
const SURROUND = 0.3;
/** Radians by which a pen leans toward its hand's side, so that its tip can be seen. */
const LEAN = 0.55;
/** Radians by which it points up, as an arm would bring it; and down within these metres of the tray, to clear that. */
const PITCH = { usual: 0.5, low: -0.15, from: 0.1, to: 0.35 };
/** In m/s and rad/s. */
const TRAVEL_SPEED = 2.5;
const WRITING_SPEED = 1.5;
const LANDING_SPEED = 0.9;
const TURNING_SPEED = 8;
/** Seconds for which the tip rests on landing and before lifting, for the simulated one to get there. */
const DWELL = 0.03;

/** A pen or an eraser in a hand, and the board that the cursor is on or beside. Poses are in the tracking space. */
export interface Writing {
  erasing: boolean;
  face: Face;
  /** The cursor, in the face's frame. */
  point: Vector3;
  onFace: boolean;
  /** Where the tip is, and the tool's rotation, in the hand's frame. */
  tip: Pose;
  tipRadius: number;
}

export function isWritingTool(body: Body | undefined): boolean {
  return body?.tag === 'pen' || body?.tag === 'eraser';
}

export function findWriting(room: Room, side: Side, cursor: Ray, reach: number): Writing | undefined {
  const [hand, { newest }] = [room.self?.[side], room.timeline];
  const tool = hand?.holding ? room.find(heldInHand(hand)) : undefined;
  const pose = tool && isWritingTool(tool) && newest?.bodies.get(tool.name);
  if (!hand || !pose) return undefined;
  const [part] = partsOf(tool);
  const tip = compose(relative(hand.pose, pose), scenePose(positionOf(scenePose(part.pose)).toArray()));
  const tipRadius = part.sphere ?? (part.box?.[2] ?? 0) / 2;
  let found: Writing | undefined;
  for (const board of tagged(room, 'whiteboard')) {
    const world = faceOf(board, newest);
    const face = { ...world, pose: relative(room.origin, world.pose) };
    const point = pointOn(face, cursor);
    const eye = positionOf(relative(face.pose, scenePose(cursor.origin.toArray())));
    if (!point || point.distanceTo(eye) > reach) continue;
    const beyond = Math.max(Math.abs(point.x) - face.width / 2, Math.abs(point.y) - face.height / 2);
    if (beyond > SURROUND) continue;
    found = { erasing: tool.tag === 'eraser', face, point, onFace: beyond <= 0, tip, tipRadius };
    if (found.onFace) break;
  }
  return found;
}

export class Quill {
  down = false;
  /** What the tip has yet to go through, in the face's frame. A quick mouse gets ahead of it, and loses nothing. */
  private readonly path: { point: Vector3; dwell: number }[] = [];
  private last: Writing | undefined;

  /** It moves the hand's own `position` and `rotation`. */
  constructor(
    private readonly side: Side,
    private readonly position: Vector3,
    private readonly rotation: Quaternion,
  ) {}

  get busy(): boolean {
    return this.down || this.path.length > 0;
  }

  press(writing: Writing): void {
    this.down = true;
    this.last = writing;
    this.head(writing, HOVER, 0);
    this.head(writing, PRESS, DWELL);
  }

  /** The tip lifts when the cursor leaves the face, and is set down again only by another press. */
  drag(writing: Writing | undefined): void {
    if (!this.down) return;
    if (!writing?.onFace) return this.lift();
    if (!this.last?.point.equals(writing.point)) this.head(writing, PRESS, 0);
    this.last = writing;
  }

  lift(): void {
    if (this.down && this.last) {
      this.head(this.last, PRESS, DWELL);
      this.head(this.last, HOVER, 0);
    }
    this.down = false;
  }

  stop(): void {
    this.down = false;
    this.path.length = 0;
  }

  /** False if it has left the hand alone. */
  step(writing: Writing | undefined, seconds: number): boolean {
    this.drag(writing);
    const now = this.busy ? this.last : writing;
    if (!now) return false;
    const { face, tip, erasing } = now;
    const held = relative(face.pose, compose(toPose(this.position, this.rotation), tip));
    const [point, turn] = [positionOf(held), new Quaternion(...held.slice(3))];
    const clear = MathUtils.smoothstep(point.y + face.height / 2, PITCH.from, PITCH.to);
    const pitch = MathUtils.lerp(PITCH.low, PITCH.usual, clear);
    const lean = erasing ? new Euler() : new Euler(pitch, outward(this.side) * LEAN, 0);
    turn.rotateTowards(new Quaternion().setFromEuler(lean), TURNING_SPEED * seconds);
    if (this.busy) this.follow(point, seconds);
    else point.add(placeOf(now, HOVER).sub(point).clampLength(0, TRAVEL_SPEED * seconds));
    const hand = compose(compose(face.pose, toPose(point, turn)), invert(tip));
    this.position.fromArray(hand);
    this.rotation.fromArray(hand, 3).normalize();
    return true;
  }

  private head(writing: Writing, height: number, dwell: number): void {
    this.path.push({ point: placeOf(writing, height), dwell });
  }

  /** It stops for a step at each landing and lift, since the server joins two inputs by a straight line. */
  private follow(point: Vector3, seconds: number): void {
    for (let left = seconds; left > 0 && this.path.length > 0;) {
      const [next, after] = [this.path[0], this.path.at(1)];
      const way = next.point.clone().sub(point);
      const speed = next.point.z < HOVER && !this.last?.erasing ? WRITING_SPEED : TRAVEL_SPEED;
      const needed = Math.hypot(Math.hypot(way.x, way.y) / speed, way.z / LANDING_SPEED);
      point.addScaledVector(way, needed > left ? left / needed : 1);
      left -= needed;
      if (left <= 0 || (next.dwell -= left) > 0) return;
      this.path.shift();
      if (after?.point.z !== next.point.z) return;
    }
  }
}

function placeOf({ face, point, tipRadius }: Writing, height: number): Vector3 {
  const within = (value: number, size: number): number => MathUtils.clamp(value, MARGIN - size / 2, size / 2 - MARGIN);
  return new Vector3(within(point.x, face.width), within(point.y, face.height), height + tipRadius);
}
