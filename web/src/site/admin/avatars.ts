// Who may use which of the admins' avatars.
import { ask } from '../../net/ask';
import { me } from '../../net/me';
import { make } from '../../ui/dom';
import { dangerButton, formDialog } from '../kit/dialogs';
import { checkbox, tick } from '../kit/fields';
import type { Redraw } from '../kit/live';
import { badge, button, type Child, facts, initial, own, row, rows, strong, title } from '../kit/parts';
import { nameOf } from '../rooms';
import { listUsers, type User } from './users';

export interface Shared {
  asset: string;
  name: string;
  mine: boolean;
  everybody: boolean;
  users: string[];
}

export async function listShared(): Promise<Shared[]> {
  return (await ask<{ avatars: Shared[] }>('GET', 'admin/avatars')).avatars;
}

export async function avatarsView(redraw: Redraw): Promise<Child[]> {
  const [avatars, users] = await Promise.all([listShared(), listUsers()]);
  const others = users.filter(({ id }) => id !== me.id);
  return [
    title('Avatars', 'Let others wear those that you have added, where their licence allows it.'),
    rows(
      avatars.map((avatar) => avatarRow(avatar, others, redraw)),
      'None yet. Enter a room, choose Avatar, and add a .vrm file. It then shows here.',
    ),
  ];
}

function avatarRow(avatar: Shared, people: User[], done: Redraw): HTMLElement {
  const { asset, mine, everybody, users } = avatar;
  const name = avatar.name || 'Unnamed';
  const shared = everybody || users.length > 0;
  const stop = dangerButton('Stop sharing', {
    question: `Stop sharing “${name}”?`,
    warning: 'Only those who added it themselves can then use it.',
    run: () => ask('DELETE', `admin/avatars/${asset}`),
    done,
  });
  const who = everybody ? 'Everybody may use it' : shared ? users.map((user) => `@${user}`).join(', ') : 'Only you';
  return row({
    label: name,
    lead: initial(name),
    head: [strong(name), shared && badge('Shared', 'good')],
    body: [facts(who, !mine && 'Another admin’s')],
    actions: [mine && button('Share…', () => askWho(avatar, people, done)), shared && stop],
  });
}

function askWho({ asset, name, everybody, users }: Shared, people: User[], done: Redraw): void {
  const all = checkbox('everybody', everybody);
  const boxes = people.map((person) =>
    Object.assign(checkbox('user', users.includes(person.name)), { value: person.name }),
  );
  const ticks = people.map((person, i) => tick(own(`${nameOf(person)} (@${person.name})`), boxes[i]));
  const list = make('fieldset', { disabled: everybody }, make('legend', {}, 'Or only these people'), ...ticks);
  all.onchange = () => (list.disabled = all.checked);
  const run = async (): Promise<string> => {
    await ask('POST', `admin/avatars/${asset}`, {
      everybody: all.checked,
      users: boxes.filter((box) => box.checked).map((box) => box.value),
    });
    return 'Saved.';
  };
  formDialog(`Who may use “${name}”?`, {
    fields: [tick('Everybody', all, 'Guests too.'), list],
    submit: 'Save',
    run,
    done,
  });
}
