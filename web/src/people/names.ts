// How a person is named to others. A display name is any text, and only an account's name is theirs alone.
import { cut } from '../menu/rows';

export interface Named {
  /** The account's name. */
  player: string;
  /** The display name. */
  name: string;
}

const LONGEST_NAME = 28;

const plain = (name: string): string => name.toLowerCase().replaceAll(' ', '-');

/** Unless the display name only spells the account's, and nobody in `company` has it too. */
export function needsHandle({ player, name }: Named, company: readonly Named[] = []): boolean {
  const shared = company.some((other) => other.player !== player && plain(other.name) === plain(name));
  return shared || plain(name) !== plain(player);
}

/** Such as "Ada", or "Olive (@olive-2)". The account's name is never what is cut off. */
export function labelOf(person: Named, company: readonly Named[] = []): string {
  const name = cut(person.name, LONGEST_NAME);
  return needsHandle(person, company) ? `${name} (@${person.player})` : name;
}
