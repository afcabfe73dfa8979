// Tells when the picture has stopped changing, so that it need not be drawn again.
import { SIDES } from '../net/protocol';
import type { Pose } from '../pose';
import type { Snapshot } from '../state/timeline';

/** In metres, and in a quaternion's components: less than a pixel at arm's length. */
const UNSEEN = 0.0002;
/** Long enough for captions, ghosts and fingers to finish easing. */
const SETTLING_SECONDS = 0.8;

export class Stillness {
  private reference: number[] = [];
  private seconds = 0;

  get still(): boolean {
    return this.seconds > SETTLING_SECONDS;
  }

  /** Says that the picture has changed in a way that `observe` can't see. */
  disturb(): void {
    this.seconds = 0;
  }

  observe(ids: Iterable<number>, snapshot: Snapshot, head: Pose, seconds: number): void {
    const values = [...ids, ...head, ...[...snapshot.bodies.values()].flat()];
    for (const player of snapshot.players.values()) {
      values.push(...player.origin, ...(player.head ?? []), ...(player.joints?.chest ?? []), player.locomotion.fade);
      for (const hand of SIDES.flatMap((side) => player[side] ?? [])) {
        values.push(...hand.pose, ...hand.target, ...hand.joints.flat(), Number(hand.holding !== null));
        values.push(...(hand.arm?.points.flat() ?? []));
      }
    }
    const { reference } = this;
    if (values.length === reference.length && values.every((value, i) => Math.abs(value - reference[i]) < UNSEEN)) {
      this.seconds += seconds;
    } else {
      this.reference = values;
      this.seconds = 0;
    }
  }
}
