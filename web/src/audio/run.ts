// Pieces of a voice that follow one another with no gap. They are resampled here as one: a browser would click at each join.
import type { Pose, Triple } from '../pose';
import type { Output } from '../sound/speaker';
import { Resampler } from './resampler';

/** Seconds. A voice that is cut off at once clicks. */
const FADE = 0.004;
/** Speech stays clear across a room. */
const CARRY = { panningModel: 'HRTF', refDistance: 1.5, rolloffFactor: 0.5 } as const;

export class Run {
  private readonly resampler: Resampler | undefined;
  private readonly level: GainNode;
  private readonly panner: PannerNode | undefined;
  private readonly sources = new Set<AudioBufferSourceNode>();
  /** In the context's samples. */
  private end: number;

  /** It starts in `delay` seconds. */
  constructor(
    private readonly output: Output,
    readonly rate: number,
    delay: number,
    placed: boolean,
  ) {
    const { context, master } = output;
    this.resampler = rate === context.sampleRate ? undefined : new Resampler(rate, context.sampleRate);
    this.level = new GainNode(context);
    this.panner = placed ? new PannerNode(context, CARRY) : undefined;
    (this.panner ? this.level.connect(this.panner) : this.level).connect(master);
    this.end = Math.round((context.currentTime + delay) * context.sampleRate);
  }

  /** Seconds until it runs dry, and negative after that. */
  get left(): number {
    const { context } = this.output;
    return context.state === 'running' ? this.end / context.sampleRate - context.currentTime : -Infinity;
  }

  get sounding(): boolean {
    return this.left > 0;
  }

  add(piece: Float32Array): void {
    const { context } = this.output;
    const samples = this.resampler?.push(piece) ?? piece;
    if (samples.length === 0) return;
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(samples);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(this.level);
    source.onended = () => this.sources.delete(source);
    source.start(this.end / context.sampleRate);
    this.sources.add(source);
    this.end += samples.length;
  }

  moveTo(head: Pose | Triple | undefined): void {
    const { panner } = this;
    if (head && panner) [panner.positionX.value, panner.positionY.value, panner.positionZ.value] = head;
  }

  /** Nothing needs disconnecting: nodes that no source plays into are collected. */
  cut(): void {
    const now = this.output.context.currentTime;
    this.level.gain.setTargetAtTime(0, now, FADE);
    for (const source of this.sources) source.stop(now + 5 * FADE);
  }
}
