// Walking and teleporting for a person at a desk. Each waits a moment for the hands to come away from the props.
import type { HandInput, PlayerCommand } from '../net/protocol';
import type { Triple } from '../pose';

type Stick = HandInput['stick'];

/** Seconds: the longest wait for the hands, and the time that the player takes to come to a stop. */
const PATIENCE = 0.2;
const STOPPING = 0.15;
/** Seconds for which the hands are drawn in before a teleport, so that they don't arrive inside something. */
const GATHERING = 0.15;

export class Gait {
  /** For the left hand. */
  stick: Stick = [0, 0];
  private waited = 0;
  private sinceMoving = Infinity;
  private leaving: { to: Triple; seconds: number } | undefined;

  get underWay(): boolean {
    return this.sinceMoving < STOPPING;
  }

  step([right, forward]: Stick, handsAreClear: () => boolean, seconds: number): void {
    const push = Math.hypot(right, forward);
    if (this.leaving) this.leaving.seconds += seconds;
    this.sinceMoving = push > 0 || this.leaving ? 0 : this.sinceMoving + seconds;
    if (!this.underWay) this.waited = 0;
    else if (this.waited < PATIENCE) this.waited = handsAreClear() ? PATIENCE : this.waited + seconds;
    this.stick = push > 0 && this.waited >= PATIENCE ? [right / push, forward / push] : [0, 0];
  }

  /** `to` is in the world. */
  teleport(to: Triple): void {
    this.leaving = { to, seconds: 0 };
  }

  takeCommands(): PlayerCommand[] {
    const { leaving } = this;
    if (!leaving || leaving.seconds < GATHERING) return [];
    this.leaving = undefined;
    return [{ do: 'teleport', to: leaving.to }];
  }
}
