// What people have typed in a room, newest first.
import { ask } from '../../net/ask';
import { dangerButton } from '../kit/dialogs';
import { type Batch, dropRow, growing, type Redraw } from '../kit/live';
import { box, type Child, initial, prose, row, rows, title } from '../kit/parts';
import { searchForm, type Where } from '../kit/shell';
import { byline, type Message, roomChooser, type Scope, scopeOf, search, within } from './reading';

export async function historyView(redraw: Redraw, where: Where): Promise<Child[]> {
  const scope = await scopeOf(where);
  const { room } = scope;
  if (!room) return [title('History'), rows([], 'There is no room that you may enter, so there is nothing to read.')];
  const q = where.query.get('q');
  const first = await (q ? search(scope, q, 'messages', (message) => rowOf(scope, message)) : batchOf(scope));
  const hosts = room.standing === 'host';
  const clear = dangerButton('Clear the history', {
    question: `Clear the history of “${room.title}”?`,
    warning: 'Every message that anybody has typed there is gone for good.',
    run: () => ask('DELETE', within(scope, 'history')).then(() => 'The history is cleared.'),
    done: redraw,
  });
  const about = `What people have typed in the room${hosts ? '' : ' since you first came'}, newest first.`;
  const empty = q
    ? 'No message has those words. Try fewer.'
    : 'Nothing has been typed here yet. Enter the room and say hello.';
  return [
    title('History', about, roomChooser(scope, '#history')),
    searchForm('Search this room’s history', within(scope, '#history'), where),
    growing(first, 'Show older', empty),
    hosts && !q && first.items.length > 0 && box('actions', clear),
  ];
}

async function batchOf(scope: Scope, before?: number): Promise<Batch> {
  const { messages, more } = await ask<{ messages: Message[]; more: boolean }>(
    'GET',
    within(scope, 'history', { before }),
  );
  const items = messages.map((message) => rowOf(scope, message)).reverse();
  return { items, next: more ? () => batchOf(scope, messages[0].id) : undefined };
}

function rowOf(scope: Scope, { id, author, name, time, text, may_delete: mayDelete }: Message): HTMLElement {
  const remove = dangerButton('Delete', {
    question: 'Delete this message?',
    warning: 'It is gone for good, for everybody.',
    run: () => ask('DELETE', within(scope, `history/${id}`)).then(() => 'The message is deleted.'),
    done: () => dropRow(node),
  });
  const head = byline(author ?? { name, display_name: '' }, time);
  const node = row({
    label: `Message of ${name}`,
    lead: initial(name),
    head,
    body: [prose(text)],
    actions: [mayDelete && remove],
  });
  return node;
}
