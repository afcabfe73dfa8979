// The page's part in commands. The server understands them; this sends them, shows its answers and works the switches.
import { Group, Vector4, type WebGLInfo } from 'three';
import type { ClientMessage, WorldEvent } from '../net/protocol';
import { compose, type Pose, positionOf } from '../pose';
import type { Note } from '../sound/notes';
import { CUES, type Timbre } from '../sound/timbres';
import type { Room } from '../state/room';
import { Shade } from '../view/shade';
import { type Answer, AnswerCard, secondsToShow } from './answer-card';
import { CommandLine } from './command-line';
import type { FrameMeter, Reading } from './meter';
import type { Switchboard } from './switchboard';

export interface WordsHost {
  send(message: ClientMessage): void;
  play(note: Note): void;
  /** Adds a line to the menu's log. */
  note(text: string): void;
  leaveHeadset(): void;
  scanAgain(): void;
  redraw(): void;
}

/** Red, green, blue and opacity. */
const LISTENING_TINT = new Vector4(0.25, 0.55, 1, 0.3);
const LISTENING_VIGNETTE = 0.42;
const CHIRP = { gain: 0.12, pitch: 1, cutoff: 7000 };
const CHIRP_FROM: Pose = [0, 0, -0.5, 0, 0, 0, 1];

export class Words {
  /** Belongs in the tracking space. */
  readonly object = new Group();
  private readonly line = new CommandLine(
    (text) => this.type(text),
    () => (this.answer = undefined),
  );
  private readonly card = new AnswerCard();
  private readonly vignette = new Shade(LISTENING_TINT);
  private room: Room | undefined;
  private answer: Answer | undefined;
  private answerEnds = 0;
  private listeningEnds = 0;
  private immersed = false;
  private unanswered = false;
  private sent: Reading | undefined;

  constructor(
    private readonly host: WordsHost,
    private readonly switchboard: Switchboard,
    private readonly now: () => number,
  ) {
    this.object.add(this.card, this.vignette);
  }

  /** Whether an answer is being shown. */
  get answering(): boolean {
    return this.answer !== undefined;
  }

  join(room: Room): void {
    this.room = room;
    this.listeningEnds = 0;
    this.switchboard.join();
  }

  /** Call it for each frame from the server, once the study has seen it. */
  observe(events: readonly WorldEvent[]): void {
    const own = events.filter(({ player }) => player === this.room?.player);
    for (const { type, name = '', names = [], on, seconds = 0 } of own) {
      if (type === 'command' && on !== undefined) this.switchboard.turn(name, on);
      if (type === 'command' && name === 'exit_headset') this.host.leaveHeadset();
      if (type === 'command' && name === 'scan_room' && this.immersed) this.host.scanAgain();
      if (type === 'switches') for (const each of names) this.switchboard.turn(each, true);
      if (type === 'listening') this.listeningEnds = this.now() + seconds;
    }
    const answers = own.filter(({ type }) => type === 'answered');
    this.unanswered ||= own.some(({ name }) => name === 'save_scene');
    const failed = answers.some((answer) => answer.failed);
    if (answers.length > 0) {
      const text = answers.map((answer) => answer.text).join('\n');
      this.show({ text, failed });
      if (!text.includes('\n')) this.host.note(text);
    }
    const heard = own.some(({ type, seconds }) => type === 'command' || (type === 'listening' && seconds));
    if (failed || heard) this.chirp(failed ? CUES.unheard : CUES.heard);
  }

  /** Saving a scene is answered by a message on the page, which a headset would otherwise not show. */
  echo(text: string): void {
    if (this.immersed && this.unanswered) this.show({ text, failed: false });
  }

  /** Call it on a timer: a page's animation frames may stop while a headset is in use. */
  showStatus(online: boolean, immersed: boolean, meter: FrameMeter, drawn: WebGLInfo['render']): void {
    // An answer stays for someone who is still typing.
    if (this.now() > this.answerEnds && (immersed || !this.line.focused)) this.answer = undefined;
    this.line.show(this.answer, this.now() < this.listeningEnds, online);

    const switches = online ? this.switchboard.takeChanges() : undefined;
    const isNews = switches !== undefined || meter.reading !== this.sent || immersed !== this.immersed;
    this.immersed = immersed;
    if (!online || !isNews) return;
    this.sent = meter.reading;
    const counts = { draw_calls: drawn.calls, triangles: drawn.triangles, headset: immersed };
    this.host.send({ type: 'display', switches, meter: { ...meter.reading, ...counts } });
  }

  /** Call it before each picture is drawn. */
  update(head: Pose | null, seconds: number): void {
    this.card.update(this.immersed ? head : null, this.answer, seconds);
    const listening = this.now() < this.listeningEnds;
    if (listening !== this.vignette.visible) this.host.redraw();
    this.vignette.show(0, listening ? LISTENING_VIGNETTE : 0);
  }

  private type(text: string): void {
    const player = this.room?.player;
    this.answer = undefined;
    if (player) this.host.send({ type: 'command', command: { do: 'say', player, text, typed: true } });
  }

  private show(answer: Answer): void {
    this.answer = answer;
    this.unanswered = false;
    this.answerEnds = this.now() + secondsToShow(answer);
  }

  private chirp(timbre: Timbre): void {
    const head = this.room?.self?.head;
    if (head) this.host.play({ ...CHIRP, timbre, point: positionOf(compose(head, CHIRP_FROM)).toArray() });
  }
}
