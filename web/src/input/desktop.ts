// A head and two hands for a person at a desk, giving the same input as a headset does.
import { Euler, MathUtils, Quaternion, Ray, Vector3 } from 'three';
import type { Body, Character, Hand, Input, PlayerCommand, Side } from '../net/protocol';
import { heldInHand, partsOf, SIDES } from '../net/protocol';
import type { Place } from '../net/surroundings';
import { compose, distanceBetween, isSame, type Pose, positionOf, relative, scenePose, toPose } from '../pose';
import { bodyPose, type Room } from '../state/room';
import { Figures, type SkinSource, type SkinSpot } from './figures';
import { paced } from './leading';
import { MouseHand, REACH, type Surroundings } from './mouse-hand';
import { isHandhold } from './palm';
import { findWriting, isWritingTool, type Writing } from './quill';
import type { Mechanism } from './rail';
import { Gait } from './gait';
import { buttonStroke, isGrabbable, railOf, Solids } from './solids';
import { Stance } from './stance';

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
  /** What a press would take, or push in. */
  pointedAt: Body | undefined;
  /** That, or what is held, is out of the hand's reach. */
  distant: boolean;
  placing: boolean;
  holding: Body | undefined;
  carrying: boolean;
  dragged: boolean;
  straining: boolean;
  handling: Handling | undefined;
  /** What to do with the pen or eraser that it holds. Empty for anything else. */
  writingHint: string;
  /** Only on the stage. */
  portrait?: boolean;
}

/** What it does with a character, or what a press would. `part` is a region, or the bone that it holds. */
export interface Handling {
  character: string;
  part: string;
  action: 'may_hold' | 'may_press' | 'holding' | 'pressing';
}

const TELEPORT_RANGE = 20;
/** Metres from the eye to a character's nearest joint, within which a hand might meet them. */
const MEETING_RANGE = REACH + 0.3;
/** Metres from the eye. A pen adds to the hand's reach. */
const WRITING_REACH = REACH + 0.15;
const WRIST_SPEED = 2.2;
const STEEPEST_LOOK = 1.3;
/** Radians above the level, on arriving: at a scene's table, and elsewhere at whoever stands there. */
const FIRST_LOOK = { scene: -0.38, stage: -0.12, room: -0.12 };
/** Metres from the eye to a prop's origin, beyond which it may be taken from a distance. */
const FAR = REACH - 0.1;
/** Metres from the eye at which a hand waits without stretching its arm: before a mirror, or an avatar's in the open. */
const ARM = 0.55;

/** Radians that the cursor may stray from there. */
const CYCLE_SLACK = 0.03;

/** The vertical field of view in degrees. A narrow window gets a taller one, to keep the table in sight. */
export function fieldOfView(aspect: number): number {
  return Math.min(MathUtils.radToDeg(2 * Math.atan(Math.max(0.53, 0.85 / aspect))), 100);
}

export class Desktop {
  /** The cursor is on a character's shell, which a hand there would hide. */
  overShell = false;
  /** A character's shell is shown, which the cursor has to be able to point at. */
  studying = false;
  /** The chat page has taken the view's place, so the hands and keys rest. */
  chatting = false;
  private wantsPortrait = true;
  private kind: Place['kind'] = 'scene';
  private readonly stance = new Stance();
  private readonly eye = this.stance.eye;
  private readonly gaze = new Euler(FIRST_LOOK.scene, 0, 0, 'YXZ');
  /** The cursor's direction from the eye, in the head's frame. Until it first moves, both hands rest. */
  private cursor: Vector3 | undefined;
  private side: Side = 'right';
  private solids = new Solids([], 0);
  private figures = new Figures();
  /** The solids, and the characters too. */
  private obstacles = this.solids;
  private spot: SkinSpot | undefined;
  private room: Room | undefined;
  private readonly gait = new Gait();
  private pointedAt: Body | undefined;
  private far: Body | undefined;
  /** Where the cursor was when a target was chosen by key. Until it moves away, that wins over what it is on. */
  private cycledAt: Vector3 | undefined;
  private readonly hands: Record<Side, MouseHand> = {
    left: new MouseHand('left', this.eye, this.heading),
    right: new MouseHand('right', this.eye, this.heading),
  };

  /** Without `skins` the hands know nothing of characters. */
  constructor(private readonly skins?: SkinSource) {}

  get head(): Pose {
    return toPose(this.eye, new Quaternion().setFromEuler(this.gaze));
  }

  get input(): Input {
    return {
      head: this.head,
      left: { ...this.hands.left.input, stick: paced(this.gait.stick, this.room?.self) },
      right: this.hands.right.input,
    };
  }

  /** Whether the page shows the stage's portrait, and not what the player sees. The hands rest meanwhile. */
  get portrait(): boolean {
    const staged = this.room?.place.kind === 'stage' && !this.room.self?.embodied && this.sitter !== undefined;
    return staged && (this.chatting || (this.wantsPortrait && !this.studying));
  }

  /** What the active hand would take, for highlighting. */
  get targets(): Partial<Record<Side, string>> {
    return this.hand.idle ? { [this.side]: this.target?.name } : {};
  }

  activity(room: Room): Activity {
    const simulated = room.self?.[this.side];
    return {
      side: this.side,
      pointedAt: this.writing ? undefined : this.target,
      distant: Boolean(simulated?.holding ? simulated.interactor?.holding : this.far),
      placing: simulated?.interactor?.placing ?? false,
      holding: room.find(simulated?.holding),
      carrying: this.hand.carrying,
      dragged: this.hand.dragged && !this.writing?.onFace,
      straining: simulated?.ghost ?? false,
      handling: this.handling,
      writingHint: this.writingHint(room),
      portrait: room.place.kind === 'stage' ? this.portrait : undefined,
    };
  }

  step(room: Room, axes: Axes, seconds: number): void {
    this.hand.turn(axes.pitch * WRIST_SPEED * seconds, axes.roll * WRIST_SPEED * seconds);

    this.room = room;
    if (room.place.kind !== this.kind) {
      this.kind = room.place.kind;
      this.gaze.x = FIRST_LOOK[this.kind];
      this.wantsPortrait = true;
    }
    if (axes.right !== 0 || axes.forward !== 0) this.wantsPortrait = false;
    // Level with their eyes, so that a look at the player is a look into the camera.
    this.stance.stoopTo(this.portrait && this.sitter ? this.sitter.eyes[1] - room.origin[1] : Infinity);
    this.solids = solidsOf(room);
    const skins = this.pointing ? this.skins : undefined;
    this.figures = skins ? Figures.around(room, skins, this.eye, MEETING_RANGE) : new Figures();
    const limbs = this.figures.obstacles;
    this.obstacles = limbs.length > 0 ? solidsOf(room, limbs) : this.solids;
    const hands = Object.values(this.hands);
    const clear = (): boolean => hands.every((hand) => hand.isClear(this.solids));
    const railed = hands.some((hand) => hand.railed);
    if (axes.right !== 0 || axes.forward !== 0) this.stance.leaveSeat();
    if (!railed) this.stance.step(seconds);
    this.gait.step(railed || !this.stance.afoot ? [0, 0] : [axes.right, axes.forward], clear, seconds);
    const around = this.surroundings();
    this.pointedAt = around.hit?.body;
    this.spot = around.spot;
    this.far = around.far && room.find(around.far.name);

    const before = this.hand.position.clone();
    const other = this.hands[this.otherSide];
    const [own, others] = [room.self?.[this.side], room.self?.[this.otherSide]];
    const resting = this.overShell && this.hand.idle && !around.hit?.body;
    this.hand.step(around, this.pointing && !resting, own, seconds);
    other.step(around, false, others, seconds);
    // Two hands on one prop, or on someone's hips, lift together.
    if (loadOf(own) && loadOf(own) === loadOf(others) && this.hand.dragged) {
      other.position.add(this.hand.position).sub(before);
    }
  }

  /** `x` and `y` run from -1 to 1 across the view, rightward and upward. */
  point(x: number, y: number, aspect: number): void {
    const slope = Math.tan(MathUtils.degToRad(fieldOfView(aspect) / 2));
    this.cursor = new Vector3(x * slope * aspect, y * slope, -1).normalize();
    if (this.cycledAt && this.cycledAt.angleTo(this.cursor) > CYCLE_SLACK) this.cycledAt = undefined;
    if (this.hand.quill.down) this.hand.quill.drag(this.writing);
  }

  look(yaw: number, pitch: number): void {
    this.wantsPortrait = false;
    this.gaze.y += yaw;
    for (const side of SIDES) this.hands[side].followHead(this.eye, turnAboutVertical(yaw));
    this.gaze.x = MathUtils.clamp(this.gaze.x + pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
  }

  press(): void {
    if (this.room?.self?.embodied || this.portrait) return;
    const { writing } = this;
    if (writing?.onFace && this.hand.carrying) this.hand.quill.press(writing);
    else if (this.hand.carrying) this.hand.letGo();
    else this.hand.grip(this.surroundings(), this.simulated);
    this.cycledAt = undefined;
  }

  /** With `keep`, the hand goes on carrying what it took. */
  release(keep: boolean): void {
    this.hand.quill.lift();
    if ((keep && !this.hand.leaningOn) || this.writing?.onFace) this.hand.carry();
    else if (!this.hand.carrying) this.hand.letGo();
  }

  push(metres: number): void {
    this.hand.push(metres, this.eye, this.simulated);
  }

  throw(): void {
    const held = this.room?.find(this.simulated?.holding);
    if (held && !railOf(held)) this.hand.orders.give({ do: 'throw' });
  }

  /** Brings what is held at a distance, or the far target, into the hand. */
  pullIn(): void {
    const { hand, simulated } = this;
    if (!simulated) return;
    if (hand.idle && this.far) {
      this.press();
      hand.carry();
    } else if (!simulated.interactor?.holding) {
      return;
    }
    hand.orders.pullIn(simulated.interactor?.holding ? simulated : undefined);
  }

  cycleTarget(): void {
    if (!this.hand.idle || !this.simulated?.interactor?.aimed_at) return;
    this.hand.orders.give({ do: 'cycle_target' });
    this.cycledAt = this.cursor;
  }

  togglePlacement(): void {
    if (this.simulated?.interactor?.holding) this.hand.orders.give({ do: 'toggle_placement' });
  }

  /** To the surface under the cursor. The server refuses a place where nobody can stand. */
  teleport(): void {
    const hit = this.solids.pick(this.surroundings().cursor, TELEPORT_RANGE);
    if (!hit || !this.room || this.room.self?.embodied || this.portrait) return;
    this.stance.leaveSeat();
    this.gait.teleport(positionOf(compose(this.room.origin, scenePose(hit.point.toArray()))).toArray());
  }

  togglePortrait(): void {
    this.wantsPortrait = !this.wantsPortrait;
    if (this.portrait) this.dropAll();
  }

  toggleCrouch(): void {
    this.stance.toggleCrouch();
  }

  toggleSitting(): void {
    this.stance.toggleSitting({ ...this.surroundings(), solids: this.solids });
  }

  takeCommands(seconds: number): PlayerCommand[] {
    return [...this.gait.takeCommands(), ...SIDES.flatMap((side) => this.hands[side].orders.take(seconds))];
  }

  /** The hand that is left keeps what it holds. */
  swapHands(): void {
    this.hand.quill.lift();
    this.hand.carry();
    this.side = this.otherSide;
    this.hand.takeUp(this.surroundings());
  }

  dropAll(): void {
    for (const side of SIDES) this.hands[side].letGo();
  }

  private get sitter(): Character | undefined {
    return [...(this.room?.timeline.newest?.characters.values() ?? [])].at(0);
  }

  /** Embodied or in a portrait, the cursor isn't over what the hands would meet, so they rest. */
  private get pointing(): boolean {
    return this.cursor !== undefined && !this.room?.self?.embodied && !this.portrait && !this.chatting;
  }

  private get hand(): MouseHand {
    return this.hands[this.side];
  }

  private get simulated(): Hand | null | undefined {
    return this.room?.self?.[this.side];
  }

  private get handling(): Handling | undefined {
    const { holding_character: character, holding_bone: part } = this.simulated ?? {};
    if (character && part) return { character, part, action: 'holding' };
    const { leaningOn, idle } = this.hand;
    const spot = idle ? this.spot : leaningOn;
    if (!spot) return undefined;
    const action = leaningOn ? 'pressing' : isHandhold(spot) ? 'may_hold' : 'may_press';
    return { character: spot.character, part: spot.region, action };
  }

  private get writing(): Writing | undefined {
    return this.room && this.pointing ? findWriting(this.room, this.side, this.cursorRay, WRITING_REACH) : undefined;
  }

  private writingHint(room: Room): string {
    const tool = room.find(heldInHand(this.simulated));
    if (!isWritingTool(tool)) return '';
    const verb = tool?.tag === 'pen' ? 'write' : 'erase';
    const { carrying } = this.hand;
    const toLetGo = `${carrying ? 'Click' : 'Release'} to let go.`;
    if (!this.writing?.onFace) return `Point at a whiteboard within reach to ${verb}. ${toLetGo}`;
    return carrying ? `Drag to ${verb}. Click on the tray to put it back.` : `Release, and then drag to ${verb}.`;
  }

  private get cursorRay(): Ray {
    return new Ray(this.eye.clone(), (this.cursor?.clone() ?? new Vector3(0, 0, -1)).applyEuler(this.gaze));
  }

  private get target(): Body | undefined {
    return this.far ?? (isGrabbable(this.pointedAt) || buttonStroke(this.pointedAt) ? this.pointedAt : undefined);
  }

  private get otherSide(): Side {
    return this.side === 'right' ? 'left' : 'right';
  }

  private get heading(): Quaternion {
    return turnAboutVertical(this.gaze.y);
  }

  private surroundings(): Surroundings {
    const { obstacles: solids, cursorRay: cursor, figures, eye, heading, room, writing } = this;
    const solid = this.pointing ? this.solids.pick(cursor, REACH) : undefined;
    const spot = this.overShell ? undefined : figures.pick(cursor, solid?.point.distanceTo(eye) ?? REACH, this.spot);
    const hit = spot ? undefined : solid;
    const far = this.pointing && !this.overShell && !spot && (!hit || this.cycledAt) ? this.farTarget() : undefined;
    const mechanism: Surroundings['mechanism'] = (name) => room && mechanismOf(room, name);
    const [walking, anchored] = [this.gait.underWay, room?.self?.locomotion.anchored];
    const seen = hit?.body ? isMirror(hit.body) : room?.self?.avatar !== undefined;
    const posing = seen && (hit?.point.distanceTo(eye) ?? Infinity) > ARM ? cursor.at(ARM, new Vector3()) : undefined;
    return { solids, figures, eye, heading, cursor, hit, spot, far, mechanism, walking, anchored, posing, writing };
  }

  /** The interactor's target, unless the hand could go and fetch that. */
  private farTarget(): Surroundings['far'] {
    const { room } = this;
    const interactor = this.simulated?.interactor;
    const name = interactor?.aimed_at;
    const pose = name && room?.timeline.newest?.bodies.get(name);
    if (!room || !pose) return undefined;
    const near = distanceBetween(relative(room.origin, pose), this.head) < FAR;
    return near && !this.cycledAt ? undefined : { name, distance: distanceBetween(pose, interactor.aim) };
  }
}

function loadOf(hand: Hand | null | undefined): string | null | undefined {
  return hand?.holding_bone === 'hips' ? `${hand.holding_character}'s hips` : hand?.holding;
}

function isMirror(body: Body): boolean {
  return !body.mass && partsOf(body).some((part) => (part.material ?? body.material) === 'mirror');
}

function turnAboutVertical(angle: number): Quaternion {
  return new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), angle);
}

function mechanismOf(room: Room, name: string | null): Mechanism | undefined {
  const { newest } = room.timeline;
  const body = room.find(name);
  const joint = railOf(body);
  // The lid of a box that can be carried has no fixed path.
  if (!body || !joint || room.find(joint.to)?.mass) return undefined;
  return { joint, pose: relative(room.origin, bodyPose(body, newest)), value: newest?.values.get(body.name) ?? 0 };
}

const lastPlaced = new WeakMap<Body, { pose: Pose; origin: Pose; result: Pose }>();

/** The very same array while neither has moved, so that `Solids` need not work it out again. */
function inTrackingSpace(body: Body, pose: Pose, origin: Pose): Pose {
  const last = lastPlaced.get(body);
  if (last && isSame(last.pose, pose) && isSame(last.origin, origin)) return last.result;
  const result = relative(origin, pose);
  lastPlaced.set(body, { pose, origin, result });
  return result;
}

/** The room's newest state, in the tracking space. */
function solidsOf({ bodies, furnishings, origin, timeline, floor }: Room, more: Figures['obstacles'] = []): Solids {
  const all = [...bodies, ...furnishings.filter((body) => partsOf(body).length > 0)];
  return new Solids(
    more.concat(all.map((body) => [body, inTrackingSpace(body, bodyPose(body, timeline.newest), origin)])),
    floor ? -origin[1] : -Infinity,
  );
}
