// Synthesised speech, as a microphone would give it.
import { execFileSync } from 'node:child_process';
import { importSource } from './source.mjs';

const { Resampler } = await importSource('audio/resampler.ts');

export const RATE = 16000;
const VOICE_RATE = 24000;
const WAV_HEADER = 44;
const AUDIBLE = 300;

export const silence = (seconds) => new Int16Array(Math.round(seconds * RATE));
const bytesOf = (sound) => Buffer.from(sound.buffer, sound.byteOffset, sound.byteLength);
const samplesOf = (bytes) => new Int16Array(new Uint8Array(bytes).buffer);
export const concatenate = (...sounds) => samplesOf(Buffer.concat(sounds.map(bytesOf)));

const clip = (samples) => new Int16Array(samples.map((sample) => Math.max(-32768, Math.min(sample, 32767))));

/** From its first audible sample, by espeak-ng. `speed` is in words a minute. */
export function synthesise(text, { voice = 'en-us+m3', speed = 150, pitch = 50 } = {}) {
  const wav = execFileSync('espeak-ng', ['--stdout', '-v', voice, '-s', speed, '-p', pitch], { input: text });
  const samples = samplesOf(wav.subarray(WAV_HEADER));
  const sound = clip(new Resampler(wav.readUInt32LE(24), RATE).push(new Float32Array(samples)));
  return sound.subarray(sound.findIndex((sample) => Math.abs(sample) > AUDIBLE));
}

/** With enough silence after it to end a message. */
export const utterance = (text, options) => concatenate(silence(0.3), synthesise(text, options), silence(1.7));

export function wavOf(sound) {
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  const size = sound.byteLength;
  const words = { 4: 36 + size, 16: 16, 20: 0x10001, 24: RATE, 28: 2 * RATE, 32: 0x100002, 40: size };
  for (const [at, word] of Object.entries(words)) header.writeUInt32LE(word, Number(at));
  return Buffer.concat([header, bytesOf(sound)]);
}

/** Says it into a client's microphone. Resolves to the `microphone` message that ends it. */
export function sayAloud(client, text, options) {
  const sound = utterance(text, options);
  client.sendSound(sound, silence(sound.length / RATE));
  return client.next('microphone', (message) => 'heard' in message);
}

/**
 * A room with a loudspeaker: the voices that a client gets come back into its microphone, `delay` seconds late.
 * With `tells`, the client sends what it played as the reference.
 */
export class EchoingRoom {
  #played = [];
  #position = 0;
  #read;
  #resampler = new Resampler(VOICE_RATE, RATE);

  constructor(client, { delay = 0.12, gain = 0.6, tells = true } = {}) {
    Object.assign(this, { client, lag: Math.round(delay * RATE), gain, tells });
    this.#read = client.received.length;
  }

  /** Seconds of the voices that have come, and have yet to be played. */
  get waiting() {
    for (const { type, samples } of this.client.received.slice(this.#read)) {
      if (type === 'hush') this.#played.length = this.#position;
      if (type === 'voice') this.#played.push(...this.#resampler.push(Float32Array.from(samples)));
    }
    this.#read = this.client.received.length;
    return (this.#played.length - this.#position) / RATE;
  }

  /** Sends the microphone's next samples, with `own` said in them. */
  pass(own) {
    for (let missing = own.length - Math.round(this.waiting * RATE); missing > 0; missing--) this.#played.push(0);
    const [first, end] = [this.#position, (this.#position += own.length)];
    const heard = Array.from(own, (sample, i) => sample + this.gain * (this.#played[first + i - this.lag] ?? 0));
    this.client.sendSound(clip(heard), ...(this.tells ? [clip(this.#played.slice(first, end))] : []));
  }
}
