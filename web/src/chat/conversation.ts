// What the server has said of the minds, and what the player can ask of them. The page and the headset both show this.
import type { Approval, ClientMessage, Line, Mind, Minds, ServerMessage, Verdict } from '../net/protocol';
import { Outbox } from './outbox';

/** For each character. The memory editor has the rest. */
const MOST_LINES = 400;
/** Seconds for which lines are taken for history, after whatever makes the server send that. */
const HISTORY_SECONDS = 1.5;
/** Seconds by which the server's clock may be behind the page's. */
const CLOCK_SLACK = 30;
const NO_LINES: readonly Line[] = [];

export class Conversation {
  readonly outbox = new Outbox();
  /** Undefined until the server has spoken of them. */
  minds: Minds | undefined;
  /** Those that wait for this player's answer, oldest first. */
  approvals: readonly Approval[] = [];
  /** The character whom the player has chosen, who may not be in the room. */
  wanted: string | undefined;
  /** This player's name, while there is a connection. */
  player: string | undefined;
  private readonly histories = new Map<string, readonly Line[]>();
  private readonly listeners: ((line: Line) => void)[] = [];
  private historyEnds = 0;

  constructor(
    private readonly send: (message: ClientMessage) => void,
    private readonly now: () => number,
  ) {}

  get online(): boolean {
    return this.player !== undefined;
  }

  get characters(): string[] {
    return Object.keys(this.minds?.characters ?? {});
  }

  /** Whom the player talks to. */
  get character(): string | undefined {
    const { characters, wanted } = this;
    const present = characters.find((name) => this.mindOf(name)?.state !== 'dismissed');
    return characters.find((name) => name === wanted) ?? present ?? characters.at(0);
  }

  get mind(): Mind | undefined {
    return this.mindOf(this.character);
  }

  /** Oldest first. Each change makes a new array, in which a changed line is a new object. */
  get lines(): readonly Line[] {
    return this.histories.get(this.character ?? '') ?? NO_LINES;
  }

  mindOf(character: string | undefined): Mind | undefined {
    return character === undefined ? undefined : this.minds?.characters[character];
  }

  /** Their persona's. */
  nameOf(character = this.character): string {
    return this.mindOf(character)?.persona?.name || (character ?? '').replace(/^./u, (first) => first.toUpperCase());
  }

  /** Hears of each line that is new or has changed, whoever it is for, and never of history. */
  onNews(listener: (line: Line) => void): void {
    this.listeners.push(listener);
  }

  /** Call it for each message from the server. */
  receive(message: ServerMessage): void {
    if (message.type === 'welcome') {
      this.loseConnection();
      this.player = message.player;
      this.forget(...this.histories.keys());
    } else if (message.type === 'minds') {
      const known = Object.keys(message.characters).filter((name) => this.mindOf(name)?.persona);
      const changed = known.filter((name) => this.mindOf(name)?.persona?.id !== message.characters[name]?.persona?.id);
      if (changed.length > 0) this.forget(...changed);
      this.minds = message;
      // Whoever is being talked to stays so, when they are dismissed or somebody else comes.
      this.wanted ??= this.character;
      if (!message.host) this.approvals = [];
      this.flush();
    } else if (message.type === 'lines_cleared') {
      this.forget(message.character);
    } else if (message.type === 'line') {
      this.take(message);
    } else if (message.type === 'approval') {
      if (message.status !== 'asked') this.approvals = this.approvals.filter(({ id }) => id !== message.id);
      else if (!this.approvals.some(({ id }) => id === message.id)) this.approvals = [...this.approvals, message];
    } else if (message.type === 'frame' && this.outbox.letters.length > 0) {
      this.outbox.observe(message.frame.events?.filter(({ player }) => player === this.player) ?? []);
    }
  }

  loseConnection(): void {
    this.player = undefined;
    this.approvals = [];
    this.outbox.loseConnection();
  }

  /** Without a connection, it waits for one. */
  say(text: string, character = this.character): void {
    this.outbox.add(character, text);
    this.flush();
  }

  tell(order: 'stop' | 'retry'): void {
    const { character } = this;
    if (character !== undefined) this.send({ type: 'chat', do: order, character });
  }

  bringBack(): void {
    const { player, character } = this;
    if (player)
      this.send({ type: 'command', command: { do: 'say', player, text: `bring ${character} back`, typed: true } });
  }

  answer(approval: Approval, verdict: Verdict): void {
    if (!this.approvals.includes(approval)) return;
    this.approvals = this.approvals.filter((each) => each !== approval);
    this.send({ type: 'approve', id: approval.id, answer: verdict });
  }

  private flush(): void {
    const { player } = this;
    // Until it is known who is here, words would have nobody to go to but the computer.
    if (!player || !this.minds) return;
    for (const { character = this.character, text } of this.outbox.takeQueued()) {
      this.send({ type: 'command', command: { do: 'say', player, character, text, typed: true } });
    }
  }

  private forget(...characters: string[]): void {
    for (const name of characters) this.histories.delete(name);
    this.historyEnds = this.now() + HISTORY_SECONDS;
  }

  private take(line: Line): void {
    // The state says this already, for as long as it is so.
    if (line.kind === 'note' && line.text === this.minds?.advice) return;
    const lines = this.histories.get(line.character) ?? NO_LINES;
    const before = lines.find(({ id }) => id === line.id);
    const after = before ? lines.map((each) => (each === before ? line : each)) : [...lines, line].slice(-MOST_LINES);
    this.histories.set(line.character, after);

    const recent = Date.now() / 1000 - line.time < CLOCK_SLACK;
    if (line.kind === 'player' && !before) this.outbox.confirm(line.character, line.text);
    const underWay = line.status === 'streaming' || before?.status === 'streaming';
    if (underWay || (recent && this.now() > this.historyEnds)) for (const listener of this.listeners) listener(line);
  }
}
