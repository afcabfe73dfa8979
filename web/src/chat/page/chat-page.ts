// The conversation on a monitor: a page of its own beside the character's portrait, or a dock at the side of the room.
import { here } from '../../net/me';
import { make, update, type Widget } from '../../ui/dom';
import { element } from '../../ui/panel';
import type { Context } from '../context';
import { Setup, type SetupTab } from '../setup/setup';
import { statusOf } from '../wording';
import { addressOf, readAddress } from './address';
import { ApprovalCard } from './approval-card';
import { Composer } from './composer';
import { heading, statusStrip } from './heading';
import { iconButton } from './icons';
import { listeningSignWidget, microphoneStrip } from './microphone';
import { newsWidget } from './news';
import { Transcript } from './transcript';

export type Layout = 'closed' | 'dock' | 'page';

export class ChatPage {
  layout: Layout = 'closed';
  private readonly node = element('chat');
  private readonly talking: HTMLElement;
  private readonly composer: Composer;
  private readonly setup: Setup;
  /** Those in the chat's own card, and those that show when it is closed too. */
  private readonly inside: Widget[];
  private readonly outside: Widget[];
  private readonly roomTitle = document.title;
  /** What leaving the page goes back to. */
  private inRoom: Layout = 'closed';

  constructor(private readonly context: Context) {
    const transcript = new Transcript(context, (text) => this.composer.restore(text));
    this.composer = new Composer(context, () => transcript.showNewest());
    this.setup = new Setup(context, () => this.openSetup(undefined));
    const setup = iconButton('setup', 'Setup: model, persona and memory', () => this.openSetup(this.setup.lastTab));
    setup.append(make('span', {}, 'Setup'));
    setup.hidden = !here.hosts;
    const top = heading(context, (character) => this.choose(character), [
      setup,
      iconButton('expand', 'Open the chat page', () => this.go('page')),
      iconButton('room', 'Go on talking in the room', () => this.go('dock')),
      iconButton('close', 'Close the chat', () => this.go('closed')),
    ]);
    const parts = [top, transcript, statusStrip(context), microphoneStrip(context), this.composer];
    this.talking = make('div', { className: 'talking' }, ...parts.map(({ node }) => node));
    this.node.append(this.talking, this.setup.node);
    this.inside = [...parts, this.setup];
    const approval = new ApprovalCard(context, () => this.focus());
    this.outside = [approval, listeningSignWidget(context), newsWidget(context, () => this.layout === 'closed')];

    element('open-chat').onclick = () => this.go(this.layout === 'page' ? this.inRoom : 'page');
    element('talk').onclick = () => this.go('dock');
    addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('popstate', () => this.followAddress());
    this.followAddress();
  }

  refresh(): void {
    const { talk, voice } = this.context;
    for (const widget of this.layout === 'closed' ? this.outside : [...this.inside, ...this.outside]) widget.refresh();
    update(element('talk'), 'hidden', this.layout !== 'closed' || talk.character === undefined);
    update(element('talk-to'), 'textContent', `Talk to ${talk.nameOf()}`);
    const title = this.layout === 'page' ? `${talk.nameOf() || 'Chat'} · Tactus` : this.roomTitle;
    const marked = voice.mode === 'off' ? title : `● Listening · ${title}`;
    if (document.title !== marked) document.title = marked;
  }

  /** Without a tab, it goes back to the conversation. */
  openSetup(tab: SetupTab | undefined): void {
    this.talking.hidden = tab !== undefined;
    this.setup.open(tab);
    if (!tab) this.focus();
  }

  private choose(character: string): void {
    this.context.talk.wanted = character;
    if (this.layout === 'page') history.replaceState(null, '', addressOf(character));
  }

  private go(layout: Layout): void {
    const { talk } = this.context;
    const address = layout === 'page' ? addressOf(talk.characters.length > 1 ? talk.character : undefined) : '';
    if ((layout === 'page') !== (this.layout === 'page')) {
      history.pushState(null, '', location.pathname + location.search + address);
    }
    this.show(layout);
  }

  private followAddress(): void {
    const address = readAddress(location.hash);
    if (address?.character !== undefined) this.context.talk.wanted = address.character;
    const layout = address ? 'page' : this.inRoom;
    if (layout !== this.layout) this.show(layout);
  }

  private show(layout: Layout): void {
    this.layout = document.body.dataset.chat = layout;
    if (layout !== 'page') this.inRoom = layout;
    this.node.hidden = layout === 'closed';
    element('open-chat').ariaPressed = String(layout === 'page');
    element('view').inert = layout === 'page';
    this.refresh();
    this.openSetup(undefined);
  }

  private focus(): void {
    if (this.layout === 'closed') element('view').focus();
    else this.composer.focus();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const inView = event.target === element('view') || event.target === document.body;
    const inChat = event.target instanceof Node && this.node.contains(event.target);
    if (event.key === 'Escape' && inChat) {
      if (this.talking.hidden) this.openSetup(undefined);
      else if (this.layout === 'dock') element('view').focus();
      else if (statusOf(this.context.talk).remedy === 'stop') this.context.talk.tell('stop');
    } else if (inView && this.layout === 'page') {
      // The letter lands where the focus has gone.
      if (event.key.length === 1 && !this.talking.hidden) this.focus();
    } else if (inView && event.code === 'KeyM') {
      event.preventDefault();
      this.go('dock');
    }
  }
}
