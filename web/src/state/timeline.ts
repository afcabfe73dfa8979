// The last few frames, and the world as it was at any moment between them.
import type { Frame, Hand, Player } from '../net/protocol';
import { blend, type Pose } from '../pose';

/** In maps, because a name can be any text, "constructor" included. */
export interface Snapshot {
  time: number;
  bodies: Map<string, Pose>;
  /** Each mechanism's place between its limits, from 0 to 1. */
  values: Map<string, number>;
  socketed: Set<string>;
  players: Map<string, Player>;
}

/** Seconds that drawing trails the frames' arrival, so that one which comes late is still in time. */
export const DELAY = 0.035;
const KEPT_FRAMES = 32;
/** How much of each frame's lateness the clock takes on. */
const CLOCK_GAIN = 0.03;
/** Seconds. A larger difference is a stall, and not jitter. */
const CLOCK_JUMP = 0.25;

export class Timeline {
  private readonly snapshots: Snapshot[] = [];
  /** The world's time less the client's, when a frame arrives. */
  private clockOffset = Infinity;
  private lastArrival = -Infinity;

  get newest(): Snapshot | undefined {
    return this.snapshots.at(-1);
  }

  /** Seconds since a frame came. */
  silence(now: number): number {
    return now - this.lastArrival;
  }

  add(frame: Frame, now: number): void {
    const offset = frame.time - now;
    const error = offset - this.clockOffset;
    this.clockOffset = Math.abs(error) > CLOCK_JUMP ? offset : this.clockOffset + CLOCK_GAIN * error;
    this.lastArrival = now;

    const bodies = Object.entries(frame.bodies);
    this.snapshots.push({
      time: frame.time,
      bodies: new Map(bodies.map(([name, body]) => [name, body.pose])),
      values: new Map(bodies.flatMap(([name, { value }]) => (value === undefined ? [] : [[name, value]]))),
      socketed: new Set(bodies.filter(([, body]) => body.socketed).map(([name]) => name)),
      players: new Map(Object.entries(frame.players)),
    });
    if (this.snapshots.length > KEPT_FRAMES) this.snapshots.shift();
  }

  /** Never guesses past the newest frame: a guess would put props through the table. */
  sample(now: number): Snapshot | undefined {
    const time = now + this.clockOffset - DELAY;
    const next = this.snapshots.findIndex((snapshot) => snapshot.time > time);
    if (next <= 0) return this.snapshots.at(next);

    const [from, to] = [this.snapshots[next - 1], this.snapshots[next]];
    const share = (time - from.time) / (to.time - from.time);
    return {
      ...to,
      time,
      bodies: blendEach(from.bodies, to.bodies, share, blend),
      players: blendEach(from.players, to.players, share, blendPlayer),
    };
  }
}

type Blend<T> = (from: T, to: T, share: number) => T;

function blendEach<T>(from: Map<string, T>, to: Map<string, T>, share: number, mix: Blend<T>): Map<string, T> {
  return new Map(Array.from(to, ([name, value]) => [name, mix(from.get(name) ?? value, value, share)]));
}

function blendPlayer(from: Player, to: Player, share: number): Player {
  return {
    origin: blend(from.origin, to.origin, share),
    head: to.head && blend(from.head ?? to.head, to.head, share),
    left: to.left && blendHand(from.left ?? to.left, to.left, share),
    right: to.right && blendHand(from.right ?? to.right, to.right, share),
  };
}

function blendHand(from: Hand, to: Hand, share: number): Hand {
  return { ...to, pose: blend(from.pose, to.pose, share), target: blend(from.target, to.target, share) };
}
