// The last few frames, and the world as it was at any moment between them.
import { MathUtils } from 'three';
import {
  type ArmPoints,
  type Character,
  type Embodied,
  type Expressions,
  type Frame,
  type Hand,
  type Joints,
  type Locomotion,
  type Player,
  SIDES,
  type WornAvatar,
} from '../net/protocol';
import { blend, blendPoint, distanceBetween, type Pose, rotationOf } from '../pose';
import { advance, amend, forEachMoved, type Poses } from './poses';

/** In maps, because a name can be any text, "constructor" included. */
export interface Snapshot {
  time: number;
  bodies: Poses;
  /** Each mechanism's place between its limits, from 0 to 1. */
  values: ReadonlyMap<string, number>;
  socketed: ReadonlySet<string>;
  players: Map<string, Player>;
  characters: Map<string, PlacedCharacter>;
}

export interface PlacedCharacter extends Character {
  /** Counts the times that they were put somewhere, and didn't move there. */
  jumps: number;
}

/** The least seconds that drawing trails the frames' arrival, so that one which comes late is still in time. */
export const DELAY = 0.035;
const LONGEST_DELAY = 0.15;
/** Seconds by which it grows when a frame is too late, and shrinks when one isn't: so about one in a hundred is. */
const DELAY_STEPS = [0.002, -0.00002];
const KEPT_FRAMES = 32;
/** How much of each frame's lateness the clock takes on. */
const CLOCK_GAIN = 0.03;
/** Seconds. A larger difference is a stall, and not jitter. */
const CLOCK_JUMP = 0.25;
/** Metres from the eyes within which a socketed body may be one that the player wears or carries. */
const WORN = 1.5;
/** In m/s and rad/s. Nobody's hips move faster than this, so theirs were put there. */
const FASTEST = 8;
const FASTEST_TURN = 15;
/** Metres between two frames, beyond which embodied eyes were put there. */
const PLACED = 0.2;

export class Timeline {
  private readonly snapshots: Snapshot[] = [];
  /** The world's time less the client's, when a frame arrives. */
  private clockOffset = Infinity;
  private delay = DELAY;
  /** The time that is drawn, less the client's. It follows those two slowly, or jitter would show as a change of speed. */
  private drawnOffset = Infinity;
  private lastArrival = -Infinity;

  get newest(): Snapshot | undefined {
    return this.snapshots.at(-1);
  }

  /** Seconds since a frame came. */
  silence(now: number): number {
    return now - this.lastArrival;
  }

  add(frame: Frame, now: number): void {
    this.followClock(frame.time - now, now);
    this.lastArrival = now;

    this.snapshots.push({
      time: frame.time,
      ...bodiesOf(frame, frame.partial ? this.newest : undefined),
      players: new Map(Object.entries(frame.players)),
      characters: countJumps(frame, this.newest),
    });
    if (this.snapshots.length > KEPT_FRAMES) this.snapshots.shift();
  }

  /** Never guesses past the newest frame: a guess would put props through the table. */
  sample(now: number): Snapshot | undefined {
    const time = now + this.drawnOffset;
    const next = this.snapshots.findIndex((snapshot) => snapshot.time > time);
    if (next <= 0) return this.snapshots.at(next);

    const [from, to] = [skipJumps(this.snapshots[next - 1], this.snapshots[next]), this.snapshots[next]];
    const share = (time - from.time) / (to.time - from.time);
    return {
      ...to,
      time,
      bodies: blendBodies(from.bodies, to.bodies, share),
      players: blendEach(from.players, to.players, share, blendPlayer),
      characters: blendEach(from.characters, to.characters, share, blendCharacter),
    };
  }

  private followClock(offset: number, now: number): void {
    const error = offset - this.clockOffset;
    if (Math.abs(error) > CLOCK_JUMP) {
      [this.clockOffset, this.drawnOffset] = [offset, offset - this.delay];
      return;
    }
    const inTime = now + this.clockOffset - this.delay <= (this.newest?.time ?? Infinity);
    this.delay = MathUtils.clamp(this.delay + DELAY_STEPS[Number(inTime)], DELAY, LONGEST_DELAY);
    this.clockOffset += CLOCK_GAIN * error;
    this.drawnOffset += CLOCK_GAIN * (this.clockOffset - this.delay - this.drawnOffset);
  }
}

/** `last` has the bodies that the frame leaves out. */
function bodiesOf(frame: Frame, last: Snapshot | undefined): Pick<Snapshot, 'bodies' | 'values' | 'socketed'> {
  const [poses, values, socketed] = [new Map<string, Pose>(), new Map(last?.values), new Set(last?.socketed)];
  for (const [name, body] of Object.entries(frame.bodies)) {
    poses.set(name, body.pose);
    if (body.value === undefined) values.delete(name);
    else values.set(name, body.value);
    if (body.socketed) socketed.add(name);
    else socketed.delete(name);
  }
  return { bodies: last ? advance(last.bodies, poses) : poses, values, socketed };
}

function countJumps({ characters = {}, time }: Frame, last: Snapshot | undefined): Map<string, PlacedCharacter> {
  return new Map(
    Object.entries(characters).map(([name, character]) => {
      const before = last?.characters.get(name);
      const [from, to, seconds] = [before?.joints.hips, character.joints.hips, time - (last?.time ?? 0)];
      if (!before || !from || !to) return [name, { ...character, jumps: 0 }];
      const turn = rotationOf(from).normalize().angleTo(rotationOf(to).normalize());
      const jumped = distanceBetween(from, to) > FASTEST * seconds || turn > FASTEST_TURN * seconds;
      return [name, { ...character, jumps: before.jumps + Number(jumped) }];
    }),
  );
}

/** `from`, without the players who teleport or snap round before `to` or what goes with them, so that they don't blend. */
function skipJumps(from: Snapshot, to: Snapshot): Snapshot {
  const jumpers = [...to.players].filter(
    ([name, { locomotion }]) => locomotion.jumps !== from.players.get(name)?.locomotion.jumps,
  );
  if (jumpers.length === 0) return from;

  const [players, bodies] = [new Map(from.players), new Map<string, Pose>()];
  for (const [name, player] of jumpers) {
    players.delete(name);
    const held = SIDES.flatMap((side) => player[side]?.holding ?? []);
    for (const body of [...held, ...to.socketed]) {
      const pose = to.bodies.get(body);
      if (!pose) continue;
      if (held.includes(body) || distanceBetween(pose, player.head ?? player.origin) < WORN) bodies.set(body, pose);
    }
  }
  return { ...from, players, bodies: amend(from.bodies, bodies) };
}

function blendBodies(from: Poses, to: Poses, share: number): Poses {
  const blended = new Map<string, Pose>();
  forEachMoved(from, to, (name, pose) => blended.set(name, blend(from.get(name) ?? pose, pose, share)));
  return amend(to, blended);
}

type Blend<T> = (from: T, to: T, share: number) => T;

function blendEach<T>(from: Map<string, T>, to: Map<string, T>, share: number, mix: Blend<T>): Map<string, T> {
  return new Map(Array.from(to, ([name, value]) => [name, mix(from.get(name) ?? value, value, share)]));
}

function blendPlayer(from: Player, to: Player, share: number): Player {
  return {
    ...to,
    origin: blend(from.origin, to.origin, share),
    joints: to.joints && blendJoints(from.joints ?? to.joints, to.joints, share),
    avatar: to.avatar && blendWorn(from.avatar ?? to.avatar, to.avatar, share),
    embodied: to.embodied && blendEmbodied(from.embodied ?? to.embodied, to.embodied, share),
    locomotion: blendLocomotion(from.locomotion, to.locomotion, share),
    head: to.head && blend(from.head ?? to.head, to.head, share),
    left: to.left && blendHand(from.left ?? to.left, to.left, share),
    right: to.right && blendHand(from.right ?? to.right, to.right, share),
  };
}

function blendCharacter(from: PlacedCharacter, to: PlacedCharacter, share: number): PlacedCharacter {
  if (from.avatar !== to.avatar || from.jumps !== to.jumps) return to;
  return {
    ...to,
    joints: blendJoints(from.joints, to.joints, share),
    expressions: blendExpressions(from.expressions, to.expressions, share),
    eyes: blend(from.eyes, to.eyes, share),
  };
}

function blendWorn(from: WornAvatar, to: WornAvatar, share: number): WornAvatar {
  if (from.asset !== to.asset) return to;
  return {
    ...to,
    scale: MathUtils.lerp(from.scale, to.scale, share),
    joints: blendJoints(from.joints, to.joints, share),
    expressions: blendExpressions(from.expressions, to.expressions, share),
  };
}

function blendEmbodied(from: Embodied, to: Embodied, share: number): Embodied {
  if (from.character !== to.character || distanceBetween(from.eyes, to.eyes) > PLACED) return to;
  const [x, y, z, ...turn] = blend([...from.eyes, ...from.turn], [...to.eyes, ...to.turn], share);
  return { ...to, eyes: [x, y, z], turn };
}

export function blendJoints(from: Joints, to: Joints, share: number): Joints {
  const blended: Record<string, Pose | undefined> = {};
  for (const bone in to) {
    const pose = to[bone];
    blended[bone] = pose && blend(from[bone] ?? pose, pose, share);
  }
  return blended;
}

function blendExpressions(from: Expressions, to: Expressions, share: number): Expressions {
  if (from === to) return to;
  const names = Object.keys({ ...from, ...to });
  return Object.fromEntries(names.map((name) => [name, MathUtils.lerp(from[name] ?? 0, to[name] ?? 0, share)]));
}

function blendHand(from: Hand, to: Hand, share: number): Hand {
  const { arm, interactor, skin } = to;
  return {
    ...to,
    pose: blend(from.pose, to.pose, share),
    target: blend(from.target, to.target, share),
    interactor: interactor && { ...interactor, aim: blend((from.interactor ?? interactor).aim, interactor.aim, share) },
    skin: skin && { ...skin, fingertip: blendPoint((from.skin ?? skin).fingertip, skin.fingertip, share) },
    arm: arm && {
      points: blendArm((from.arm ?? arm).points, arm.points, share),
      ghost: arm.ghost && blendArm(from.arm?.ghost ?? arm.ghost, arm.ghost, share),
    },
  };
}

function blendArm(from: ArmPoints, to: ArmPoints, share: number): ArmPoints {
  return [blendPoint(from[0], to[0], share), blendPoint(from[1], to[1], share), blendPoint(from[2], to[2], share)];
}

function blendLocomotion(from: Locomotion, to: Locomotion, share: number): Locomotion {
  const [before, after] = [from.teleport ?? to.teleport, to.teleport];
  return {
    ...to,
    fade: MathUtils.lerp(from.fade, to.fade, share),
    vignette: MathUtils.lerp(from.vignette, to.vignette, share),
    teleport: before &&
      after && { ...after, arc: after.arc.map((point, i) => blendPoint(before.arc[i] ?? point, point, share)) },
  };
}
