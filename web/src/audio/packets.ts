// The socket's binary messages, as docs/protocol.md and docs/frames.md describe them.
export const MICROPHONE_RATE = 16000;
export const VOICE_RATE = 24000;
/** Of the microphone, in each message. */
export const PACKET_SECONDS = 0.02;
/** In each Opus packet of a character's voice. */
export const OPUS_PIECE_SECONDS = 0.04;

const KIND = { microphone: 1, character: 2, computer: 3, person: 6, opus: 7 };
const LATE = 0x80;
const OPUS_PIECE_BYTES = 200;
const FULL_SCALE = 32768;

/** A piece of a sentence. */
export interface VoicePiece {
  /** Null for the computer. */
  character: string | null;
  /** Seconds from when it was sent until it should sound. */
  lead: number;
  samples: Float32Array;
}

export interface OpusPiece extends Omit<VoicePiece, 'samples'> {
  packets: Uint8Array[];
}

/** PACKET_SECONDS of a person's voice. */
export interface PersonPiece {
  player: string;
  /** It counts the silent pieces too, which aren't sent. */
  number: number;
  packet: Uint8Array;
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

/** A microphone's packet is then only for the recogniser, and isn't played to other people. */
export function markLate(packet: ArrayBuffer): ArrayBuffer {
  new Uint8Array(packet)[1] |= LATE;
  return packet;
}

/** Undefined for another kind of message. */
export function unpackOpus(message: ArrayBuffer): OpusPiece | PersonPiece | undefined {
  const bytes = new Uint8Array(message);
  const [kind, nameSize, low, high] = bytes;
  const [opus, word] = [bytes.subarray(4 + nameSize), low + 256 * high];
  if ((kind !== KIND.person && kind !== KIND.opus) || bytes.length < 4 || opus.length === 0) return undefined;
  const name = new TextDecoder().decode(bytes.subarray(4, 4 + nameSize));
  if (kind === KIND.person) return { player: name, number: word, packet: opus };
  const packets = Array.from({ length: opus.length / OPUS_PIECE_BYTES }, (_, i) =>
    opus.subarray(i * OPUS_PIECE_BYTES, (i + 1) * OPUS_PIECE_BYTES),
  );
  return { character: name || null, lead: word / 1000, packets };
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
