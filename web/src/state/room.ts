// What the server has said since its welcome. Each connection starts a new one.
import { IDENTITY, type Pose, scenePose } from '../pose';
import type { Body, Entity, Player, Welcome } from '../net/protocol';
import { PLAIN_ENVIRONMENT, PLAIN_PLACE } from '../net/surroundings';
import { furnishingsOf } from './furnishings';
import { type Snapshot, Timeline } from './timeline';

export class Room {
  /** The name of this client's player. */
  readonly player: string;
  hasFloor: boolean;
  /** Replaced whole when one comes or goes. */
  bodies: readonly Body[] = [];
  private readonly byId = new Map<number, Body>();
  private byName = new Map<string | null | undefined, Body>();
  readonly timeline = new Timeline();
  /** Each is replaced whole when it changes. */
  place = PLAIN_PLACE;
  environment = PLAIN_ENVIRONMENT;

  constructor(welcome: Welcome) {
    this.player = welcome.player;
    this.hasFloor = welcome.floor;
    this.change([], welcome.bodies);
  }

  /** This client's player in the newest frame. */
  get self(): Player | undefined {
    return this.timeline.newest?.players.get(this.player);
  }

  /** Whether there is one at y = 0. */
  get floor(): boolean {
    return this.hasFloor || this.place.kind !== 'scene';
  }

  get origin(): Pose {
    return this.self?.origin ?? IDENTITY;
  }

  change(removed: readonly number[], added: readonly Entity[]): void {
    for (const id of removed) this.byId.delete(id);
    for (const { id, body } of added) this.byId.set(id, body);
    this.bodies = [...this.byId.values()];
    this.byName = new Map(this.bodies.map((body) => [body.name, body] as const).reverse());
  }

  /** The walls and furniture of the place's scan. */
  get furnishings(): readonly Body[] {
    return furnishingsOf(this.place.scan);
  }

  find(name: string | null | undefined): Body | undefined {
    return this.byName.get(name) ?? this.furnishings.find((body) => body.name === name);
  }
}

/** Picks out some of a room's bodies, and looks through them again only when one has come or gone. */
export function selection(wanted: (body: Body) => unknown): (bodies: readonly Body[]) => readonly Body[] {
  const known = new WeakMap<readonly Body[], Body[]>();
  return (bodies) => {
    const picked = known.get(bodies) ?? bodies.filter(wanted);
    known.set(bodies, picked);
    return picked;
  };
}

/** Frames leave out static bodies, which stay where they were announced. */
export function bodyPose(body: Body, snapshot: Snapshot | undefined): Pose {
  return snapshot?.bodies.get(body.name) ?? scenePose(body.pose);
}
