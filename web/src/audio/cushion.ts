// A person's voice's jitter buffer: how long its sound waits before it is played. All of it is in seconds.

const [LEAST, MOST] = [0.06, 0.3];
/** Added each time that the sound runs dry in mid-speech, and taken off at each pause. */
const [GROWTH, DECAY] = [0.04, 0.005];
/** Waiting sound beyond the delay, at which quiet packets are left out to catch up; and at which any are. */
const [EASY_EXCESS, MOST_EXCESS] = [0.08, 0.4];

export class Cushion {
  private delay = LEAST;

  /** The delay with which to start, when nothing is playing. `paused` is whether the speaker had stopped. */
  start(paused: boolean): number {
    this.delay = paused ? Math.max(this.delay - DECAY, LEAST) : Math.min(this.delay + GROWTH, MOST);
    return this.delay;
  }

  /** Whether to play a packet after the sound that is `waiting`. */
  admits(waiting: number, quiet: boolean): boolean {
    return waiting < this.delay + (quiet ? EASY_EXCESS : MOST_EXCESS);
  }
}
