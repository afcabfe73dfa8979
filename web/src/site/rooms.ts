// The rooms of docs/sharing.md, as both /home and /admin show them.
import { ask, MAIN_ROOM } from '../net/ask';
import { needsHandle } from '../people/names';
import { make } from '../ui/dom';
import { dangerButton } from './kit/dialogs';
import { box, initial, own } from './kit/parts';

export interface Person {
  name: string;
  display_name: string;
}

export interface Room {
  id: string;
  title: string;
  owner: Person & { id: number };
  /** Whether every member may come. */
  open: boolean;
  standing: 'host' | 'moderator' | 'visitor' | 'none';
  people: number;
  present: Person[];
}

const MOST_FACES = 4;

export async function listRooms(all = false): Promise<Room[]> {
  return (await ask<{ rooms: Room[] }>('GET', all ? 'rooms?all=1' : 'rooms')).rooms;
}

export function nameOf(person: Person | null): string {
  return person ? person.display_name || person.name : 'A deleted account';
}

/** For where their account's name isn't shown beside it. */
export function fullNameOf(person: Person | null): string {
  const name = nameOf(person);
  return person && needsHandle({ player: person.name, name }) ? `${name} (@${person.name})` : name;
}

export function presence({ present }: Room): HTMLElement {
  if (present.length === 0) return make('p', { className: 'present hint' }, 'Nobody is here');
  const faces = box('faces', ...present.slice(0, MOST_FACES).map(({ name }) => initial(name)));
  const names = present.flatMap((person) => [', ', own(fullNameOf(person))]).slice(1);
  return box('present good', faces, box('words', ...names, present.length === 1 ? ' is here' : ' are here'));
}

/** Undefined for the one room that must stay. */
export function deleteRoomButton({ id, title }: Room, done: () => unknown): HTMLElement | undefined {
  if (id === MAIN_ROOM) return undefined;
  return dangerButton('Delete', {
    question: `Delete “${title}”?`,
    warning: 'Everybody in it is turned out, and its history, threads and whiteboard are gone for good.',
    run: () => ask('DELETE', `rooms/${id}`).then(() => 'The room is deleted.'),
    done,
  });
}
