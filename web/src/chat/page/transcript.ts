// The lines of the conversation, and after them what hasn't been sent. Everybody's words are set as text.
import type { Line } from '../../net/protocol';
import { make, update, type Widget } from '../../ui/dom';
import type { Context } from '../context';
import type { Letter } from '../outbox';
import { isSpeech, markOf, speakerOf } from '../wording';
import { iconButton } from './icons';

/** Seconds of silence after which the time is shown. */
const PAUSE = 30 * 60;
/** Pixels above the end, from which there is a way back to it. */
const AWAY = 120;

const UNSENT = { queued: 'Waiting for the connection', doubtful: 'This may not have arrived', refused: 'Not sent' };

export class Transcript implements Widget {
  private readonly list = make('ol', {});
  private readonly unsent = make('ol', { className: 'unsent' });
  private readonly invitation = make('p', { className: 'invitation' });
  /** Its column is reversed, which keeps it at its end as lines grow, and makes 0 the end's `scrollTop`. */
  private readonly scroller = make(
    'div',
    { id: 'chat-lines', role: 'log', ariaLive: 'off', ariaLabel: 'Conversation', tabIndex: 0 },
    make('div', {}, this.invitation, this.list, this.unsent),
  );
  private readonly newest = iconButton('down', 'Go to the newest line', () => this.showNewest());
  readonly node = make('div', { className: 'transcript' }, this.scroller, this.newest);
  private items = new Map<string, { line?: Line; node: HTMLElement }>();
  private shown: { lines?: readonly Line[]; letters?: readonly Letter[]; character?: string } = {};

  constructor(
    private readonly context: Context,
    private readonly edit: (text: string) => void,
  ) {
    this.newest.hidden = true;
    this.scroller.onscroll = () => (this.newest.hidden = this.scroller.scrollTop > -AWAY);
  }

  showNewest(): void {
    this.scroller.scrollTop = 0;
  }

  refresh(): void {
    const { talk } = this.context;
    const { lines, character, outbox } = talk;
    const inviting = lines.length + outbox.letters.length === 0 && talk.mind?.state === 'idle';
    const invitation = `Say hello to ${talk.nameOf()}. Type below, or turn on the microphone.`;
    update(this.invitation, 'textContent', inviting ? invitation : '');
    if (lines !== this.shown.lines) this.showLines(lines);
    if (outbox.letters !== this.shown.letters)
      this.unsent.replaceChildren(...outbox.letters.flatMap((each) => this.letterOf(each)));
    if (character !== this.shown.character) this.showNewest();
    this.shown = { lines, letters: outbox.letters, character };
  }

  /** Elements are kept, and with them a selection and a screen reader's place. */
  private showLines(lines: readonly Line[]): void {
    const before = this.items;
    this.items = new Map();
    lines.forEach((line, i) => {
      const key = `${line.id} ${line.character}`;
      const item = before.get(key) ?? { node: this.list.appendChild(itemOf(line, lines[i - 1])) };
      before.delete(key);
      if (item.line !== line) this.fill(item.node, line);
      this.items.set(key, { node: item.node, line });
    });
    for (const { node } of before.values()) node.remove();
  }

  private fill(item: HTMLElement, line: Line): void {
    const speaker = isSpeech(line) || line.kind === 'player' ? speakerOf(line, this.context.talk) : '';
    const texts = { b: line.kind === 'aside' ? `${speaker}, aside` : speaker, p: line.text, small: markOf(line) };
    item.hidden = !line.text;
    item.className = `${line.kind} ${line.status}`;
    for (const [tag, text] of Object.entries(texts)) {
      const part = item.querySelector<HTMLElement>(tag);
      if (part) update(part, 'textContent', text);
    }
  }

  private letterOf(letter: Letter): HTMLElement[] {
    if (letter.state === 'sent') return [];
    const { talk } = this.context;
    const button = (label: string, run: () => void): HTMLElement => {
      const onclick = (): void => {
        talk.outbox.remove(letter);
        run();
      };
      return make('button', { onclick }, label);
    };
    const again =
      letter.state === 'queued' ? [] : [button('Send again', () => talk.say(letter.text, letter.character))];
    const why = UNSENT[letter.state] + (letter.reason ? `: ${letter.reason}` : '');
    const note = make(
      'small',
      {},
      why,
      ...again,
      button('Edit', () => this.edit(letter.text)),
    );
    return [make('li', { className: 'player' }, make('p', { dir: 'auto' }, letter.text), note)];
  }
}

function itemOf(line: Line, previous: Line | undefined): HTMLElement {
  const item = make('li', {}, make('b', {}), make('p', { dir: 'auto' }), make('small', {}));
  const date = new Date(1000 * line.time);
  if (Number.isNaN(date.getTime()) || (previous && line.time - previous.time < PAUSE)) return item;
  const today = date.toDateString() === new Date().toDateString();
  const when = date.toLocaleString(undefined, { dateStyle: today ? undefined : 'medium', timeStyle: 'short' });
  item.prepend(make('time', { dateTime: date.toISOString() }, when));
  return item;
}
