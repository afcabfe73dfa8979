// The socket's binary messages, as docs/protocol.md describes them.
export const MICROPHONE_RATE = 16000;
export const VOICE_RATE = 24000;
/** Of the microphone, in each message. */
export const PACKET_SECONDS = 0.02;

const KIND = { microphone: 1, character: 2, computer: 3 };
const FULL_SCALE = 32768;

/** A piece of a sentence. */
export interface VoicePiece {
  /** Null for the computer. */
  character: string | null;
  /** Seconds from when it was sent until it should sound. */
  lead: number;
  samples: Float32Array;
}

/** `reference` is what the page played in the same instants. */
export function packMicrophone(heard: ArrayLike<number>, reference: ArrayLike<number>): ArrayBuffer {
  const view = new DataView(new ArrayBuffer(2 + 4 * heard.length));
  const quantise = (sample: number): number =>
    Math.max(-FULL_SCALE, Math.min(FULL_SCALE - 1, Math.round(sample * FULL_SCALE)));
  view.setUint8(0, KIND.microphone);
  view.setUint8(1, 2);
  for (let i = 0; i < heard.length; i++) {
    view.setInt16(2 + 4 * i, quantise(heard[i]), true);
    view.setInt16(4 + 4 * i, quantise(reference[i]), true);
  }
  return view.buffer;
}

/** Undefined for another kind of message. */
export function unpackVoice(packet: ArrayBuffer): VoicePiece | undefined {
  if (packet.byteLength < 4) return undefined;
  const view = new DataView(packet);
  const [kind, nameSize] = [view.getUint8(0), view.getUint8(1)];
  const start = 4 + nameSize + (nameSize % 2);
  if ((kind !== KIND.character && kind !== KIND.computer) || start >= packet.byteLength) return undefined;

  const samples = new Float32Array(Math.floor((packet.byteLength - start) / 2));
  for (let i = 0; i < samples.length; i++) samples[i] = view.getInt16(start + 2 * i, true) / FULL_SCALE;
  const character = kind === KIND.character ? new TextDecoder().decode(new Uint8Array(packet, 4, nameSize)) : null;
  return { character, lead: view.getUint16(2, true) / 1000, samples };
}
