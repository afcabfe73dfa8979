// What the history, the forum and the journals share: the shapes of docs/history.md, and the choice of a room.
import { ask } from '../../net/ask';
import { make } from '../../ui/dom';
import { choice } from '../kit/fields';
import type { Batch } from '../kit/live';
import { type Child, facts, own, strong } from '../kit/parts';
import type { Where } from '../kit/shell';
import { when } from '../kit/words';
import { listRooms, nameOf, type Person, type Room } from '../rooms';

export interface Message {
  id: number;
  time: number;
  author: Person | null;
  /** The player's. */
  name: string;
  text: string;
  may_delete: boolean;
}

export interface Thread {
  id: number;
  kind: 'forum' | 'journal';
  audience: 'private' | 'members' | 'room';
  room: string | null;
  title: string;
  author: Person | null;
  active: number;
  order: number;
  posts: number;
  mine: boolean;
  may_post: boolean;
  may_delete: boolean;
}

export interface Post {
  id: number;
  thread: number;
  title: string;
  time: number;
  edited: number | null;
  author: Person | null;
  text: string;
  mine: boolean;
  may_delete: boolean;
}

interface Found {
  messages: Message;
  threads: Thread;
  posts: Post;
  entries: Post;
}

type Query = Record<string, string | number | undefined>;

/** The rooms that one may read, and the one that the address names. */
export interface Scope {
  rooms: Room[];
  room: Room | undefined;
}

export async function scopeOf({ query }: Where): Promise<Scope> {
  const rooms = await listRooms();
  const room = rooms.find(({ id }) => id === query.get('room'));
  if (query.get('room') && !room) throw new Error('that room is gone, or you may no longer enter it');
  return { rooms, room: room ?? rooms.at(0) };
}

/** A route's path, or a view's address, about the scope's room. */
export function within({ room }: Scope, path: string, more: Query = {}): string {
  const given = Object.entries({ room: room?.id, ...more }).filter(([, value]) => value !== undefined);
  return given.length > 0 ? `${path}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}` : path;
}

export function roomChooser({ rooms, room }: Scope, section: string): Child {
  const select = choice(
    'room',
    rooms.map(({ id, title }) => [id, title]),
    room?.id,
  );
  select.onchange = () => (location.hash = `${section}?room=${select.value}`);
  return rooms.length > 1 && make('label', { className: 'chooser' }, 'Room', select);
}

/** The newest matches in one of the search's lists. */
export async function search<List extends keyof Found>(
  scope: Scope,
  q: string,
  list: List,
  draw: (item: Found[List]) => HTMLElement,
  before?: number,
): Promise<Batch> {
  const path = within(scope, 'search', { q, in: list, before });
  const found = await ask<Record<List, Found[List][]> & { more: string[] }>('GET', path);
  const items: Found[List][] = found[list];
  const next = (): Promise<Batch> => search(scope, q, list, draw, items.at(-1)?.id);
  return { items: items.map(draw), next: found.more.includes(list) ? next : undefined };
}

/** The handle is there too, since anybody can take another's display name. */
export function byline(author: Person | null, time: number, ...more: Child[]): Child[] {
  return [strong(nameOf(author)), facts(author ? own(`@${author.name}`) : false, when(time), ...more)];
}
