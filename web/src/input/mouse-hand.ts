// One hand of a person at a desk. Open, it waits beside what the cursor points at; closed, the cursor drags it.
import { Euler, MathUtils, Quaternion, Ray, Vector3 } from 'three';
import { type Hand, type HandInput, heldInHand, type Side } from '../net/protocol';
import { distanceBetween, ease, type Pose, positionOf, rotationOf, toPose } from '../pose';
import type { Figures, SkinSpot } from './figures';
import { Orders } from './orders';
import { isHandhold, Palm } from './palm';
import { Quill, type Writing } from './quill';
import { type Mechanism, Rail } from './rail';
import { clearance, glide, outward, STATIC_GAP, waitingPlace, withArmClear } from './reach';
import { buttonStroke, type Hit, isGrabbable, type Solids } from './solids';

/** Everything is in the tracking space. */
export interface Surroundings {
  solids: Solids;
  eye: Vector3;
  /** The head's turn about the vertical. */
  heading: Quaternion;
  cursor: Ray;
  /** What the cursor points at, if it is within reach. */
  hit: Hit | undefined;
  figures: Figures;
  /** Instead of a hit, where it is on a character. */
  spot?: SkinSpot;
  /** What a press would take from a distance, and how far along the aim it is. */
  far?: { name: string; distance: number };
  mechanism(name: string | null): Mechanism | undefined;
  /** Open hands keep close to the chest meanwhile, or they would sweep the table. */
  walking?: boolean;
  /** Where an open hand waits instead, when the arm's looks matter more than what is under the cursor. */
  posing?: Vector3;
  /** The hands that hold on to something climbable. */
  anchored?: readonly Side[];
  /** While the active hand holds a pen, and the cursor is at a whiteboard. */
  writing?: Writing;
}

/** Metres from the eye. Longer than an arm, so that a whole table can be used from one spot. */
export const REACH = 1.8;
const FLOATING_DISTANCE = 0.95;
const PEN_DEPTH = 0.5;
const NEAREST_DEPTH = 0.25;
/** The right hand's place when it has nothing to do, from the eye. */
const REST = new Vector3(0.36, -0.58, -0.52);
const SHOULDER = new Vector3(0.17, -0.3, -0.1);
const TUCKED = new Vector3(0.22, -0.36, -0.3);
/** Its place while it points at something far, from the aim's start: clear of the line of sight. */
const POINTING = new Vector3(0.2, -0.1, -0.2);
/** Metres from the eye at which the aim starts, which keeps what is drawn in out of the player's face. */
const AIM_START = 0.5;
/** Metres along the aim, within which a prop that is being drawn in comes to the hand. */
const HANDOVER = 0.45;
/** The wheel moves a far prop this many times as far as it moves the hand. */
const FAR_GEARING = 4;
/** A press on a button: its speed in m/s, the metres that it goes beyond the stroke, and its least seconds. */
const PRESS_SPEED = 0.4;
const PRESS_BEYOND = 0.02;
const PRESS_SECONDS = 0.45;

const GLIDE_SECONDS = 0.06;
const TURN_SECONDS = 0.09;
/** m/s. The simulated hand must keep up, or it would cut the corners of a path. */
const TOP_SPEED = 2.5;
const RAIL_SPEED = 1;
const ROOM_TO_TURN = 0.03;
const OPEN_AIR = 0.05;
const ARRIVED = 0.008;
/** Metres: from its place on a character, within which a hand is there; and past its reach, that it follows them. */
const ON_SKIN = 0.025;
const FOLLOW_THROUGH = 0.1;
/** Seconds after which a hand that can't get there closes where it is. */
const PATIENCE = 3;
/** Radians by which the fingers are raised for an upright surface. */
const WALL_PITCH = 1.35;

type Phase =
  | { name: 'open' }
  | { name: 'reaching'; hit: Hit | undefined; anchor: Vector3; waited: number }
  /** On its way to take hold of a character, or pressing on one. Either follows the spot as they move. */
  | { name: 'taking'; spot: SkinSpot; waited: number }
  | { name: 'leaning'; spot: SkinSpot; waited: number }
  /** The grip is closed, and the hand keeps still until the server has seen that. */
  | { name: 'closing'; anchor: Vector3; waited: number }
  /** `offset` runs from the cursor's point at `depth` to the hand, in the heading's frame. */
  | { name: 'closed'; depth: number; offset: Vector3 }
  | { name: 'railed'; rail: Rail }
  | { name: 'pressing'; from: Vector3; to: Vector3; waited: number }
  /** The grip closes only once the prop is `held`, or it might take something near instead. */
  | { name: 'distant'; held: boolean; waited: number };

export class MouseHand {
  readonly position = new Vector3();
  readonly orders: Orders;
  readonly quill: Quill;
  /** The aim's direction, and where it starts. Undefined until the cursor has driven this hand. */
  private aim: { position: Vector3; rotation: Quaternion } | undefined;
  private readonly rotation = new Quaternion();
  /** The turn that the keys have given the wrist, in the heading's frame. */
  private readonly wrist = new Quaternion();
  private readonly palm: Palm;
  /** Pressing on something static is done with the fingers open. */
  private palmOnly = false;
  private flat = false;
  private phase: Phase = { name: 'open' };
  /** What the person asks for. A grip that has begun is finished first, so that a quick click isn't lost. */
  private wish: 'open' | 'grip' | 'carry' = 'open';

  constructor(
    readonly side: Side,
    eye: Vector3,
    heading: Quaternion,
  ) {
    this.orders = new Orders(side);
    this.palm = new Palm(side, this.position, this.rotation, REACH + FOLLOW_THROUGH);
    this.quill = new Quill(side, this.position, this.rotation);
    this.position.copy(this.beside(REST, eye, heading));
    this.rotation.copy(this.posture(heading));
  }

  /** Whether the grip stays closed with no button down. */
  get carrying(): boolean {
    return this.wish === 'carry';
  }

  /** Whether the cursor drags the hand, through anything, instead of guiding it. */
  get dragged(): boolean {
    return this.phase.name === 'closed' || this.phase.name === 'railed';
  }

  /** Its path is fixed in the tracking space, which must therefore keep still. */
  get railed(): boolean {
    return this.phase.name === 'railed';
  }

  /** Where it presses on a character. */
  get leaningOn(): SkinSpot | undefined {
    return this.phase.name === 'leaning' ? this.phase.spot : undefined;
  }

  get idle(): boolean {
    return this.phase.name === 'open';
  }

  get input(): HandInput {
    const { phase } = this;
    const closed = this.dragged || phase.name === 'closing' || (phase.name === 'distant' && phase.held);
    const grip = Number(closed && !this.palmOnly);
    const aim = this.aim ? toPose(this.aim.position, this.aim.rotation) : null;
    // No trigger, which would let a shaft slide through the hand.
    return { pose: this.pose, aim, joints: null, grip, trigger: 0, stick: [0, 0], buttons: [] };
  }

  /** Whether it could be carried off without knocking what it waits beside. */
  isClear(solids: Solids): boolean {
    return !this.idle || clearance(solids, this.position, this.rotation, OPEN_AIR) > OPEN_AIR - 1e-6;
  }

  grip({ hit, spot, cursor, far }: Surroundings, simulated?: Hand | null): void {
    this.wish = 'grip';
    if (spot) {
      this.palmOnly = !isHandhold(spot);
      if (this.palmOnly) this.palm.pressFirmly();
      else this.palm.relax();
      this.phase = { name: this.palmOnly ? 'leaning' : 'taking', spot, waited: 0 };
      return;
    }
    if (far && simulated) {
      this.orders.acquire(simulated, far.name, Math.max(far.distance, HANDOVER));
      this.palmOnly = false;
      this.phase = { name: 'distant', held: false, waited: 0 };
      return;
    }
    this.palmOnly = hit !== undefined && !isGrabbable(hit.body) && !hit.body?.climbable;
    this.phase = { name: 'reaching', hit, anchor: aimedPoint(hit, cursor), waited: 0 };
  }

  /** Keeps a grip closed after the button is up, for as long as it holds something. */
  carry(): void {
    if (this.wish === 'grip') this.wish = 'carry';
  }

  letGo(): void {
    this.wish = 'open';
  }

  /** Gives the hand to the cursor where both now are, so that nothing jumps. */
  takeUp(around: Surroundings): void {
    if (this.phase.name !== 'closed') return;
    this.closeAt(cursorPoint(around, depthOf(this.position, around)), around);
  }

  push(metres: number, eye: Vector3, simulated: Hand | null | undefined): void {
    const { phase } = this;
    if (phase.name === 'closed') phase.depth = MathUtils.clamp(phase.depth + metres, NEAREST_DEPTH, REACH);
    if (phase.name === 'open' || phase.name === 'leaning') this.palm.push(metres);
    if (phase.name === 'railed') phase.rail.push(metres, eye);
    if (!simulated?.interactor?.holding) return;
    const change = FAR_GEARING * metres;
    if (change < 0 && (simulated.interactor.distance ?? 0) + change < HANDOVER) this.orders.pullIn(simulated);
    else this.orders.push(change);
  }

  /** Turns the wrist, or what is held at a distance. */
  turn(pitch: number, roll: number): void {
    if (this.phase.name === 'distant') this.orders.rotate(pitch, 0, roll);
    else this.wrist.premultiply(new Quaternion().setFromEuler(new Euler(pitch, 0, roll))).normalize();
  }

  /** Goes with a head that has turned. An open hand finds its own way, so as not to sweep the table. */
  followHead(eye: Vector3, turn: Quaternion): void {
    this.aim?.position.sub(eye).applyQuaternion(turn).add(eye);
    this.aim?.rotation.premultiply(turn);
    if (this.railed || this.idle) return;
    this.position.sub(eye).applyQuaternion(turn).add(eye);
    this.rotation.premultiply(turn);
  }

  /** `active` is whether the cursor drives this hand, and `simulated` is the hand in the newest frame. */
  step(around: Surroundings, active: boolean, simulated: Hand | null | undefined, seconds: number): void {
    const { phase } = this;
    const held = simulated?.holding ?? simulated?.holding_character ?? simulated?.holding_player;
    const holds = held || around.anchored?.includes(this.side);
    // The tuning may take forward from the left hand's aim.
    const steers = around.walking && this.side === 'left' && this.idle;
    if (steers) this.aim = aimAlong(new Ray(around.eye, forwardOf(around.heading)));
    else if (active) this.aim = aimAlong(around.cursor);
    if (phase.name === 'open') {
      if (!active || !around.spot || around.walking) {
        this.palm.relax();
        if (this.palm.liftOff(seconds)) return;
      }
      if (around.walking) this.approach(around, undefined, this.beside(TUCKED, around.eye, around.heading), seconds);
      else if (active && around.spot) this.palm.settle(around, around.spot, simulated, seconds);
      else if (active && around.far) this.approach(around, undefined, this.pointingPlace(), seconds);
      else if (active && around.posing) this.approach(around, undefined, around.posing, seconds);
      else if (active) this.approach(around, around.hit, aimedPoint(around.hit, around.cursor), seconds);
      else this.approach(around, undefined, this.beside(REST, around.eye, around.heading), seconds);
    } else if (phase.name === 'reaching') {
      const remaining = this.approach(around, phase.hit, phase.anchor, seconds);
      const caughtUp =
        simulated?.tracked && !simulated.gripping && distanceBetween(simulated.pose, simulated.target) < ARRIVED;
      phase.waited += seconds;
      if ((remaining < ARRIVED && caughtUp) || phase.waited > PATIENCE) {
        this.phase = this.pressOn(phase.hit) ?? { name: 'closing', anchor: phase.anchor, waited: 0 };
      }
    } else if (phase.name === 'taking' || phase.name === 'leaning') {
      this.handle(phase, around, simulated, seconds);
    } else if (phase.name === 'pressing') {
      phase.waited += seconds;
      const done = this.wish !== 'grip' && phase.waited > PRESS_SECONDS;
      const left = (done ? phase.from : phase.to).clone().sub(this.position);
      if (done && left.length() < ARRIVED) this.open();
      this.position.add(left.clampLength(0, PRESS_SPEED * seconds));
    } else if (phase.name === 'distant') {
      phase.waited += seconds;
      this.holdAtDistance(phase, around, simulated, seconds);
    } else if (phase.name === 'closing') {
      phase.waited += seconds;
      const mechanism = around.mechanism(heldInHand(simulated));
      if (mechanism) this.phase = { name: 'railed', rail: new Rail(mechanism, phase.anchor, this.pose) };
      else if (simulated?.gripping || this.palmOnly || phase.waited > PATIENCE) this.closeAt(phase.anchor, around);
    } else if (this.wish === 'open' || (this.wish === 'carry' && !holds)) {
      this.open();
    } else if (phase.name === 'railed') {
      if (!simulated?.holding) this.open();
      else if (active) this.moveTo(phase.rail.follow(around.cursor, RAIL_SPEED * seconds));
    } else if (this.quill.step(active ? around.writing : undefined, seconds)) {
      // When the cursor leaves the board the hand draws back, or it might go behind that.
      phase.depth = Math.min(depthOf(this.position, around), PEN_DEPTH);
      phase.offset.set(0, 0, 0);
    } else if (active) {
      const goal = cursorPoint(around, phase.depth).add(phase.offset.clone().applyQuaternion(around.heading));
      this.position.add(goal.sub(this.position).setLength(stride(goal.length(), seconds)));
      this.turnToPosture(around.heading, seconds);
    }
  }

  private get pose(): Pose {
    return toPose(this.position, this.rotation);
  }

  private moveTo(pose: Pose): void {
    this.position.copy(positionOf(pose));
    this.rotation.copy(rotationOf(pose));
  }

  private open(): void {
    this.wish = 'open';
    this.phase = { name: 'open' };
    this.wrist.identity();
    this.quill.stop();
    this.palm.relax();
  }

  private handle(
    phase: Extract<Phase, { spot: SkinSpot }>,
    around: Surroundings,
    simulated: Hand | null | undefined,
    seconds: number,
  ): void {
    const remaining = this.palm.settle(around, phase.spot, simulated, seconds);
    if (remaining === undefined) return this.open();
    if (phase.name === 'leaning') {
      // So that a click from afar still lands.
      if (remaining < ON_SKIN || phase.waited > 0) phase.waited += seconds;
      if (this.wish === 'open' && (phase.waited > PRESS_SECONDS || !around.spot)) this.open();
      return;
    }
    phase.waited += seconds;
    const caughtUp = simulated && !simulated.gripping && distanceBetween(simulated.pose, simulated.target) < ON_SKIN;
    if ((remaining > ON_SKIN || !caughtUp) && phase.waited < PATIENCE) return;
    // The wrist keeps the turn that it has on their skin, or closing would wring the limb.
    const plain = around.heading.clone().invert().multiply(this.posture(around.heading));
    this.wrist.premultiply(around.heading.clone().invert().multiply(this.rotation).multiply(plain.invert()));
    const anchor = around.figures.lieOn(phase.spot)?.point ?? this.position.clone();
    this.phase = { name: 'closing', anchor, waited: 0 };
  }

  private pressOn(hit: Hit | undefined): Phase | undefined {
    const stroke = buttonStroke(hit?.body);
    if (!hit || !stroke) return undefined;
    const to = this.position.clone().addScaledVector(hit.normal, -(STATIC_GAP + stroke + PRESS_BEYOND));
    return { name: 'pressing', from: this.position.clone(), to, waited: 0 };
  }

  private holdAtDistance(
    phase: Extract<Phase, { name: 'distant' }>,
    around: Surroundings,
    simulated: Hand | null | undefined,
    seconds: number,
  ): void {
    this.approach(around, undefined, this.pointingPlace(), seconds);
    if (!simulated?.holding) {
      if (phase.held || phase.waited > PATIENCE) this.open();
    } else if (!simulated.gripping) {
      // It is an opening grip that lets go, so the server must first have seen it closed.
      phase.held = true;
    } else if (this.wish === 'open') {
      this.open();
    } else if (heldInHand(simulated)) {
      this.closeAt(cursorPoint(around, depthOf(this.position, around)), around);
    }
  }

  private pointingPlace(): Vector3 {
    if (!this.aim) return this.position.clone();
    const offset = POINTING.clone().setX(POINTING.x * outward(this.side));
    return offset.applyQuaternion(this.aim.rotation).add(this.aim.position);
  }

  /** Returns the distance that is left. */
  private approach(around: Surroundings, hit: Hit | undefined, point: Vector3, seconds: number): number {
    const { solids, eye, heading } = around;
    const flat = hit !== undefined && !isGrabbable(hit.body) && Math.abs(hit.normal.y) < 0.5;
    // A hand that turned beside a prop would clip it.
    if (clearance(solids, this.position, this.rotation, ROOM_TO_TURN) > ROOM_TO_TURN - 1e-6) this.flat = flat;
    this.turnToPosture(heading, seconds);
    const place = hit ? waitingPlace(solids, hit, eye, this.side, this.rotation) : point;
    const hovering = hit && this.idle;
    const goal = hovering ? withArmClear(solids, place, this.rotation, this.beside(SHOULDER, eye, heading)) : place;
    glide(around, this.position, this.rotation, goal, stride(goal.distanceTo(this.position), seconds), seconds);
    return goal.distanceTo(this.position);
  }

  private closeAt(anchor: Vector3, around: Surroundings): void {
    const offset = this.position.clone().sub(anchor).applyQuaternion(around.heading.clone().invert());
    this.phase = { name: 'closed', depth: depthOf(anchor, around), offset };
  }

  private turnToPosture(heading: Quaternion, seconds: number): void {
    this.rotation.slerp(this.posture(heading), ease(seconds, TURN_SECONDS));
  }

  /** Fingers forward and a little inward, with the palm half turned down so that the prop stays in sight. */
  private posture(heading: Quaternion): Quaternion {
    const out = outward(this.side);
    const handshake = new Quaternion().setFromEuler(new Euler(Math.PI / 2, 0, 0));
    const tilt = this.flat
      ? new Euler(WALL_PITCH, 0, (out * Math.PI) / 2, 'YXZ')
      : new Euler(0.1, out * 0.3, out * 0.85, 'YXZ');
    return heading.clone().multiply(this.wrist).multiply(new Quaternion().setFromEuler(tilt)).multiply(handshake);
  }

  /** `place` is the right hand's, from the eye. */
  private beside(place: Vector3, eye: Vector3, heading: Quaternion): Vector3 {
    return place
      .clone()
      .setX(place.x * outward(this.side))
      .applyQuaternion(heading)
      .add(eye);
  }
}

/** With no roll, so that what is held stays upright. */
function aimAlong(cursor: Ray): { position: Vector3; rotation: Quaternion } {
  const { x, y, z } = cursor.direction;
  const angles = new Euler(Math.atan2(y, Math.hypot(x, z)), Math.atan2(-x, -z), 0, 'YXZ');
  return { position: cursor.at(AIM_START, new Vector3()), rotation: new Quaternion().setFromEuler(angles) };
}

function stride(distance: number, seconds: number): number {
  return Math.min(distance * ease(seconds, GLIDE_SECONDS), TOP_SPEED * seconds);
}

function aimedPoint(hit: Hit | undefined, cursor: Ray): Vector3 {
  return hit?.point ?? cursor.at(FLOATING_DISTANCE, new Vector3());
}

function forwardOf(heading: Quaternion): Vector3 {
  return new Vector3(0, 0, -1).applyQuaternion(heading);
}

/** How far ahead of the eye a point is, on the level. */
function depthOf(point: Vector3, { eye, heading }: Surroundings): number {
  return Math.max(point.clone().sub(eye).dot(forwardOf(heading)), NEAREST_DEPTH);
}

/** The cursor on an upright plane, so that moving the mouse up lifts straight up. */
function cursorPoint({ cursor, heading }: Surroundings, depth: number): Vector3 {
  const slope = Math.max(cursor.direction.dot(forwardOf(heading)), depth / REACH);
  return cursor.at(depth / slope, new Vector3());
}
