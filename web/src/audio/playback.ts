// Plays the voices that the server sends: each character's from their head, and the computer's from nowhere.
import type { Character } from '../net/protocol';
import type { Output, Speaker } from '../sound/speaker';
import { DELAY } from '../state/timeline';
import { VOICE_RATE, type VoicePiece } from './packets';
import { Resampler } from './resampler';

/** Seconds: until the tick that starts the lips, and the least that leaves time to schedule a piece. */
const TICK = 0.011;
const LEAST_DELAY = 0.03;
/** Seconds. A voice that is cut off at once clicks. */
const FADE = 0.004;
/** Speech stays clear across a room. */
const CARRY = { panningModel: 'HRTF', refDistance: 1.5, rolloffFactor: 0.5 } as const;

/** Pieces that follow one another with no gap. They are resampled here as one: a browser would click at each join. */
class Run {
  private readonly resampler: Resampler;
  private readonly level: GainNode;
  readonly panner: PannerNode | undefined;
  private readonly sources = new Set<AudioBufferSourceNode>();
  /** In the context's samples. */
  private end: number;

  constructor(
    private readonly output: Output,
    { character, lead }: VoicePiece,
  ) {
    const { context, master } = output;
    this.resampler = new Resampler(VOICE_RATE, context.sampleRate);
    this.level = new GainNode(context);
    this.panner = character === null ? undefined : new PannerNode(context, CARRY);
    (this.panner ? this.level.connect(this.panner) : this.level).connect(master);
    // The lips are drawn as late as everything else, and the speakers add a delay of their own.
    const delay = Math.max(DELAY + TICK - (context.outputLatency || 0), LEAST_DELAY);
    this.end = Math.round((context.currentTime + lead + delay) * context.sampleRate);
  }

  get sounding(): boolean {
    const { context } = this.output;
    return context.state === 'running' && this.end > context.currentTime * context.sampleRate;
  }

  add(piece: VoicePiece): void {
    const { context } = this.output;
    const samples = this.resampler.push(piece.samples);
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

  /** Nothing needs disconnecting: nodes that no source plays into are collected. */
  cut(): void {
    const now = this.output.context.currentTime;
    this.level.gain.setTargetAtTime(0, now, FADE);
    for (const source of this.sources) source.stop(now + 5 * FADE);
  }
}

export class Playback {
  /** By character; null is the computer. */
  private readonly runs = new Map<string | null, Run>();
  private characters: ReadonlyMap<string, Character> = new Map();

  constructor(private readonly speaker: Speaker) {}

  get sounding(): boolean {
    return [...this.runs.values()].some((run) => run.sounding);
  }

  play(piece: VoicePiece): void {
    const output = this.speaker.running;
    if (!output) return;
    // What was scheduled on a context that is then suspended would sound late, when it resumes.
    output.context.onstatechange = () => output.context.state !== 'running' && this.hush();
    let run = this.runs.get(piece.character);
    if (!run?.sounding) this.runs.set(piece.character, (run = new Run(output, piece)));
    run.add(piece);
    this.follow(this.characters);
  }

  /** Without an argument, both kinds. */
  hush(voice?: 'character' | 'computer'): void {
    for (const [character, run] of this.runs) {
      if (voice && (voice === 'computer') !== (character === null)) continue;
      run.cut();
      this.runs.delete(character);
    }
  }

  follow(characters: ReadonlyMap<string, Character>): void {
    this.characters = characters;
    for (const [name, { panner }] of this.runs) {
      const eyes = name !== null && characters.get(name)?.eyes;
      if (eyes && panner) [panner.positionX.value, panner.positionY.value, panner.positionZ.value] = eyes;
    }
  }
}
