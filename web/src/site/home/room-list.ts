// The rooms that one may enter, with who is there.
import { ask, pageOf } from '../../net/ask';
import { isAtLeast } from '../../net/me';
import { formDialog } from '../kit/dialogs';
import { checkbox, field, textInput, tick } from '../kit/fields';
import { Live, watch } from '../kit/live';
import { box, button, card, type Child, facts, link, own, rows, title } from '../kit/parts';
import { fullNameOf, listRooms, presence, type Room } from '../rooms';

const LOOK_SECONDS = 5;

export async function roomList(): Promise<Child[]> {
  let rooms = await listRooms();
  const tiles = new Live(async () => [tilesOf(rooms)]);
  await tiles.redraw();
  watch(tiles.node, LOOK_SECONDS, async () => {
    const before = JSON.stringify(rooms);
    rooms = await listRooms();
    if (JSON.stringify(rooms) !== before) await tiles.redraw();
  });
  const about = 'Each has its own place, props and characters. Enter with a headset, or with a mouse and keyboard.';
  return [title('Rooms', about, isAtLeast('member') && button('New room', askForRoom, 'main')), tiles.node];
}

export function roomFields(room?: Room): { fields: Child[]; read(): Pick<Room, 'title' | 'open'> } {
  const name = textInput('title', { value: room?.title ?? '' });
  const open = checkbox('open', room?.open ?? false);
  return {
    fields: [
      field('Title', name),
      tick('Open to every member', open, 'Otherwise only those whom you let in may come.'),
    ],
    read: () => ({ title: name.value.trim(), open: open.checked }),
  };
}

function askForRoom(): void {
  const { fields, read } = roomFields();
  let id = '';
  const run = async (): Promise<void> => void ({ id } = await ask<Room>('POST', 'rooms', read()));
  const done = (): string => (location.hash = `#rooms/${id}`);
  formDialog('New room', { draft: 'room', fields, submit: 'Make the room', run, done });
}

function tilesOf(rooms: Room[]): HTMLElement {
  const advice = isAtLeast('member') ? 'Make one with “New room”.' : 'Ask whoever invited you for a new invitation.';
  if (rooms.length === 0) return rows([], `There is no room that you may enter. ${advice}`);
  const mineFirst = (a: Room, b: Room): number => Number(b.standing === 'host') - Number(a.standing === 'host');
  return box('tiles', ...[...rooms].sort(mineFirst).map(tileOf));
}

function tileOf(room: Room): HTMLElement {
  const { id, standing } = room;
  const actions = box(
    'actions',
    link(pageOf(id), 'Enter', 'button main'),
    link(`#history?room=${id}`, 'History', 'button'),
    standing !== 'visitor' && link(`#rooms/${id}`, 'Manage', 'button'),
  );
  const whose = standing === 'host' ? 'Yours' : own(fullNameOf(room.owner));
  return card(
    room.title,
    facts(whose, room.open ? 'Open to members' : 'Private'),
    presence(room),
    Object.assign(actions, { role: 'group', ariaLabel: room.title }),
  );
}
