// Tells when the picture has stopped changing, so that it need not be drawn again.
import { type Expressions, type Joints, SIDES } from '../net/protocol';
import type { Pose } from '../pose';
import { forEachMoved, type Poses } from '../state/poses';
import type { Snapshot } from '../state/timeline';

/** In metres, and in a quaternion's components: less than a pixel at arm's length. */
const UNSEEN = 0.0002;
/** Likewise: more than a breath. */
const SLIGHT = 0.03;
/** Long enough for captions, ghosts and fingers to finish easing. */
const SETTLING_SECONDS = 0.8;
/** The joints and expressions that never rest. */
const RESTLESS = /Eye$|^blink$|^look/;

/** An avatar that is in sight. */
export interface Figure {
  joints: Joints;
  expressions: Expressions;
}

export class Stillness {
  private readonly room = new Watch(UNSEEN);
  private readonly figures: Watch;
  private seconds = 0;
  /** As they were when they had last moved. */
  private bodies: Poses = new Map();

  /** When `thrifty`, breaths, blinks and glances alone aren't worth a picture. */
  constructor(private readonly thrifty: boolean) {
    this.figures = new Watch(thrifty ? SLIGHT : UNSEEN);
  }

  get still(): boolean {
    return this.seconds > SETTLING_SECONDS;
  }

  /** Says that the picture has changed in a way that `observe` can't see. */
  disturb(): void {
    this.seconds = 0;
  }

  observe(ids: readonly number[], snapshot: Snapshot, figures: readonly Figure[], head: Pose, seconds: number): void {
    const { room } = this;
    room.add(ids).add(head);
    for (const player of snapshot.players.values()) {
      this.addNamed(room, player.joints ?? {});
      room.add(player.origin).add(player.head ?? []);
      room.add([player.locomotion.fade, player.tracked?.length ?? 0, player.doubtful?.length ?? 0]);
      for (const hand of SIDES.flatMap((side) => player[side] ?? [])) {
        room.add([Number(hand.holding !== null)]);
        for (const values of [hand.pose, hand.target, ...hand.joints, ...(hand.arm?.points ?? [])]) room.add(values);
      }
    }
    for (const { joints, expressions } of figures) {
      this.addNamed(this.figures, joints);
      this.addNamed(this.figures, expressions);
    }
    const changes = [room.changed(), this.figures.changed(), this.moved(snapshot.bodies)];
    if (changes.includes(true)) this.seconds = 0;
    // Nobody is left in mid-blink.
    else if (!figures.some(({ expressions: { blink = 0 } }) => blink > 0)) this.seconds += seconds;
  }

  private addNamed(watch: Watch, named: Joints | Expressions): void {
    for (const name in named) {
      const value = named[name];
      if (value === undefined || (this.thrifty && RESTLESS.test(name))) continue;
      watch.add(typeof value === 'number' ? [value] : value);
    }
  }

  private moved(bodies: Poses): boolean {
    let moved = false;
    forEachMoved(this.bodies, bodies, (name, pose) => {
      const before = this.bodies.get(name);
      moved ||= !before?.every((value, i) => Math.abs(value - pose[i]) < UNSEEN);
    });
    if (moved) this.bodies = bodies;
    return moved;
  }
}

class Watch {
  private reference: number[] = [];
  private values: number[] = [];
  private count = 0;

  constructor(private readonly tolerance: number) {}

  add(values: readonly number[]): this {
    for (let i = 0; i < values.length; i++) this.values[this.count++] = values[i];
    return this;
  }

  /** Whether those added since the last call differ from when they had last changed. */
  changed(): boolean {
    const { values, reference, tolerance } = this;
    values.length = this.count;
    this.count = 0;
    let same = values.length === reference.length;
    for (let i = 0; same && i < values.length; i++) same = Math.abs(values[i] - reference[i]) < tolerance;
    if (!same) [this.reference, this.values] = [values, reference];
    return !same;
  }
}
