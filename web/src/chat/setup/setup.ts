// The settings of the mind, which take the conversation's place: models, speech, tools, the persona and their memory.
import { isAtLeast } from '../../net/me';
import { MemoryEditor } from '../../personas/memory-editor';
import { PersonaEditor } from '../../personas/persona-editor';
import { make, update, type Widget } from '../../ui/dom';
import type { Context } from '../context';
import { iconButton } from '../page/icons';
import { adminsNote, EndpointsPane, initiativeWidget } from './endpoints';
import type { Pane } from './pane';
import { ToolsPane } from './tools';

const TABS = ['Models', 'Speech', 'Tools', 'Persona', 'Memory'] as const;
export type SetupTab = (typeof TABS)[number];

export class Setup implements Widget {
  readonly node = make('div', { id: 'chat-setup', hidden: true });
  lastTab: SetupTab = 'Models';
  private readonly buttons = TABS.map((tab) => make('button', { onclick: () => this.open(tab) }, tab));
  private readonly body = make('div', { className: 'panes' });
  /** Each is made when it is first opened, and keeps what was typed in it. */
  private readonly panes = new Map<SetupTab, Pane>();

  constructor(
    private readonly context: Context,
    back: () => void,
  ) {
    this.buttons[TABS.indexOf('Speech')].hidden = !isAtLeast('admin');
    this.buttons[TABS.indexOf('Tools')].hidden = !isAtLeast('owner');
    const tabs = make('nav', { ariaLabel: 'Model, persona and memory' }, ...this.buttons);
    this.node.append(
      make('div', { className: 'heading' }, iconButton('back', 'Back to the conversation', back), tabs),
      this.body,
    );
  }

  /** Without a tab, it closes. */
  open(tab: SetupTab | undefined): void {
    this.node.hidden = !tab;
    for (const [name, pane] of this.panes) pane.node.hidden = name !== tab;
    if (!tab) return;
    this.lastTab = tab;
    this.buttons.forEach((button, i) => (button.ariaPressed = String(TABS[i] === tab)));
    this.buttons[TABS.indexOf(tab)].focus();
    const pane = this.panes.get(tab) ?? this.paneFor(tab);
    if (!this.panes.has(tab)) this.body.append(pane.node);
    this.panes.set(tab, pane);
    this.body.scrollTop = 0;
    pane.enter();
  }

  refresh(): void {
    if (!this.node.hidden) this.panes.get(this.lastTab)?.refresh();
  }

  private paneFor(tab: SetupTab): Pane {
    const { services } = this.context;
    if (tab === 'Models') {
      const more = [...adminsNote(), initiativeWidget(this.context)];
      return new EndpointsPane(services, isAtLeast('admin') ? ['main', 'fast'] : [], more);
    }
    if (tab === 'Speech') return new EndpointsPane(services, ['speech', 'transcription']);
    if (tab === 'Tools') return new ToolsPane(this.context);
    return editorPane(this.context, tab === 'Persona' ? PersonaEditor : MemoryEditor);
  }
}

function editorPane(
  { talk }: Context,
  Editor: new (container: HTMLElement) => { show(character: string): void },
): Pane {
  const container = make('div', {});
  const empty = make('p', { className: 'about' }, 'This place has no character. Open one that has, such as the stage.');
  const editor = new Editor(container);
  let shown: string | undefined;
  const refresh = (): void => {
    const { character, mind } = talk;
    const subject = `${mind?.persona?.id} ${character}`;
    update(container, 'hidden', character === undefined);
    update(empty, 'hidden', character !== undefined);
    if (subject !== shown && character !== undefined) editor.show(character);
    shown = subject;
  };
  return { node: make('div', {}, empty, container), refresh, enter: () => (shown = undefined) };
}
