// One room, for its host: its title, who may come, who is muted or kept out, and its guests' invitations.
import { ask, pageOf } from '../../net/ask';
import { me } from '../../net/me';
import { guestButton, invitationRows, listInvitations } from '../invitations';
import { dangerButton } from '../kit/dialogs';
import { exactInput, field } from '../kit/fields';
import { action, form } from '../kit/forms';
import { live, type Redraw } from '../kit/live';
import {
  backLink,
  badge,
  box,
  card,
  type Child,
  facts,
  hint,
  initial,
  link,
  row,
  rows,
  strong,
  title,
} from '../kit/parts';
import { deleteRoomButton, nameOf, type Person, presence, type Room } from '../rooms';
import { roomFields } from './room-list';

interface Entry extends Person {
  admitted: boolean;
  muted: boolean;
  kept_out: boolean;
}

export async function roomPage(id: string, redraw: Redraw): Promise<Child[]> {
  const room = await ask<Room>('GET', `rooms/${id}`);
  const hosts = room.standing === 'host';
  const [entry, guests] = await Promise.all([
    me.accounts && room.standing !== 'visitor' && live((again) => entryList(room, again)),
    me.accounts && hosts && live((again) => guestList(room, again)),
  ]);
  const remove = room.standing !== 'visitor' && deleteRoomButton(room, () => (location.hash = '#rooms'));
  return [
    backLink('#rooms', 'Rooms'),
    title(room.title, false, room.standing !== 'none' && link(pageOf(id), 'Enter', 'button main')),
    room.standing !== 'none' && presence(room),
    entry &&
      card(
        'Who may come',
        hint(room.open ? 'Every member, unless they are kept out.' : 'Only those who are let in.'),
        entry,
      ),
    guests && card('Guests', hint('A guest needs no account, and can enter only this room.'), guests),
    hosts ? card('Settings', settings(room, redraw, remove)) : box('actions', remove),
  ];
}

function settings(room: Room, done: Redraw, remove: Child): HTMLElement {
  const { fields, read } = roomFields(room);
  const run = (): Promise<string> => ask('POST', `rooms/${room.id}`, read()).then(() => 'Saved.');
  return form({ draft: `room.${room.id}`, fields, submit: 'Save', run, done, beside: [remove] });
}

async function entryList(room: Room, redraw: Redraw): Promise<Child[]> {
  const { entry } = await ask<{ entry: Entry[] }>('GET', `rooms/${room.id}/entry`);
  const empty = room.open ? 'Nobody is muted or kept out.' : 'Nobody is let in yet. Add a member by their name.';
  const list = rows(
    entry.map((person) => entryRow(room, person, redraw)),
    empty,
  );
  if (room.standing !== 'host') return [list];
  const name = exactInput('name');
  const run = (): Promise<string> =>
    ask('POST', `rooms/${room.id}/entry`, { name: name.value.trim().replace(/^@/, '') }).then(
      () => 'They may come in.',
    );
  const fields = [field('A member’s name', name, 'The one that they sign in with.')];
  return [list, form({ draft: `entry.${room.id}`, fields, submit: 'Let in', run, done: redraw })];
}

function entryRow(room: Room, person: Entry, done: Redraw): HTMLElement {
  const path = `rooms/${room.id}/entry/${encodeURIComponent(person.name)}`;
  const lift = (label: string, change: Partial<Entry>): HTMLElement =>
    action(label, () => ask('POST', path, change).then(done));
  const takeEntry = dangerButton('Take entry away', {
    question: `Take entry away from ${nameOf(person)}?`,
    warning: room.open
      ? 'They can still come while the room is open to members.'
      : 'If they are here, they are turned out.',
    run: () => ask('DELETE', path),
    done,
  });
  return row({
    label: person.name,
    lead: initial(person.name),
    head: [
      strong(nameOf(person)),
      person.muted && badge('Muted', 'notable'),
      person.kept_out && badge('Kept out', 'bad'),
    ],
    body: [facts(`@${person.name}`, person.admitted && !person.kept_out && 'Let in')],
    actions: [
      person.muted && lift('Unmute', { muted: false }),
      person.kept_out && lift('Lift the ban', { kept_out: false }),
      person.admitted && !person.kept_out && room.standing === 'host' && takeEntry,
    ],
  });
}

async function guestList(room: Room, redraw: Redraw): Promise<Child[]> {
  const open = (await listInvitations()).filter((invitation) => invitation.room === room.id);
  return [
    open.length > 0 && rows(invitationRows(open, [room], redraw), ''),
    box('actions', guestButton([room], redraw)),
  ];
}
