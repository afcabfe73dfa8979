// Who is in the room and what they have written, whichever way it is shown.
import type { ClientMessage, ServerMessage, WorldEvent } from '../net/protocol';
import type { Boundaries, Level } from './boundaries';
import type { Person, Sanction, Text } from './messages';
import { labelOf, type Named } from './names';

/** A line of text, or without `from` a notice. */
export interface Entry {
  from?: string;
  /** As `labelOf` gives it. */
  name?: string;
  text: string;
  /** Seconds since 1970. */
  time: number;
  /** When it came, on the page's clock. Earlier lines never did. */
  seen: number;
  id?: number;
  /** Until the server has stored it. */
  key?: string;
  /** Why it wasn't sent. */
  failure?: string;
}

export const MOST_BYTES = 2000;
const MOST_ENTRIES = 200;
/** Seconds for which a line shows outside the list, besides the time that it takes to read. */
const FRESH_SECONDS = 6;
const MOST_FRESH = 4;
const COLORS = ['#5aa9f0', '#f08a5d', '#6fd79b', '#b98cf2', '#f27fae', '#e8c547', '#4fd0d0', '#a3c95a'];

export class Roster {
  title = '';
  accounts = false;
  /** This client's own player. */
  player = '';
  people: readonly Person[] = [];
  /** Oldest first. It is replaced, and never changed. */
  entries: readonly Entry[] = [];
  unread = 0;
  private sentConsent = '';
  private readonly colors = new Map<string, string>();

  constructor(
    private readonly send: (message: ClientMessage) => void,
    readonly boundaries: Boundaries,
    private readonly now: () => number,
  ) {}

  get self(): Person | undefined {
    return this.find(this.player);
  }

  get others(): Person[] {
    return this.people.filter(({ player }) => player !== this.player);
  }

  /** Whether there is anybody to show, or could be. */
  get shared(): boolean {
    return this.accounts || this.others.length > 0;
  }

  /** Without accounts, everybody may do what a host does. */
  get hosting(): boolean {
    return !this.accounts || (this.self?.host ?? false);
  }

  get fresh(): Entry[] {
    const time = this.now();
    return this.entries.slice(-MOST_FRESH).filter(({ seen, text }) => time - seen < FRESH_SECONDS + text.length / 30);
  }

  find(player: string | undefined): Person | undefined {
    return this.people.find((person) => person.player === player);
  }

  labelOf(person: Named): string {
    return labelOf(person, this.people);
  }

  /** By the name, so that everybody sees the same, unless somebody here has that one. */
  colorOf(player: string): string {
    return this.colors.get(player) ?? COLORS[hashOf(player) % COLORS.length];
  }

  mayModerate(person: Person): boolean {
    const { self } = this;
    return self !== undefined && self !== person && self.moderates && !person.host && (self.host || !person.moderates);
  }

  receive(message: ServerMessage): void {
    if (message.type === 'welcome') {
      this.player = message.player;
      this.sentConsent = '';
      this.boundaries.meet([]);
      this.sendConsent();
      // The stored lines come again, but for any that were deleted meanwhile.
      this.entries = this.entries.filter(({ key, failure }) => key ?? failure);
      for (const { text, key } of this.entries) if (key) this.send({ type: 'text', text, key });
    } else if (message.type === 'people') {
      this.title = message.title;
      this.accounts = message.accounts;
      this.take(message.people);
    } else if (message.type === 'text') {
      this.hear(message);
    } else if (message.type === 'text_deleted') {
      const { id: only, through = 0, from: author } = message;
      this.entries = this.entries.filter(({ id, from }) => !id || (id !== only && id > through && from !== author));
    } else if (message.type === 'error' && message.key) {
      const failed = { key: undefined, failure: message.message, seen: this.now() };
      this.entries = this.entries.map((entry) => (entry.key === message.key ? { ...entry, ...failed } : entry));
    }
  }

  /** On a monitor nothing else would say why a hand has left the cursor. */
  observe({ type, player, other, bone }: WorldEvent): void {
    if (type !== 'grabbed' || other !== this.player) return;
    const part = bone?.endsWith('Hand') ? 'hand' : 'arm';
    const holder = this.find(player);
    this.notify(`${holder ? this.labelOf(holder) : player} takes your ${part}. Pull away to get free`);
  }

  /** False if it is empty or too long. */
  write(typed: string): boolean {
    const text = typed.trim();
    if (!text || new TextEncoder().encode(text).length > MOST_BYTES) return false;
    const key = crypto.getRandomValues(new Uint32Array(2)).join('-');
    const name = this.self && this.labelOf(this.self);
    this.add({ from: this.player, name, text, key, time: Date.now() / 1000, seen: this.now() });
    this.send({ type: 'text', text, key });
    return true;
  }

  /** Without a player, it is for everybody. */
  allow(level: Level, player?: string): void {
    if (player === undefined) this.boundaries.allowEverybody(level);
    else this.boundaries.change(player, { level });
    this.sendConsent();
  }

  ignore(who: string, on: boolean): void {
    this.boundaries.change(who, { ignored: on });
    this.sendConsent();
    this.send({ type: 'ignore', who, on });
    if (on) this.entries = this.entries.filter(({ from }) => from !== who);
  }

  moderate(who: string, sanction: Sanction): void {
    this.send({ type: 'moderate', do: sanction, who });
  }

  private sendConsent(): void {
    const { consent } = this.boundaries;
    if (!consent || JSON.stringify(consent) === this.sentConsent) return;
    this.sentConsent = JSON.stringify(consent);
    this.send({ type: 'command', command: { do: 'set_consent', player: this.player, consent } });
  }

  private take(people: readonly Person[]): void {
    const before = this.people;
    this.people = people;
    this.assignColors();
    this.boundaries.meet(people);
    this.sendConsent();
    for (const person of this.others) {
      const { id, player, ignored } = person;
      const wanted = this.boundaries.ignores(player);
      if (ignored !== wanted) this.send({ type: 'ignore', who: player, on: wanted });
      if (before.length > 0 && !before.some((each) => each.id === id)) this.notify(`${this.labelOf(person)} joined`);
    }
    for (const person of before) {
      if (!people.some(({ id }) => id === person.id)) this.notify(`${labelOf(person, before)} left`);
    }
    const [was, is] = [before, people].map((list) => list.find(({ player }) => player === this.player)?.muted ?? false);
    if (was !== is) this.notify(is ? 'You have been muted: nobody gets your voice or text' : 'You are no longer muted');
  }

  private assignColors(): void {
    this.colors.clear();
    for (const { player } of this.people) {
      const [taken, first] = [[...this.colors.values()], hashOf(player)];
      const free = COLORS.map((_, i) => COLORS[(first + i) % COLORS.length]).find((color) => !taken.includes(color));
      if (free) this.colors.set(player, free);
    }
  }

  private hear({ id, from, name, text, time, key, earlier }: Text): void {
    const draft = key ? this.entries.find((entry) => entry.key === key) : undefined;
    this.entries = this.entries.filter((entry) => entry !== draft);
    if (this.boundaries.ignores(from) || this.entries.some((entry) => entry.id === id)) return;
    const seen = draft?.seen ?? (earlier ? -Infinity : this.now());
    this.add({ id, from, name: this.labelOf({ player: from, name }), text, time, seen });
    if (!earlier && from !== this.player) this.unread++;
  }

  private notify(text: string): void {
    this.add({ text, time: Date.now() / 1000, seen: this.now() });
  }

  private add(entry: Entry): void {
    this.entries = [...this.entries, entry].slice(-MOST_ENTRIES);
  }
}

export function describeEntry({ name, text, failure }: Entry): string {
  return `${name ? `${name}: ` : ''}${text}${failure ? ` (not sent: ${failure})` : ''}`;
}

/** Such as "Host · muted". */
export function describePerson({ host, moderates, role, muted }: Person, accounts: boolean): string {
  const standing = !accounts ? '' : host ? 'Host' : moderates ? 'Admin' : role === 'guest' ? 'Guest' : '';
  return [standing, muted ? 'Muted' : ''].filter(Boolean).join(' · ');
}

function hashOf(text: string): number {
  return Array.from(text).reduce((hash, letter) => (Math.imul(hash, 31) + (letter.codePointAt(0) ?? 0)) >>> 0, 7);
}
