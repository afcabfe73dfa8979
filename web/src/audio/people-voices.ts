// Plays the other people's voices, each from their head.
import type { Player } from '../net/protocol';
import type { Pose, Triple } from '../pose';
import type { Speaker } from '../sound/speaker';
import { Cushion } from './cushion';
import { canDecodeOpus, OpusStream } from './opus';
import { PACKET_SECONDS, type PersonPiece } from './packets';
import { Run } from './run';

/** Decibels below full scale at which a meter is empty, and the share of it that is left after each packet. */
const METER_RANGE = 55;
const METER_DECAY = 0.9;
/** On the meter. Less is a breath, or the room's noise. */
export const SPEAKING_LEVEL = 0.25;
/** Without a packet for this long, they have stopped. */
const SILENT_MS = 400;

/** From 0 to 1, after a packet whose root mean square is `loudness`. */
export function meterLevel(last: number, loudness: number): number {
  return Math.max(1 + (20 * Math.log10(loudness)) / METER_RANGE, METER_DECAY * last);
}

class Talker {
  head: Pose | Triple | undefined;
  private readonly stream = new OpusStream((samples, rate) => this.play(samples, rate));
  private readonly cushion = new Cushion();
  private run: Run | undefined;
  private number = NaN;
  private paused = true;
  private meter = 0;
  private heardAt = -Infinity;

  constructor(private readonly speaker: Speaker) {}

  get level(): number {
    return performance.now() - this.heardAt < SILENT_MS ? this.meter : 0;
  }

  hear({ number, packet }: PersonPiece): void {
    this.paused ||= number !== (this.number + 1) % 65536;
    this.number = number;
    this.heardAt = performance.now();
    if (canDecodeOpus()) this.stream.decode(packet, PACKET_SECONDS);
    else this.meter = 2 * SPEAKING_LEVEL;
  }

  follow(head: Pose | Triple): void {
    this.head = head;
    this.run?.moveTo(head);
  }

  end(): void {
    this.stream.close();
    this.run?.cut();
  }

  private play(samples: Float32Array, rate: number): void {
    const loudness = Math.sqrt(samples.reduce((sum, sample) => sum + sample * sample, 0) / samples.length);
    this.meter = meterLevel(this.meter, loudness);
    const output = this.speaker.running;
    if (!output) return;
    if (!this.run?.sounding) {
      this.run = new Run(output, rate, this.cushion.start(this.paused), true);
      this.run.moveTo(this.head);
    }
    this.paused = false;
    if (this.cushion.admits(this.run.left, meterLevel(0, loudness) < SPEAKING_LEVEL)) this.run.add(samples);
  }
}

export class PeopleVoices {
  private readonly talkers = new Map<string, Talker>();
  private players: ReadonlyMap<string, Player> = new Map();

  constructor(private readonly speaker: Speaker) {}

  get speaking(): string[] {
    return [...this.talkers.keys()].filter((name) => this.levelOf(name) > SPEAKING_LEVEL);
  }

  levelOf(player: string): number {
    return this.talkers.get(player)?.level ?? 0;
  }

  hear(piece: PersonPiece): void {
    const talker = this.talkers.get(piece.player) ?? new Talker(this.speaker);
    this.talkers.set(piece.player, talker);
    if (!talker.head) this.follow(this.players);
    talker.hear(piece);
  }

  /** Somebody whose head isn't tracked speaks from where it last was, or else from over their origin. */
  follow(players: ReadonlyMap<string, Player>): void {
    this.players = players;
    for (const [name, talker] of this.talkers) {
      const player = players.get(name);
      if (player) talker.follow(player.embodied?.eyes ?? player.head ?? talker.head ?? standingOn(player.origin));
    }
  }

  /** Stops and forgets everybody else. */
  keep(present: (player: string) => boolean): void {
    for (const [name, talker] of this.talkers) {
      if (present(name)) continue;
      talker.end();
      this.talkers.delete(name);
    }
  }
}

const standingOn = ([x, y, z]: Pose): Triple => [x, y + 1.6, z];
