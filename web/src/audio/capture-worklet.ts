// On the audio thread: turns the microphone, and what the page plays in the same instants, into packets.
import { MICROPHONE_RATE, packMicrophone, PACKET_SECONDS } from './packets';
import { Resampler } from './resampler';

// TypeScript has no library for this scope.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;

export interface Captured {
  packet: ArrayBuffer;
  /** The microphone's root mean square, from 0 to 1. */
  loudness: number;
}

const PACKET_SAMPLES = MICROPHONE_RATE * PACKET_SECONDS;

class CaptureProcessor extends AudioWorkletProcessor {
  private readonly resamplers = [0, 1].map(() => new Resampler(sampleRate, MICROPHONE_RATE));
  private readonly heard = new Float32Array(PACKET_SAMPLES);
  private readonly played = new Float32Array(PACKET_SAMPLES);
  private count = 0;
  private ended = false;

  constructor() {
    super();
    this.port.onmessage = () => (this.ended = true);
  }

  process(inputs: Float32Array[][], [[silence]]: Float32Array[][]): boolean {
    // An input that nothing is sounding into has no channels.
    const heard = this.resamplers[0].push(inputs[0][0] ?? silence);
    const played = this.resamplers[1].push(inputs[1][0] ?? silence);
    for (let i = 0; i < heard.length; i++) {
      this.heard[this.count] = heard[i];
      this.played[this.count] = played[i];
      if (++this.count === PACKET_SAMPLES) this.post();
    }
    return !this.ended;
  }

  private post(): void {
    const loudness = Math.sqrt(this.heard.reduce((sum, sample) => sum + sample * sample, 0) / PACKET_SAMPLES);
    const captured: Captured = { packet: packMicrophone(this.heard, this.played), loudness };
    this.port.postMessage(captured, [captured.packet]);
    this.count = 0;
  }
}

registerProcessor('capture', CaptureProcessor);
