// What the room is watching: the server's cue, this page's copy of the video, and the controls that everybody shares.
import { MathUtils } from 'three';
import type { Speaker } from '../sound/speaker';
import { ServerClock } from './clock';
import { positionAt } from './follower';
import type { BoardRequest, Cue, Video } from './messages';
import { Projection } from './projection';

const STEP_MS = 50;
/** Seconds for which it may wait before it says so. */
const PATIENCE = 1;

export class Screening {
  projection: Projection | undefined;
  private cue: Cue = { playing: false, position: 0, time: 0 };
  private clock = new ServerClock();
  private timer = 0;
  private movedAt = 0;

  /** `onStep` is called while there is a video, and once when it has gone. */
  constructor(
    private readonly send: (request: BoardRequest) => void,
    private readonly speaker: Speaker,
    private readonly now: () => number,
    private readonly onStep: () => void,
  ) {}

  /** Infinite until it is known. */
  get duration(): number {
    return this.projection?.element.duration || Infinity;
  }

  get position(): number {
    return Math.min(positionAt(this.cue, this.clock.read(this.now()) ?? this.cue.time), this.duration);
  }

  get ended(): boolean {
    return this.projection?.progress === 'ended';
  }

  get playing(): boolean {
    return this.cue.playing && !this.ended;
  }

  get notice(): string {
    const waiting = this.projection && this.now() - this.movedAt > PATIENCE;
    return this.projection?.trouble || (waiting ? 'Loading…' : '');
  }

  /** The room that a new socket leads to may have another clock. */
  rejoin(): void {
    this.clock = new ServerClock();
  }

  hearTime(sent: number, time: number): void {
    this.clock.hear(sent, time, this.now());
  }

  follow(video: Video | null, cue: Cue): void {
    this.cue = cue;
    if (video?.id !== this.projection?.video.id) this.load(video);
    this.step();
  }

  toggle(): void {
    if (this.ended) this.send({ type: 'screen', do: 'play', position: 0 });
    else this.send({ type: 'screen', do: this.playing ? 'pause' : 'play' });
  }

  seek(position: number): void {
    this.send({ type: 'screen', do: 'seek', position: MathUtils.clamp(position, 0, this.duration) });
  }

  stop(): void {
    this.send({ type: 'screen', do: 'stop' });
  }

  /** On a timer, since a hidden page has no animation frames and can still be heard. */
  private load(video: Video | null): void {
    this.projection?.dispose();
    this.projection = video ? new Projection(video, this.speaker) : undefined;
    this.movedAt = this.now();
    clearInterval(this.timer);
    if (video) this.timer = setInterval(() => this.step(), STEP_MS);
  }

  private step(): void {
    const now = this.now();
    if (this.projection?.outlivedSound) this.load(this.projection.video);
    if (this.projection && this.clock.isDue(now)) this.send({ type: 'clock', sent: now });
    const time = this.clock.read(now);
    if (time !== undefined) this.projection?.step(this.cue, time);
    if (this.projection?.progress !== 'waiting') this.movedAt = now;
    this.onStep();
  }
}

/** Such as "1:05 / 1:30:00". */
export function describeTime({ position, duration }: Screening): string {
  return [position, duration]
    .filter(Number.isFinite)
    .map((seconds) => new Date(1000 * seconds).toISOString().slice(11, 19).replace(/^0(0:0?)?/, ''))
    .join(' / ');
}
