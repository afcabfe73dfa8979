// Plays the voices that the server makes: each character's from their head, and the computer's from nowhere.
import type { Character } from '../net/protocol';
import type { Speaker } from '../sound/speaker';
import { DELAY } from '../state/timeline';
import { OpusStream } from './opus';
import { OPUS_PIECE_SECONDS, type OpusPiece, VOICE_RATE, type VoicePiece } from './packets';
import { Run } from './run';

/** Seconds: until the tick that starts the lips, and the least that leaves time to schedule a piece. */
const TICK = 0.011;
const LEAST_DELAY = 0.03;

export class Playback {
  /** By character; null is the computer. */
  private readonly runs = new Map<string | null, Run>();
  private readonly streams = new Map<string | null, OpusStream>();
  /** Of the piece that is being decoded to begin a run. */
  private readonly leads = new Map<string | null, number>();
  private characters: ReadonlyMap<string, Character> = new Map();

  constructor(private readonly speaker: Speaker) {}

  get sounding(): boolean {
    return [...this.runs.values()].some((run) => run.sounding);
  }

  play({ character, lead, samples }: VoicePiece, rate = VOICE_RATE): void {
    const output = this.speaker.running;
    if (!output) return;
    // What was scheduled on a context that is then suspended would sound late, when it resumes.
    output.context.onstatechange = () => output.context.state !== 'running' && this.hush();
    let run = this.runs.get(character);
    if (!run?.sounding || run.rate !== rate) {
      // The lips are drawn as late as everything else, and the speakers add a delay of their own.
      const delay = Math.max(DELAY + TICK - (output.context.outputLatency || 0), LEAST_DELAY);
      run = new Run(output, rate, Math.max(lead + delay, run?.left ?? 0), character !== null);
      this.runs.set(character, run);
      this.follow(this.characters);
    }
    run.add(samples);
  }

  decode({ character, lead, packets }: OpusPiece): void {
    const play = (samples: Float32Array, rate: number): void => {
      this.play({ character, lead: this.leads.get(character) ?? 0, samples }, rate);
      this.leads.delete(character);
    };
    const stream = this.streams.get(character) ?? new OpusStream(play);
    this.streams.set(character, stream);
    if (!this.runs.get(character)?.sounding && !this.leads.has(character)) this.leads.set(character, lead);
    for (const packet of packets) stream.decode(packet, OPUS_PIECE_SECONDS);
  }

  /** Without an argument, both kinds. */
  hush(voice?: 'character' | 'computer'): void {
    for (const character of [...this.runs.keys(), ...this.streams.keys()]) {
      if (voice && (voice === 'computer') !== (character === null)) continue;
      this.runs.get(character)?.cut();
      this.streams.get(character)?.close();
      for (const each of [this.runs, this.streams, this.leads]) each.delete(character);
    }
  }

  follow(characters: ReadonlyMap<string, Character>): void {
    this.characters = characters;
    for (const [name, run] of this.runs) if (name !== null) run.moveTo(characters.get(name)?.eyes);
  }
}
