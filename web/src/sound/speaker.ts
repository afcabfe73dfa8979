// Plays notes where they happen, through WebAudio.
import { Vector3 } from 'three';
import { type Pose, rotationOf } from '../pose';
import type { Note } from './notes';
import { synthesise, type Timbre } from './timbres';

const MOST_VOICES = 16;
const INAUDIBLE = 0.004;
/** No two blows are quite alike: the share by which pitch varies. */
const DETUNE = 0.06;
/** Seconds. A voice that is cut off at once clicks. */
const FADE = 0.005;

interface Voice {
  source: AudioBufferSourceNode;
  level: GainNode;
  gain: number;
  start: number;
  seconds: number;
}

export interface Output {
  context: AudioContext;
  /** Whatever is played goes in here, and follows the volume. */
  master: GainNode;
  /** All that goes to the speakers. */
  mix: AudioNode;
}

export class Speaker {
  private output: Output | undefined;
  private readonly buffers = new Map<Timbre, AudioBuffer>();
  private readonly voices = new Set<Voice>();
  private gain = 0;

  /** A browser lets sound start only after a gesture. */
  constructor() {
    for (const type of ['pointerdown', 'pointerup', 'keydown']) addEventListener(type, () => this.wake(), true);
  }

  get running(): Output | undefined {
    return this.output?.context.state === 'running' ? this.output : undefined;
  }

  /** From 0 to 1. */
  setVolume(volume: number): void {
    this.gain = volume * volume;
    this.output?.master.gain.setTargetAtTime(this.gain, this.output.context.currentTime, FADE);
  }

  /** `head` is in the world. */
  listenFrom(head: Pose): void {
    const listener = this.output?.context.listener;
    if (!listener) return;
    const rotation = rotationOf(head);
    const [forward, up] = [new Vector3(0, 0, -1), new Vector3(0, 1, 0)].map((axis) => axis.applyQuaternion(rotation));
    // Firefox has only these, and not the parameters that replace them.
    listener.setPosition(head[0], head[1], head[2]);
    listener.setOrientation(...forward.toArray(), ...up.toArray());
  }

  play({ timbre, point, gain, pitch, cutoff }: Note): void {
    // Notes given to a suspended context would all sound together when it resumes.
    if (!this.running || this.gain === 0 || gain < INAUDIBLE) return;
    const { context, master } = this.running;
    if (!this.makeRoom(gain, context.currentTime)) return;

    const buffer = this.bufferOf(timbre, context);
    const playbackRate = pitch * (1 + DETUNE * (Math.random() - 0.5));
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    const filter = new BiquadFilterNode(context, { frequency: Math.min(cutoff, context.sampleRate / 2) });
    const level = new GainNode(context, { gain });
    const [positionX, positionY, positionZ] = point;
    const panner = new PannerNode(context, { panningModel: 'HRTF', positionX, positionY, positionZ });
    source.connect(filter).connect(level).connect(panner).connect(master);

    const voice = { source, level, gain, start: context.currentTime, seconds: buffer.duration / playbackRate };
    this.voices.add(voice);
    source.onended = () => {
      this.voices.delete(voice);
      panner.disconnect();
    };
    source.start();
  }

  /** Starts the output, resumes it, or replaces one that has closed. It may not be running yet. */
  wake(): Output {
    if (this.output?.context.state === 'closed') this.discard();
    if (!this.output) {
      const context = new AudioContext();
      const master = new GainNode(context, { gain: this.gain });
      const mix = master.connect(new DynamicsCompressorNode(context, { threshold: -10, knee: 6 }));
      mix.connect(context.destination);
      this.output = { context, master, mix };
    }
    // Without a sound device this fails, and the page goes on in silence.
    if (!this.running) this.output.context.resume().catch(() => undefined);
    return this.output;
  }

  /** For an output that has stopped working. The next `wake` makes another. */
  discard(): void {
    this.output?.context.close().catch(() => undefined);
    this.output = undefined;
    this.buffers.clear();
    this.voices.clear();
  }

  /** When all voices are taken, the faintest gives way to anything louder. */
  private makeRoom(gain: number, now: number): boolean {
    if (this.voices.size < MOST_VOICES) return true;
    const loudness = (voice: Voice): number => voice.gain * Math.max(1 - (now - voice.start) / voice.seconds, 0) ** 4;
    const faintest = [...this.voices].reduce((least, voice) => (loudness(voice) < loudness(least) ? voice : least));
    if (loudness(faintest) >= gain) return false;
    faintest.level.gain.setTargetAtTime(0, now, FADE);
    faintest.source.stop(now + 4 * FADE);
    return this.voices.delete(faintest);
  }

  private bufferOf(timbre: Timbre, context: AudioContext): AudioBuffer {
    const known = this.buffers.get(timbre);
    if (known) return known;
    const samples = synthesise(timbre, context.sampleRate);
    const buffer = context.createBuffer(1, samples.length, context.sampleRate);
    buffer.getChannelData(0).set(samples);
    this.buffers.set(timbre, buffer);
    return buffer;
  }
}
