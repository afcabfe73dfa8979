// What others may do to this person, and whom they ignore. It is kept in the browser, for each account.
import type { Audience, Consent, Person } from './messages';

/** Each allows what those before it do. */
export const LEVELS = ['nothing', 'touch', 'push', 'grab'] as const;
export type Level = (typeof LEVELS)[number];

export const LEVEL_NAMES: Record<Level, string> = { nothing: 'Nothing', touch: 'Touch', push: 'Push', grab: 'Grab' };
export const LEVEL_HINTS: Record<Level, string> = {
  nothing: 'You pass through each other, and feel nothing',
  touch: 'You feel each other, and they can’t move you',
  push: 'They can also push your hands, your body and what you hold',
  grab: 'They can also lead you by the hand. Pull away to get free',
};

const VERSION = 1;
/** A command names no more. */
const MOST_PEOPLE = 64;

type Somebody = Pick<Person, 'id' | 'player'>;

interface Exception extends Somebody {
  level?: Level;
  ignored?: boolean;
}

export class Boundaries {
  /** Undefined until it is chosen. */
  private usual: Level | undefined;
  /** The latest to change comes last. */
  private exceptions: Exception[] = [];
  private present: readonly Somebody[] = [];

  /** `account` is undefined without accounts, when a player's name is nobody's for long, and so isn't saved. */
  constructor(
    private readonly storage: () => Storage,
    private readonly account: number | undefined,
  ) {
    const { version, everybody, people } = this.read();
    if (version !== VERSION) return;
    this.usual = levelIn(everybody);
    for (const { id, player, level, ignored } of Array.isArray(people) ? people.slice(-MOST_PEOPLE).map(Object) : []) {
      if (typeof id !== 'number' || typeof player !== 'string') continue;
      this.exceptions.push({ id, player, level: levelIn(level), ignored: ignored === true });
    }
  }

  get everybody(): Level {
    return this.usual ?? 'touch';
  }

  /** Undefined while nothing is chosen, so that a scene's own stands. */
  get consent(): Consent | undefined {
    if (this.usual === undefined && this.exceptions.length === 0) return undefined;
    return { touch: this.audience('touch'), push: this.audience('push'), grab: this.audience('grab') };
  }

  /** Takes who is here now, and forgets what was chosen for anybody whose name has passed to one of them. */
  meet(people: readonly Somebody[]): void {
    this.present = people;
    const before = this.exceptions.length;
    this.exceptions = this.exceptions.filter(({ id, player }) => (this.findPresent(player)?.id ?? id) === id);
    if (this.exceptions.length < before) this.save();
  }

  /** Somebody who is away is allowed no more than everybody, since another may come under their name. */
  levelOf(player: string): Level {
    const level = this.ignores(player) ? 'nothing' : (this.find(player)?.level ?? this.everybody);
    return this.findPresent(player) || rank(level) < rank(this.everybody) ? level : this.everybody;
  }

  ignores(player: string): boolean {
    return this.find(player)?.ignored ?? false;
  }

  /** Whoever was allowed more than a stricter level comes down to it, since that is what someone in a hurry means. */
  allowEverybody(level: Level): void {
    if (rank(level) <= rank(this.everybody)) {
      for (const each of this.exceptions) if (each.level && rank(each.level) > rank(level)) each.level = undefined;
    }
    this.usual = level;
    this.save();
  }

  change(player: string, changes: Omit<Exception, keyof Somebody>): void {
    const id = this.findPresent(player)?.id;
    if (id === undefined) return;
    const changed = { id, player, ...this.find(player), ...changes };
    this.exceptions = [...this.exceptions.filter((each) => each.player !== player), changed];
    this.usual = this.everybody;
    this.save();
  }

  private get key(): string {
    return `tactus.boundaries.${this.account ?? 'alone'}`;
  }

  private find(player: string): Exception | undefined {
    return this.exceptions.find((each) => each.player === player);
  }

  private findPresent(player: string): Somebody | undefined {
    return this.present.find((each) => each.player === player);
  }

  private audience(needed: Level): Audience {
    const everybody = rank(this.everybody) >= rank(needed);
    const except = this.exceptions
      .map(({ player }) => player)
      .filter((player) => rank(this.levelOf(player)) >= rank(needed) !== everybody);
    if (except.length === 0) return everybody ? 'everybody' : 'nobody';
    return everybody ? { except } : except;
  }

  private read(): Record<string, unknown> {
    try {
      return Object(JSON.parse(this.storage().getItem(this.key) ?? '{}'));
    } catch {
      return {};
    }
  }

  private save(): void {
    this.exceptions = this.exceptions.filter(({ level, ignored }) => level ?? ignored).slice(-MOST_PEOPLE);
    if (Number(this.read().version) > VERSION) return;
    const people = this.account === undefined ? [] : this.exceptions;
    try {
      this.storage().setItem(this.key, JSON.stringify({ version: VERSION, everybody: this.usual, people }));
    } catch {
      // The menu's store has already said that nothing can be saved.
    }
  }
}

function rank(level: Level): number {
  return LEVELS.indexOf(level);
}

function levelIn(value: unknown): Level | undefined {
  return LEVELS.find((level) => level === value);
}
