// The page's microphone, and the voices that it plays. docs/microphone.md describes both.
//
//   const voice = new Voice(connection, speaker);
//   voice.receive(message);            // every message from the server
//   voice.update(characters, players); // before each picture
//   voice.setMode('talk');             // then show `voice.state` and `voice.level`
import type { Connection } from '../net/connection';
import type { Character, MicrophoneMode, Player, ServerMessage } from '../net/protocol';
import type { Speaker } from '../sound/speaker';
import { Backlog } from './backlog';
import { Capture } from './capture';
import type { Captured } from './capture-worklet';
import { canDecodeOpus } from './opus';
import { markLate, unpackOpus, unpackVoice } from './packets';
import { meterLevel, PeopleVoices, SPEAKING_LEVEL } from './people-voices';
import { Playback } from './playback';

export interface VoiceState {
  /** `hearing` is while speech is under way. After `failed`, `mode` may still be on: the next words are tried. */
  phase: 'off' | 'asking' | 'listening' | 'hearing' | 'repairing' | 'failed';
  /** A sentence or two for the user. */
  text: string;
}

/** The last socket's last `settled`. */
interface Rejoined {
  type: 'rejoined';
  settled: number;
}

export class Voice {
  /** The players whose microphones listen passively, this one included. */
  passive: readonly string[] = [];
  /** Whether anybody else is in the room. */
  company = false;
  /** The last words that the server made out from this microphone. */
  heard = '';
  /** Of the microphone, from 0 to 1, for a meter. */
  level = 0;

  private readonly playback: Playback;
  private readonly people: PeopleVoices;
  private readonly backlog = new Backlog();
  private capture: Capture | undefined;
  private wanted: MicrophoneMode = 'off';
  private answers = true;
  private character: string | undefined;
  private hearing = false;
  private player = '';
  /** By the host. */
  private muted = false;
  private failure = '';
  /** A failure that came while there was no socket to tell the server by. */
  private untold: string | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly speaker: Speaker,
  ) {
    this.playback = new Playback(speaker);
    this.people = new PeopleVoices(speaker);
    connection.onBinary = (packet) => {
      const piece = unpackVoice(packet) ?? unpackOpus(packet);
      if (!piece) return;
      if ('samples' in piece) this.playback.play(piece);
      else if ('packets' in piece) this.playback.decode(piece);
      else this.people.hear(piece);
    };
    connection.onLost = () => {
      this.playback.hush();
      this.people.keep(() => false);
      this.hearing = false;
      this.passive = [];
      if (this.capture) this.untold ??= 'The socket closed while listening.';
    };
  }

  /** It goes back to `off` by itself if the microphone can't be had. */
  get mode(): MicrophoneMode {
    return this.wanted;
  }

  get state(): VoiceState {
    const { capture } = this;
    if (this.failure) return { phase: 'failed', text: this.failure };
    if (!capture) return { phase: 'off', text: 'The microphone is off.' };
    if (!capture.granted) return { phase: 'asking', text: 'Allow the microphone when the browser asks.' };
    if (capture.fault) return { phase: 'repairing', text: `${capture.fault} Trying again…` };
    if (!capture.started) return { phase: 'asking', text: 'Starting the microphone…' };
    if (this.connection.link !== 'connected') return { phase: 'repairing', text: 'Reconnecting. Your words are kept.' };
    if (capture.muted) return { phase: 'repairing', text: 'The microphone is muted by the system.' };
    if (this.muted) return { phase: 'repairing', text: 'You have been muted in this room. Nobody hears you.' };
    return { phase: this.hearing ? 'hearing' : 'listening', text: this.audience };
  }

  /** Why the other people can't be heard, or empty. */
  get notice(): string {
    return this.company && !canDecodeOpus() ? "This browser can't play people's voices. They can still hear you." : '';
  }

  /** The players whose voices are sounding now, this one included while others can hear them. */
  get speaking(): ReadonlySet<string> {
    return new Set([...this.people.speaking, ...(this.levelOf(this.player) > SPEAKING_LEVEL ? [this.player] : [])]);
  }

  /** How loudly the others hear that player now, from 0 to 1. */
  levelOf(player: string): number {
    if (player !== this.player) return this.people.levelOf(player);
    return this.company && !this.muted && this.wanted !== 'passive' ? this.level : 0;
  }

  /** Whether a voice is playing. */
  get sounding(): boolean {
    return this.playback.sounding;
  }

  /** Whether the computer says its answers to spoken commands aloud. The caller keeps this setting. */
  get spokenAnswers(): boolean {
    return this.answers;
  }

  set spokenAnswers(spoken: boolean) {
    if (spoken === this.answers) return;
    this.answers = spoken;
    if (!spoken) this.playback.hush('computer');
    if (this.capture) this.announce();
  }

  /** Whom speech is for. Without one, it is whoever the player names, faces or is nearest. */
  address(character: string | undefined): void {
    if (character === this.character) return;
    this.character = character;
    if (this.capture) this.announce();
  }

  /** Turning it on may show the browser's prompt. Turning it off releases the device. */
  setMode(mode: MicrophoneMode): void {
    this.failure = '';
    if (mode === this.wanted) return;
    // What was said in one mode is never heard in another.
    this.flush();
    this.backlog.clear();
    this.wanted = mode;
    if (mode === 'off') this.release();
    else this.capture ??= this.startCapture();
    this.announce();
  }

  receive(message: ServerMessage | Rejoined): void {
    if (message.type === 'welcome') {
      this.player = message.player;
      this.backlog.rewind();
      if (this.capture || this.untold) this.announce(this.untold);
      this.flush();
    } else if (message.type === 'frame') {
      this.company = Object.keys(message.frame.players).length > 1;
      if (!this.hearing) this.backlog.settleSilence();
    } else if (message.type === 'rejoined') {
      this.backlog.settle(message.settled);
    } else if (message.type === 'people') {
      const { people } = message;
      this.muted = people.some(({ player, muted }) => muted && player === this.player);
      this.people.keep((name) => people.some(({ player, muted, ignored }) => player === name && !muted && !ignored));
    } else if (message.type === 'hush') {
      this.playback.hush(message.voice);
    } else if (message.type === 'microphone') {
      const isFresh = message.hearing && !this.hearing;
      this.hearing = message.hearing;
      this.passive = message.passive ?? [];
      this.heard = message.heard ?? this.heard;
      if (this.capture && (message.error || isFresh)) this.failure = message.error ?? '';
      if (message.settled) this.backlog.settle(message.settled);
    }
  }

  /** `characters` and `players` are as they are drawn. */
  update(characters: ReadonlyMap<string, Character>, players: ReadonlyMap<string, Player> = new Map()): void {
    this.people.follow(players);
    this.playback.follow(characters);
  }

  private get audience(): string {
    if (this.wanted === 'passive') return `Listening passively.${this.company ? " Other people don't hear you." : ''}`;
    if (this.wanted === 'people')
      return this.company ? 'The other people hear you. Characters do not.' : 'Nobody else is here to hear you.';
    if (!this.company) return 'Listening.';
    return `Listening. The other people hear you.${this.character ? '' : " Say a character's name to talk to them."}`;
  }

  private startCapture(): Capture {
    return new Capture(this.speaker, {
      onCaptured: (captured) => this.take(captured),
      onFault: (why) => {
        this.level = 0;
        this.announce(why);
      },
      onFailure: (why) => {
        this.wanted = 'off';
        this.failure = why;
        this.backlog.clear();
        this.release();
        this.announce(why);
      },
    });
  }

  private take({ packet, loudness }: Captured): void {
    this.level = meterLevel(this.level, loudness);
    this.backlog.add(packet);
    this.flush();
  }

  private flush(): void {
    this.backlog.flush((packet, late) => this.connection.sendBinary(late ? markLate(packet) : packet));
  }

  private release(): void {
    this.capture?.end();
    this.capture = undefined;
    this.level = 0;
  }

  private announce(failure?: string): void {
    this.untold = this.connection.link === 'connected' ? undefined : (failure ?? this.untold);
    const { wanted: mode, answers, character } = this;
    this.connection.send({ type: 'microphone', mode, answers, character, failure });
  }
}
