// One voice's Opus packets, decoded by the browser through WebCodecs.

export const OPUS_RATE = 48000;

export const canDecodeOpus = (): boolean => typeof AudioDecoder !== 'undefined';

export class OpusStream {
  private decoder: AudioDecoder | undefined;
  /** In microseconds. */
  private timestamp = 0;

  /** It is called later, in the packets' order. */
  constructor(private readonly onSamples: (samples: Float32Array, rate: number) => void) {}

  decode(data: Uint8Array, seconds: number): void {
    // A decoder closes itself after a bad packet, or when the browser takes it back.
    if (this.decoder?.state !== 'configured') {
      this.decoder = new AudioDecoder({ output: (sound) => this.take(sound), error: () => undefined });
      this.decoder.configure({ codec: 'opus', sampleRate: OPUS_RATE, numberOfChannels: 1 });
    }
    this.decoder.decode(new EncodedAudioChunk({ type: 'key', timestamp: this.timestamp, data }));
    this.timestamp += Math.round(1e6 * seconds);
  }

  /** What it hasn't given yet is dropped. */
  close(): void {
    if (this.decoder?.state === 'configured') this.decoder.close();
  }

  private take(sound: AudioData): void {
    const [samples, rate] = [new Float32Array(sound.numberOfFrames), sound.sampleRate];
    sound.copyTo(samples, { planeIndex: 0, format: 'f32-planar' });
    sound.close();
    this.onSamples(samples, rate);
  }
}
