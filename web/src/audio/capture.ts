// One spell of listening, from asking for the microphone to releasing it. A timer mends whatever breaks meanwhile,
// because inside a headset nobody can click, and the page's animation frames may have stopped.
import type { Speaker } from '../sound/speaker';
import type { Captured } from './capture-worklet';
import { Grant } from './grant';
import { Tap } from './tap';

export interface CaptureHost {
  onCaptured(captured: Captured): void;
  /** Something broke, and is being mended. */
  onFault(why: string): void;
  /** Only the user can mend it. The capture has ended. */
  onFailure(why: string): void;
}

const CHECK_MS = 250;
/** Checks without a packet before the nodes are made afresh. Counted in calls, so that the page's stalls aren't. */
const PATIENCE = 8;

export class Capture {
  private grant: Grant | undefined;
  private tap: Tap | undefined;
  private timer: ReturnType<typeof setInterval> | undefined;
  private ended = false;
  /** A change to the grant or the tap is under way. */
  private awaited: Promise<unknown> | undefined;
  private quietChecks = 0;
  private stalls = 0;
  /** What is wrong now, or empty. */
  fault = '';
  /** Whether any packet has come yet. */
  started = false;

  constructor(
    private readonly speaker: Speaker,
    private readonly host: CaptureHost,
  ) {
    speaker.wake();
    Grant.ask().then(
      (grant) => {
        if (this.ended) return grant.release();
        this.grant = grant;
        this.timer = setInterval(() => this.check(), CHECK_MS);
        this.check();
      },
      (error: Error) => this.fail(error.message),
    );
  }

  get granted(): boolean {
    return this.grant !== undefined;
  }

  /** By the system, or a switch on the device. */
  get muted(): boolean {
    return this.tap?.track.muted ?? false;
  }

  end(): void {
    this.ended = true;
    clearInterval(this.timer);
    this.dropTap();
    this.grant?.release();
  }

  private check(): void {
    const track = this.grant?.track;
    if (!track) return this.replaceDevice();
    if (++this.quietChecks > PATIENCE) this.endStall();

    if (this.tap && this.tap.output.context.state !== 'running' && this.started)
      this.noteFault(`The page’s audio was ${this.tap.output.context.state}.`);
    const output = this.speaker.wake();
    if (this.tap && this.tap.track !== track) this.noteFault('The microphone’s track ended.');
    if (this.tap?.output !== output || this.tap.track !== track) this.dropTap();
    if (this.tap || this.awaited) return;

    const opening = Tap.open(output, track, (captured) => this.receive(captured));
    this.await(opening, (tap) => (this.tap = tap), (tap) => tap.close(), 'Listening can’t start');
  }

  /** New nodes first. If they stall too, the fault is the context's. */
  private endStall(): void {
    this.noteFault('No sound came from the microphone.');
    this.dropTap();
    this.awaited = undefined;
    this.quietChecks = 0;
    if (++this.stalls % 2 === 0) this.speaker.discard();
  }

  /** Another device, or the same one plugged in again, if the browser will give it with no prompt. */
  private replaceDevice(): void {
    this.noteFault('The microphone was disconnected.');
    this.dropTap();
    if (this.awaited || this.quietChecks++ % PATIENCE !== 0) return;
    const asking = Grant.isStanding().then((standing) => (standing ? Grant.ask() : undefined));
    const take = (grant: Grant | undefined): void => {
      if (!grant) return this.fail('The microphone was disconnected or blocked. Turn it on again.');
      this.grant = grant;
      this.quietChecks = 0;
    };
    this.await(asking, take, (grant) => grant?.release(), 'Waiting for a microphone');
  }

  /** What comes after the end, or after it was given up on, is thrown away. */
  private await<T>(work: Promise<T>, take: (made: T) => void, discard: (made: T) => void, doing: string): void {
    const isWanted = (): boolean => !this.ended && this.awaited === work;
    this.awaited = work;
    void work
      .then((made) => (isWanted() ? take : discard)(made))
      .catch((error: Error) => isWanted() && this.noteFault(`${doing}: ${error.message}`))
      .finally(() => isWanted() && (this.awaited = undefined));
  }

  private receive(captured: Captured): void {
    this.started = true;
    this.quietChecks = this.stalls = 0;
    this.fault = '';
    this.host.onCaptured(captured);
  }

  private dropTap(): void {
    this.tap?.close();
    this.tap = undefined;
  }

  /** Only the first of a spell of trouble: the rest follow from it. */
  private noteFault(why: string): void {
    if (this.fault) return;
    this.fault = why;
    this.host.onFault(why);
  }

  private fail(why: string): void {
    if (this.ended) return;
    this.end();
    this.host.onFailure(why);
  }
}
