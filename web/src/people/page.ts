// People on the page: the toolbar's buttons, the drawer with the list and the text, and the newest lines beside it.
import { isAtLeast } from '../net/me';
import { make, update, type Widget } from '../ui/dom';
import { Drawer } from '../ui/drawer';
import { element } from '../ui/panel';
import { isHeard, type Microphone } from './controls';
import { icon, MICROPHONE, STRUCK_OUT } from './icons';
import { levelWidget, peopleList } from './list';
import { type Entry, MOST_BYTES, type Roster } from './roster';

/** Pixels from its end, within which the text follows new lines. */
const AT_END = 40;

export class PeoplePage {
  private readonly drawer = new Drawer('people', () => this.refresh());
  private readonly microphone = element<HTMLButtonElement>('people-microphone');
  private readonly title = make('h2', {});
  private readonly invite = make('a', { id: 'invite', href: 'home', target: '_blank' }, 'Invite…');
  private readonly field = make('input', { id: 'people-text', autocomplete: 'off', ariaLabel: 'Write to everybody' });
  private readonly notice = make('p', { className: 'warning' });
  private readonly send = make('button', {}, 'Send');
  private readonly widgets: Widget[];
  private readonly log: Widget;
  private readonly feed: Widget;

  constructor(
    private readonly roster: Roster,
    private readonly voice: Microphone,
  ) {
    this.widgets = [levelWidget(roster, 'Others may'), peopleList(roster, voice)];
    this.log = linesWidget(make('div', { className: 'lines', role: 'log' }), roster, () => roster.entries);
    this.feed = linesWidget(element('people-feed'), roster, () => (this.drawer.open ? [] : roster.fresh));
    const form = make('form', { onsubmit: (event) => this.submit(event) }, this.field, this.send);
    const top = make('div', { className: 'heading' }, this.title, this.invite);
    this.drawer.node.append(top, this.notice, ...this.widgets.map(({ node }) => node), this.log.node, form);
    this.microphone.append(icon('on', MICROPHONE), icon('off', MICROPHONE, STRUCK_OUT));
    this.microphone.onclick = () => voice.setMode(isHeard(voice) ? 'off' : 'people');
    this.field.oninput = () => this.field.setCustomValidity('');
    this.field.onkeydown = (event) => {
      if (event.key !== 'Escape' || event.isComposing) return;
      event.stopPropagation();
      this.backToView();
    };
    addEventListener('keydown', (event) => this.onKey(event));
  }

  refresh(): void {
    const { roster, voice, drawer, microphone } = this;
    if (!roster.shared) drawer.setOpen(false);
    if (drawer.open) roster.unread = 0;
    document.body.classList.toggle('shared', roster.shared);
    update(element('people-count'), 'textContent', String(roster.people.length));
    element('open-people').classList.toggle('unread', roster.unread > 0);
    const muted = roster.self?.muted ?? false;
    update(microphone, 'ariaPressed', String(isHeard(voice)));
    update(microphone, 'title', muted ? 'You have been muted.' : voice.state.text);
    microphone.classList.toggle('speaking', voice.speaking.has(roster.player));
    microphone.classList.toggle('muted', muted);
    this.feed.refresh();
    if (!drawer.open) return;
    update(this.title, 'textContent', (roster.accounts && roster.title) || 'People');
    update(this.notice, 'textContent', voice.notice);
    update(this.invite, 'hidden', !roster.accounts || !(roster.hosting || isAtLeast('admin')));
    update(this.field, 'placeholder', muted ? 'You have been muted' : 'Write to everybody');
    update(this.send, 'disabled', muted);
    for (const widget of [...this.widgets, this.log]) widget.refresh();
  }

  private onKey(event: KeyboardEvent): void {
    const inView = event.target === element('view') || event.target === document.body;
    const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
    if (!inView || !plain || event.code !== 'KeyY' || !this.roster.shared) return;
    event.preventDefault();
    this.drawer.setOpen(true);
    this.field.focus();
  }

  private submit(event: SubmitEvent): void {
    event.preventDefault();
    const { field } = this;
    if (!field.value.trim()) return this.backToView();
    if (this.roster.write(field.value)) field.value = '';
    else field.setCustomValidity(`That is too long: the most is ${MOST_BYTES.toLocaleString('en')} bytes.`);
    field.reportValidity();
    this.log.node.scrollTop = this.log.node.scrollHeight;
  }

  private backToView(): void {
    this.drawer.setOpen(false);
    element('view').focus();
  }
}

/** A line's element is kept, so that a screen reader says it once and a selection lasts. */
function linesWidget(node: HTMLElement, roster: Roster, current: () => readonly Entry[]): Widget {
  const lines = new Map<Entry, HTMLElement>();
  const refresh = (): void => {
    const entries = current();
    if (entries.length === lines.size && entries.every((entry) => lines.has(entry))) return;
    const following = node.scrollHeight - node.scrollTop - node.clientHeight < AT_END;
    for (const [entry, line] of lines) if (!entries.includes(entry) && lines.delete(entry)) line.remove();
    entries.forEach((entry, i) => {
      if (!lines.has(entry)) lines.set(entry, node.insertBefore(lineOf(entry, roster), node.children[i] ?? null));
    });
    if (following) node.scrollTop = node.scrollHeight;
  };
  return { node, refresh };
}

function lineOf({ from, name, text, time, key, failure }: Entry, roster: Roster): HTMLElement {
  const title = new Date(1000 * time).toLocaleString();
  if (from === undefined) return make('p', { className: 'notice', title }, text);
  const who = make('bdi', { className: 'from', title: from }, name ?? from);
  who.style.color = roster.colorOf(from);
  const after = failure ? [make('small', {}, `Not sent: ${failure}`)] : [];
  return make('p', { className: key ? 'sending' : '', title }, who, ' ', make('bdi', {}, text), ...after);
}
