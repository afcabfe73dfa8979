// The forum's threads and the characters' journals: their lists, and searching them.
import { ask, MAIN_ROOM } from '../../net/ask';
import { isAtLeast } from '../../net/me';
import { formDialog } from '../kit/dialogs';
import { choice, field, textArea, textInput } from '../kit/fields';
import { type Batch, growing } from '../kit/live';
import { badge, button, card, type Child, facts, initial, link, own, prose, row, rows, title } from '../kit/parts';
import { searchForm, type View, type Where } from '../kit/shell';
import { count, when } from '../kit/words';
import { fullNameOf } from '../rooms';
import { type Post, roomChooser, type Scope, scopeOf, search, type Thread, within } from './reading';
import { audienceOf, KINDS, threadPage, titleOf } from './thread-page';

type Kind = Thread['kind'];

/** Characters of a found post that are shown before the first word that matches. */
const LEAD_IN = 80;

export function threadsView(kind: Kind): View {
  return async (redraw, where) => {
    const scope = await scopeOf(where);
    return where.parts[0] ? threadPage(scope, where, redraw) : listing(kind, scope, where);
  };
}

async function listing(kind: Kind, scope: Scope, where: Where): Promise<Child[]> {
  const { label, section, about, empty } = KINDS[kind];
  const q = where.query.get('q');
  const starts = kind === 'forum' && isAtLeast('member');
  const none = kind === 'forum' && !starts ? 'No threads yet. Members start them, and you can then reply.' : empty;
  return [
    title(label, about, roomChooser(scope, section), starts && button('New thread', () => askForThread(scope), 'main')),
    searchForm(`Search the ${label.toLowerCase()}`, within(scope, section), where),
    ...(q ? await results(kind, scope, q) : [growing(await batchOf(kind, scope), 'Show more', none)]),
  ];
}

async function batchOf(kind: Kind, scope: Scope, before?: number): Promise<Batch> {
  const { threads, more } = await ask<{ threads: Thread[]; more: boolean }>(
    'GET',
    within(scope, 'threads', { kind, before }),
  );
  const next = (): Promise<Batch> => batchOf(kind, scope, threads.at(-1)?.order);
  return { items: threads.map((thread) => threadRow(scope, thread)), next: more ? next : undefined };
}

async function results(kind: Kind, scope: Scope, q: string): Promise<Child[]> {
  const [threads, posts] = await Promise.all([
    kind === 'forum' ? search(scope, q, 'threads', (thread) => threadRow(scope, thread)) : { items: [] },
    search(scope, q, kind === 'forum' ? 'posts' : 'entries', (post) => foundRow(kind, scope, post, q)),
  ]);
  if (threads.items.length + posts.items.length === 0)
    return [rows([], 'Nothing has those words. Try fewer, or another room.')];
  const group = (heading: string, batch: Batch): Child =>
    batch.items.length > 0 && card(heading, growing(batch, 'Show more', ''));
  return [group('Threads', threads), group(kind === 'forum' ? 'Posts' : 'Entries', posts)];
}

function threadRow(scope: Scope, thread: Thread): HTMLElement {
  const { id, kind, author, posts } = thread;
  const size = kind === 'forum' ? count(posts, 'post') : count(posts, 'entry', 'entries');
  return row({
    label: titleOf(thread),
    lead: initial(kind === 'forum' ? (author?.name ?? '') : thread.title),
    head: [link(within(scope, `${KINDS[kind].section}/${id}`), titleOf(thread)), badge(audienceOf(thread))],
    body: [facts(own(fullNameOf(author)), size, when(thread.active))],
  });
}

function foundRow(kind: Kind, scope: Scope, post: Post, q: string): HTMLElement {
  const address = within(scope, `${KINDS[kind].section}/${post.thread}`, { from: post.id });
  const excerpt = prose(excerptOf(post.text, q));
  excerpt.classList.add('brief');
  const head = [link(address, titleOf(post)), facts(own(fullNameOf(post.author)), when(post.time))];
  return row({ label: titleOf(post), head, body: [excerpt] });
}

function excerptOf(text: string, q: string): string {
  const flat = text.replace(/\s+/g, ' ');
  const at = flat.toLowerCase().indexOf(/[\p{L}\p{N}]+/u.exec(q.toLowerCase())?.[0] ?? '');
  const start = at > LEAD_IN ? flat.lastIndexOf(' ', at - LEAD_IN) : -1;
  return start > 0 ? `…${flat.slice(start)}` : flat;
}

function askForThread(scope: Scope): void {
  const [name, text] = [textInput('title'), textArea('text', { rows: 7 })];
  const inRoom = scope.room ? [['room', `Whoever may enter “${scope.room.title}”`] as const] : [];
  const audience = choice(
    'audience',
    [['members', 'Every member'], ...inRoom],
    scope.room?.id === MAIN_ROOM ? 'members' : 'room',
  );
  let id = 0;
  const run = async (): Promise<void> => {
    const thread = { title: name.value.trim(), text: text.value.trim(), audience: audience.value };
    ({ id } = await ask<Thread>('POST', within(scope, 'threads'), thread));
  };
  const fields = [field('Title', name), field('Message', text), field('Who can read it', audience)];
  const done = (): string => (location.hash = within(scope, `#forum/${id}`));
  formDialog('New thread', { draft: 'thread', fields, submit: 'Post', run, done });
}
