// Joins the parts that show the other people. docs/app.md describes them.
import { cut } from '../menu/rows';
import type { Connection } from '../net/connection';
import { learnMe, me } from '../net/me';
import type { ServerMessage } from '../net/protocol';
import { compose, type Pose } from '../pose';
import type { View } from '../view/view';
import { AnswerCard } from '../words/answer-card';
import { Boundaries } from './boundaries';
import { isHeard, type Microphone } from './controls';
import { describeEnding, type Ending, showFarewell, SIGNED_OUT } from './farewell';
import type { Badge } from './name-tag';
import { PeoplePage } from './page';
import { describeEntry, Roster } from './roster';
import { PeopleTab } from './tab';

/** The computer's answers and a character's captions are under the gaze, so this card is over it. */
const LOOK_UP: Pose = [0, 0, 0, Math.sin(0.31), 0, 0, Math.cos(0.31)];
/** Letters of a line on that card. The menu has the rest. */
const LONGEST_LINE = 130;
/** Seconds. A socket that is refused doesn't say why. */
const SESSION_CHECK = 5;

export class People {
  readonly roster: Roster;
  readonly tab: PeopleTab;
  private readonly page: PeoplePage;
  private readonly card = new AnswerCard();
  private ending: Ending | undefined;
  private checked = -Infinity;
  private shown = '';
  private failure = '';

  constructor(
    private readonly connection: Connection,
    private readonly voice: Microphone,
    private readonly view: View,
    private readonly toast: (message: string) => void,
    private readonly now: () => number,
  ) {
    const boundaries = new Boundaries(() => localStorage, me.accounts ? me.id : undefined);
    this.roster = new Roster((message) => connection.send(message), boundaries, now);
    this.tab = new PeopleTab(this.roster, voice);
    this.page = new PeoplePage(this.roster, voice);
    view.carry(this.card);
  }

  /** For the headset. Empty unless the socket has been closed for good. */
  get farewell(): string {
    return this.ending ? describeEnding(this.ending).join('. ') : '';
  }

  receive(message: ServerMessage): void {
    this.roster.receive(message);
    if (message.type === 'frame') for (const event of message.frame.events ?? []) this.roster.observe(event);
  }

  /** Call it on a timer. */
  showStatus(): void {
    const { connection, voice } = this;
    if (connection.ended) this.end(connection.ended);
    else if (connection.link === 'lost') this.checkSession();
    const failure = voice.state.phase === 'failed' ? voice.state.text : '';
    if (failure && failure !== this.failure && this.roster.shared && !isHeard(voice)) this.toast(failure);
    this.failure = failure;
    this.page.refresh();
  }

  /** Call it before each picture is drawn. `head` is null unless a headset has it. */
  update(head: Pose | null, seconds: number): void {
    const { roster, view } = this;
    const badges = roster.people.map((person): [string, Badge] => {
      const { player, muted, ignored } = person;
      const voice = muted || ignored ? 'muted' : this.voice.speaking.has(player) ? 'speaking' : 'quiet';
      return [player, { name: roster.labelOf(person), color: roster.colorOf(player), voice }];
    });
    const shown = JSON.stringify(badges);
    if (shown !== this.shown) {
      view.players.badges = new Map(badges);
      view.redraw();
    }
    this.shown = shown;
    const text = head && roster.fresh.map((entry) => cut(describeEntry(entry), LONGEST_LINE)).join('\n');
    this.card.update(head && compose(head, LOOK_UP), text ? { text, failed: false } : undefined, seconds);
  }

  /** Also for a page that was opened alone: accounts may have been turned on since. */
  private checkSession(): void {
    if (this.ending || this.now() - this.checked < SESSION_CHECK) return;
    this.checked = this.now();
    learnMe().then(
      () => me.role === 'stranger' && this.connection.end({ code: SIGNED_OUT, reason: '' }),
      () => undefined,
    );
  }

  private end(ending: Ending): void {
    if (this.ending) return;
    this.ending = ending;
    this.voice.setMode('off');
    showFarewell(ending);
  }
}
