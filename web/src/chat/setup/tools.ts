// The MCP servers: their states and switches, and which of their tools run without asking.
import { make } from '../../ui/dom';
import type { Context } from '../context';
import type { ToolChange, Tools, ToolServer } from '../services';
import { reveal } from '../wording';
import { checkbox, Outcome, type Pane } from './pane';

/** Between looks while it is in view: servers start and fail, and mcp.json is edited, elsewhere. */
const POLL_SECONDS = 1.5;
const STATES = { off: 'Off', starting: 'Starting…', ready: 'Ready', failed: 'Failed' };
const EXAMPLE = `{"mcpServers": {
  "notes": {"command": "notes-server", "args": []},
  "search": {"url": "http://localhost:3000/mcp"}
}}`;

export class ToolsPane implements Pane {
  private readonly list = make('div', {});
  private readonly outcome = new Outcome();
  readonly node = make('div', { className: 'setting' }, this.outcome.node, this.list);
  private shown = '';
  private due = 0;
  /** Counts requests, so that an answer from before a change isn't shown after it. */
  private turn = 0;
  private unread = false;

  constructor(private readonly context: Context) {}

  enter(): void {
    this.due = 0;
  }

  refresh(): void {
    if (this.context.now() >= this.due && this.context.talk.online) void this.ask();
  }

  private async ask(change?: ToolChange): Promise<void> {
    const turn = ++this.turn;
    this.due = Infinity;
    // A box that was just ticked is made again even if nothing came of it.
    if (change) this.shown = '';
    try {
      const tools = await this.context.services.tools(change);
      if (turn === this.turn) this.show(tools);
      if (change || this.unread) this.outcome.say('');
      this.unread = false;
    } catch (error) {
      this.unread = !change;
      this.outcome.blame(change ? 'Not changed' : 'The tools could not be listed')(error as Error);
    }
    if (turn === this.turn) this.due = this.context.now() + POLL_SECONDS;
  }

  private show(tools: Tools): void {
    if (JSON.stringify(tools) === this.shown) return;
    this.shown = JSON.stringify(tools);
    const focused = this.list.querySelector<HTMLInputElement>('input:focus')?.name;
    const about =
      'A character can use the tools of the servers that you switch on. Each call asks you first, until you answer “Always allow”.';
    this.list.replaceChildren(
      make('section', {}, make('h3', {}, 'Tools'), make('p', { className: 'about' }, about)),
      ...tools.servers.map((server) => this.sectionOf(server)),
      make(
        'section',
        {},
        make('h3', {}, tools.servers.length > 0 ? 'Adding a server' : 'No servers yet'),
        make(
          'p',
          { className: 'about' },
          'MCP servers are listed in ',
          make('code', {}, tools.file),
          ', on the machine that runs Tactus:',
        ),
        make('pre', {}, EXAMPLE),
        make('p', { className: 'outcome trouble' }, tools.error ?? ''),
      ),
    );
    [...this.list.querySelectorAll('input')].find(({ name }) => name === focused)?.focus({ preventScroll: true });
  }

  private sectionOf({ name: server, target, on, state, error, tools }: ToolServer): HTMLElement {
    const [row, box] = checkbox(reveal(server), target, (wanted) => void this.ask({ server, on: wanted }));
    Object.assign(box, { checked: on, role: 'switch', name: server });
    row.append(make('span', { className: `where ${state}` }, STATES[state]));
    const rows = tools.map((tool) => this.rowOf(server, tool));
    const failure = make('p', { className: 'outcome trouble' }, error ?? '');
    return make('section', { className: 'server', ariaLabel: server }, row, failure, ...rows);
  }

  /** Only the host's answer to a request allows a tool, since guests can reach these routes too. */
  private rowOf(server: string, { name: tool, description, allowed }: ToolServer['tools'][number]): HTMLElement {
    const words = make('span', { className: 'words' }, make('b', {}, reveal(tool)), make('small', {}, description));
    const standing = make(
      'span',
      { className: allowed ? 'where allowed' : 'where' },
      allowed ? 'Always allowed' : 'Asks first',
    );
    const onclick = (): void => {
      // The button is about to go.
      this.list.querySelectorAll('input').forEach((box) => box.name === server && box.focus({ preventScroll: true }));
      void this.ask({ server, tool, allowed: false });
    };
    const undo = allowed ? [make('button', { onclick }, 'Ask again')] : [];
    return make('div', { className: 'tool', role: 'group', ariaLabel: tool }, words, standing, ...undo);
  }
}
