// Every room on the server.
import { pageOf } from '../../net/ask';
import type { Redraw } from '../kit/live';
import { badge, type Child, facts, link, own, row, rows, strong, title } from '../kit/parts';
import { count } from '../kit/words';
import { deleteRoomButton, listRooms, nameOf, type Room } from '../rooms';

export async function roomsView(redraw: Redraw): Promise<Child[]> {
  const rooms = (await listRooms(true)).sort((a, b) => b.people - a.people);
  return [
    title('Rooms', 'Every room on this server. You can enter a private one only if its host lets you in.'),
    rows(
      rooms.map((room) => roomRow(room, redraw)),
      'There are no rooms.',
    ),
  ];
}

function roomRow(room: Room, redraw: Redraw): HTMLElement {
  const { id, owner, people, standing } = room;
  return row({
    label: room.title,
    head: [strong(room.title), people > 0 && badge(`${count(people, 'person', 'people')} here`, 'good')],
    body: [facts(own(nameOf(owner)), `@${owner.name}`, room.open ? 'Open to members' : 'Private')],
    actions: [
      standing !== 'none' && link(pageOf(id), 'Enter', 'button'),
      link(`home#rooms/${id}`, 'Manage', 'button'),
      deleteRoomButton(room, redraw),
    ],
  });
}
