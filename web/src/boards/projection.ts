// One video as this page plays it: its element, its sound, and whatever goes wrong with those.
import type { Vector3 } from 'three';
import { inRoom, request } from '../net/ask';
import type { Output, Speaker } from '../sound/speaker';
import { make } from '../ui/dom';
import { Follower, type Progress } from './follower';
import type { Cue, Video } from './messages';

const GESTURES = ['pointerup', 'keydown'];
const RETRY_MS = 3000;
/** Metres within which it is as loud as it gets. */
const FULL_VOLUME_WITHIN = 4;
const UNPLAYABLE = 'This browser can’t play this video. MP4 with H.264, or WebM with VP9, plays in most.';
const NO_PICTURE = 'This browser finds no picture that it can show in this video.';

export class Projection {
  readonly element = make('video', { muted: true, playsInline: true, preload: 'auto' });
  progress: Progress = 'waiting';
  private readonly follower = new Follower(this.element, () => this.play());
  private sound: { output: Output; panner: PannerNode } | undefined;
  private failure = '';
  /** The browser has refused to play it, even silently, until the next click or key. */
  private blocked = false;
  private readonly ending = new AbortController();

  constructor(
    readonly video: Video,
    private readonly speaker: Speaker,
  ) {
    const { signal } = this.ending;
    this.element.addEventListener('error', () => void this.diagnose(), { signal });
    for (const type of GESTURES) addEventListener(type, () => this.unblock(), { signal, capture: true });
    this.element.src = inRoom(`videos/${video.id}`);
  }

  /** What the person should be told, if anything. */
  get trouble(): string {
    const { element, failure, blocked, progress } = this;
    if (failure) return failure;
    if (element.readyState > 0 && element.videoWidth === 0) return NO_PICTURE;
    if (blocked) return 'Click to watch.';
    return progress === 'playing' && element.muted ? 'Click for sound.' : '';
  }

  /** An element's sound can't be moved to another output. */
  get outlivedSound(): boolean {
    return this.sound?.output.context.state === 'closed';
  }

  step(cue: Cue, time: number): void {
    const output = this.speaker.running;
    if (output && !this.sound) this.connect(output);
    if (!this.element.error && !this.blocked) this.progress = this.follower.step(cue, time);
  }

  /** `point` is in the world. */
  soundFrom({ x, y, z }: Vector3): void {
    if (!this.sound) return;
    const { positionX, positionY, positionZ } = this.sound.panner;
    [positionX.value, positionY.value, positionZ.value] = [x, y, z];
  }

  dispose(): void {
    this.ending.abort();
    this.sound?.panner.disconnect();
    this.element.remove();
    // Which ends its download.
    this.element.removeAttribute('src');
    this.element.load();
  }

  /** Not before the output runs, since a suspended one would hold the picture up too. */
  private connect(output: Output): void {
    const panner = new PannerNode(output.context, { refDistance: FULL_VOLUME_WITHIN });
    output.context.createMediaElementSource(this.element).connect(panner).connect(output.master);
    this.sound = { output, panner };
    this.element.muted = false;
  }

  private play(): void {
    this.element.play().catch(({ name }: Error) => {
      if (name !== 'NotAllowedError') return;
      this.blocked = this.element.muted;
      this.element.muted = true;
    });
  }

  /** Some browsers allow it only in the gesture's own event. */
  private unblock(): void {
    const held = this.blocked || (this.sound !== undefined && this.element.muted);
    this.blocked = false;
    this.element.muted = !this.sound;
    if (held && !this.element.ended) this.play();
  }

  /** An element gives the same error for a file that it couldn't fetch as for one that it can't decode. */
  private async diagnose(): Promise<void> {
    const { element, ending } = this;
    const fetched = await request(element.src, { method: 'HEAD' }).catch(() => undefined);
    if (fetched && element.error?.code !== MediaError.MEDIA_ERR_NETWORK) {
      this.failure = UNPLAYABLE;
      return;
    }
    this.failure = 'The video can’t be fetched. Trying again…';
    setTimeout(() => {
      this.failure = '';
      if (!ending.signal.aborted) element.load();
    }, RETRY_MS);
  }
}
