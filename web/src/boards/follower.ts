// Keeps a video where the room's cue says that it should be. All times are in seconds.
import type { Cue } from './messages';

/** What it needs of a video element. */
export interface Media {
  currentTime: number;
  playbackRate: number;
  readonly duration: number;
  readonly readyState: number;
  readonly paused: boolean;
  readonly seeking: boolean;
  readonly ended: boolean;
  pause(): void;
}

export type Progress = 'waiting' | 'playing' | 'paused' | 'ended';

const HAVE_METADATA = 1;
const HAVE_FUTURE_DATA = 3;

/** Drifts: at which a nudge ends, at which one begins, which takes a strong one, and which takes a seek. */
const IN_STEP = 0.008;
const ADRIFT = 0.025;
const FAR_ADRIFT = 0.06;
const LOST = 0.4;
/** Shares of the usual rate. There are only two, since each change can be heard. */
const NUDGE = 0.03;
const STRONG_NUDGE = 0.1;
/** The furthest ahead that a seek aims, to allow for how long it takes. */
const LONGEST_LEAD = 8;

/** `time` is on the server's clock. */
export function positionAt({ playing, position, time: since }: Cue, time: number): number {
  return position + (playing ? Math.max(time - since, 0) : 0);
}

export class Follower {
  private cue: Cue | undefined;
  /** When the seek that is under way began, and how long the last one took. */
  private soughtAt: number | undefined;
  private lead = 0;
  /** The position at which it was last stopped, which it may not be able to reach exactly. */
  private parkedAt: number | undefined;

  constructor(
    private readonly media: Media,
    private readonly play: () => void,
  ) {}

  /** Call it several times a second, with the server's time. */
  step(cue: Cue, time: number): Progress {
    const { media } = this;
    if (media.readyState < HAVE_METADATA) return 'waiting';
    const fresh = cue !== this.cue;
    this.cue = cue;
    const wanted = positionAt(cue, time);
    // To play a video that has ended would start it again.
    const ended = wanted >= media.duration - (media.ended ? LOST : 0);
    if (cue.playing && !ended) return this.chase(wanted, time, fresh);
    this.park(ended ? media.duration : wanted);
    return ended ? 'ended' : 'paused';
  }

  private park(position: number): void {
    const { media } = this;
    media.pause();
    if (position !== this.parkedAt && Math.abs(media.currentTime - position) > IN_STEP) media.currentTime = position;
    this.parkedAt = position;
    this.soughtAt = undefined;
  }

  private chase(wanted: number, time: number, fresh: boolean): Progress {
    const { media } = this;
    this.parkedAt = undefined;
    const stalled = media.seeking || (media.readyState < HAVE_FUTURE_DATA && !media.ended);
    // Another seek would throw away what is on its way.
    if (stalled && !fresh) return 'waiting';
    if (this.soughtAt !== undefined && !fresh) this.lead = Math.min(time - this.soughtAt, LONGEST_LEAD);
    this.soughtAt = undefined;

    const behind = wanted - media.currentTime;
    if (behind > LOST || behind < -(fresh || media.ended ? LOST : LONGEST_LEAD)) {
      media.pause();
      media.currentTime = Math.min(wanted + (fresh ? 0 : this.lead), media.duration);
      this.soughtAt = time;
      return 'waiting';
    }
    if (behind < -(media.paused ? FAR_ADRIFT : LOST)) {
      media.pause();
      return 'waiting';
    }
    this.nudge(behind);
    if (media.paused) this.play();
    return stalled ? 'waiting' : 'playing';
  }

  private nudge(behind: number): void {
    const { media } = this;
    const drift = Math.abs(behind);
    const closing = Math.sign(media.playbackRate - 1) === Math.sign(behind);
    const share = drift > FAR_ADRIFT ? STRONG_NUDGE : drift > (closing ? IN_STEP : ADRIFT) ? NUDGE : 0;
    const rate = 1 + Math.sign(behind) * share;
    if (rate !== media.playbackRate) media.playbackRate = rate;
  }
}
