// Tells when the picture has stopped changing, so that it need not be drawn again.
import { type Expressions, type Joints, SIDES } from '../net/protocol';
import type { Pose } from '../pose';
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

  observe(ids: Iterable<number>, snapshot: Snapshot, figures: readonly Figure[], head: Pose, seconds: number): void {
    const values = [...ids, ...head, ...[...snapshot.bodies.values()].flat()];
    for (const player of snapshot.players.values()) {
      values.push(...player.origin, ...(player.head ?? []), ...this.valuesOf(player.joints ?? {}));
      values.push(player.locomotion.fade, player.tracked?.length ?? 0, player.doubtful?.length ?? 0);
      for (const hand of SIDES.flatMap((side) => player[side] ?? [])) {
        values.push(...hand.pose, ...hand.target, ...hand.joints.flat(), Number(hand.holding !== null));
        values.push(...(hand.arm?.points.flat() ?? []));
      }
    }
    const lively = figures.flatMap(({ joints, expressions }) =>
      [joints, expressions].flatMap((all) => this.valuesOf(all)),
    );
    const changes = [this.room.changed(values), this.figures.changed(lively)];
    if (changes.includes(true)) this.seconds = 0;
    // Nobody is left in mid-blink.
    else if (!figures.some(({ expressions: { blink = 0 } }) => blink > 0)) this.seconds += seconds;
  }

  private valuesOf(named: Joints | Expressions): number[] {
    return Object.entries<Pose | number | undefined>(named).flatMap(([name, value]) =>
      this.thrifty && RESTLESS.test(name) ? [] : (value ?? []),
    );
  }
}

class Watch {
  private reference: readonly number[] = [];

  constructor(private readonly tolerance: number) {}

  /** Since the last time that they had. */
  changed(values: readonly number[]): boolean {
    const { reference, tolerance } = this;
    const same = values.length === reference.length && values.every((x, i) => Math.abs(x - reference[i]) < tolerance);
    if (!same) this.reference = values;
    return !same;
  }
}
