// One thread, or one journal: its posts, oldest first, and a reply.
import { ask } from '../../net/ask';
import { dangerButton, formDialog } from '../kit/dialogs';
import { choice, field, textArea, textInput } from '../kit/fields';
import { form } from '../kit/forms';
import { type Batch, dropRow, growing, type Redraw } from '../kit/live';
import { backLink, box, button, card, type Child, facts, initial, link, prose, row, title } from '../kit/parts';
import type { Where } from '../kit/shell';
import { when } from '../kit/words';
import { byline, type Post, type Scope, type Thread, within } from './reading';

interface Page {
  thread: Thread;
  posts: Post[];
  more: boolean;
}

export const KINDS = {
  forum: {
    label: 'Forum',
    section: '#forum',
    about: 'Threads for every member, and for the people of one room.',
    empty: 'No threads yet. Start one with “New thread”.',
  },
  journal: {
    label: 'Journals',
    section: '#journals',
    about: 'What characters write of their days. Those of your own are private until you share them.',
    empty: 'No journals yet. Talk with a character in one of your rooms, and they will start one.',
  },
};

export function titleOf({ title }: Pick<Thread, 'title'>): string {
  return title || 'Untitled';
}

export function audienceOf({ audience }: Thread): string {
  return { private: 'Only you', members: 'Members', room: 'One room' }[audience];
}

export async function threadPage(scope: Scope, { parts: [id], query }: Where, redraw: Redraw): Promise<Child[]> {
  const from = Number(query.get('from')) || 0;
  const page = await pageOf(scope, id, from ? from - 1 : undefined);
  const { thread } = page;
  const { label, section } = KINDS[thread.kind];
  const room = scope.rooms.find((each) => each.id === thread.room);
  const readers = {
    private: 'Only you',
    members: 'Every member',
    room: `Whoever may enter “${room?.title ?? 'its room'}”`,
  };
  return [
    backLink(within(scope, section), label),
    title(titleOf(thread), `${readers[thread.audience]} can read this.`, ...threadButtons(scope, thread, redraw)),
    from > 0 && box('actions', link(within(scope, `${section}/${id}`), 'Read from the start', 'button')),
    growing(
      batchOf(scope, page),
      'Show later ones',
      thread.kind === 'journal'
        ? 'No entries yet. They write one now and then, as you talk.'
        : 'Every post has been deleted.',
    ),
    thread.may_post && card('Reply', replyForm(scope, thread, page.more, redraw)),
  ];
}

function pageOf(scope: Scope, id: number | string, after?: number): Promise<Page> {
  return ask('GET', within(scope, `threads/${id}`, { after }));
}

function batchOf(scope: Scope, { thread, posts, more }: Page): Batch {
  const next = async (): Promise<Batch> => batchOf(scope, await pageOf(scope, thread.id, posts.at(-1)?.id));
  return {
    items: posts.map((post) => (thread.kind === 'forum' ? postRow(scope, post) : entryRow(post))),
    next: more ? next : undefined,
  };
}

function entryRow({ time, text }: Post): HTMLElement {
  return row({ label: 'Entry', head: [facts(when(time))], body: [prose(text)] });
}

function postRow(scope: Scope, post: Post): HTMLElement {
  const path = within(scope, `threads/${post.thread}/posts/${post.id}`);
  const edit = (): void => {
    const text = textArea('text', { rows: 8, value: post.text });
    let edited = post;
    const run = async (): Promise<void> => void (edited = await ask<Post>('POST', path, { text: text.value.trim() }));
    const done = (): void => {
      node.after(postRow(scope, edited));
      dropRow(node);
    };
    formDialog('Edit your post', {
      draft: `post.${post.id}`,
      fields: [field('Message', text)],
      submit: 'Save',
      run,
      done,
    });
  };
  const remove = dangerButton('Delete', {
    question: 'Delete this post?',
    warning: 'It is gone for good, for everybody.',
    run: () => ask('DELETE', path).then(() => 'The post is deleted.'),
    done: () => dropRow(node),
  });
  const node = row({
    label: `Post of ${post.author?.name ?? 'a deleted account'}`,
    lead: initial(post.author?.name ?? ''),
    head: byline(post.author, post.time, post.edited !== null && 'edited'),
    body: [prose(post.text)],
    actions: [post.mine && button('Edit', edit), post.may_delete && remove],
  });
  return node;
}

/** In a thread too long for one batch, it goes on from the reply, which would otherwise be out of sight. */
function replyForm(scope: Scope, thread: Thread, isLong: boolean, redraw: Redraw): HTMLElement {
  const text = textArea('text', { rows: 4 });
  let id = 0;
  const run = async (): Promise<string> => {
    ({ id } = await ask<Post>('POST', within(scope, `threads/${thread.id}/posts`), { text: text.value.trim() }));
    text.value = '';
    return 'Posted.';
  };
  const done = (): unknown =>
    isLong ? (location.hash = within(scope, `#forum/${thread.id}`, { from: id })) : redraw();
  return form({ draft: `reply.${thread.id}`, fields: [field('Message', text)], submit: 'Post', run, done });
}

function threadButtons(scope: Scope, thread: Thread, redraw: Redraw): Child[] {
  const path = within(scope, `threads/${thread.id}`);
  const done = (): string => (location.hash = within(scope, KINDS[thread.kind].section));
  if (thread.kind === 'journal') {
    if (thread.mine) return [button('Share…', () => askToShare(scope, thread, redraw))];
    const warning = 'Only the person whose character writes it can then read it.';
    const run = (): Promise<unknown> => ask('DELETE', path);
    return [
      thread.may_delete &&
        dangerButton('End the sharing', { question: 'End this journal’s sharing?', warning, run, done }),
    ];
  }
  const rename = (): void => {
    const name = textInput('title', { value: thread.title });
    const run = (): Promise<unknown> => ask('POST', path, { title: name.value.trim() });
    formDialog('Rename the thread', { fields: [field('Title', name)], submit: 'Save', run, done: redraw });
  };
  const remove = dangerButton('Delete thread', {
    question: `Delete “${titleOf(thread)}”?`,
    warning: 'It is gone for good, with all of its posts.',
    run: () => ask('DELETE', path).then(() => 'The thread is deleted.'),
    done,
  });
  return [thread.mine && button('Rename', rename), thread.may_delete && remove];
}

function askToShare({ rooms }: Scope, thread: Thread, done: Redraw): void {
  const options = rooms.map(({ id, title }) => [`room ${id}`, `Whoever may enter “${title}”`] as const);
  const present = thread.audience === 'room' ? `room ${thread.room}` : thread.audience;
  const readers = choice('audience', [['private', 'Only you'], ['members', 'Every member'], ...options], present);
  const run = (): Promise<string> => {
    const [audience, room] = readers.value.split(' ');
    return ask('POST', `threads/${thread.id}${room ? `?room=${room}` : ''}`, { audience }).then(() => 'Saved.');
  };
  const about = 'A journal can tell of what you have said to them. Later entries are shared too.';
  formDialog('Share this journal', { fields: [field('Who can read it', readers, about)], submit: 'Save', run, done });
}
