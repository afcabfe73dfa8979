// Everybody's accounts: roles, suspension, reset links and deletion.
import { ask } from '../../net/ask';
import { me, type Role, ROLES } from '../../net/me';
import { dangerButton, dialog, linkDialog } from '../kit/dialogs';
import { choice, exactInput, field } from '../kit/fields';
import { action, form, wrong } from '../kit/forms';
import { type Batch, growing, type Redraw } from '../kit/live';
import { badge, box, button, type Child, facts, hint, initial, link, row, rows, strong, title } from '../kit/parts';
import { searchForm, type Where } from '../kit/shell';
import { capitalised, count, nearly } from '../kit/words';
import { nameOf, type Person } from '../rooms';

export interface User extends Person {
  id: number;
  role: Role;
  suspended: boolean;
  created: number;
  expires: number | null;
  seen: number | null;
}

const BATCH = 100;
const RANKS = [
  ['member', 'Member'],
  ['admin', 'Admin'],
] as const;

export async function listUsers(): Promise<User[]> {
  return (await ask<{ users: User[] }>('GET', 'admin/users')).users;
}

export async function usersView(redraw: Redraw, where: Where): Promise<Child[]> {
  const users = (await listUsers()).sort((a, b) => rankOf(b) - rankOf(a) || a.name.localeCompare(b.name));
  const q = where.query.get('q')?.toLowerCase() ?? '';
  const found = users.filter(({ name, display_name: shown }) => `@${name} ${shown}`.toLowerCase().includes(q));
  const batchFrom = (start: number): Batch => ({
    items: found.slice(start, start + BATCH).map((user) => userRow(user, redraw)),
    next: start + BATCH < found.length ? async () => batchFrom(start + BATCH) : undefined,
  });
  const guests = users.filter(({ role }) => role === 'guest').length;
  const about = `${count(users.length - guests, 'member')} and ${count(guests, 'guest')}. You manage their accounts, and can’t read what is theirs.`;
  return [
    title('People', about, link('#invitations', 'Invite somebody', 'button main')),
    searchForm('Find by name', '#users', where),
    growing(batchFrom(0), 'Show more', 'Nobody has that name.'),
  ];
}

function rankOf({ role }: Pick<User, 'role'>): number {
  return ROLES.indexOf(role);
}

function userRow(user: User, redraw: Redraw): HTMLElement {
  const { name, role, suspended, created, expires, seen } = user;
  const standing = badge(capitalised(role), role === 'owner' || role === 'admin' ? 'notable' : 'plain');
  return row({
    label: name,
    lead: initial(name),
    head: [
      strong(nameOf(user)),
      standing,
      user.id === me.id && badge('You', 'good'),
      suspended && badge('Suspended', 'bad'),
    ],
    body: [
      facts(
        `@${name}`,
        expires ? `Stay ends ${nearly(expires)}` : `Joined ${nearly(created)}`,
        seen ? `Seen ${nearly(seen)}` : 'Signed out',
      ),
    ],
    actions: [rankOf(user) < rankOf(me) && button('Manage', () => manage(user, redraw))],
  });
}

function manage(user: User, redraw: Redraw): void {
  dialog(nameOf(user), (close) => {
    const done = (): Promise<void> => (close(), redraw());
    const line = (about: string, control: Child): HTMLElement =>
      row({ label: user.name, head: [hint(about)], actions: [control] });
    const measures = [
      user.role === 'member' && line('For a password that is forgotten.', resetButton(user, done)),
      line('Ends their sessions on every device.', signOutButton(user, done)),
      line('Shuts them out for now, and keeps what is theirs.', suspendButton(user, done)),
      line('Removes the account, with all that is theirs.', deleteButton(user, done)),
    ];
    return [
      hint(`@${user.name}`),
      user.role !== 'guest' && roleForm(user, done),
      rows(
        measures.filter((each) => each !== false),
        '',
      ),
      box('actions', button('Close', close)),
    ];
  });
}

function roleForm({ id, name, role }: User, done: Redraw): HTMLElement {
  const wanted = choice('role', RANKS, role);
  const run = (): Promise<string> =>
    ask<User>('POST', `admin/users/${id}`, { role: wanted.value }).then(
      (now) => `@${name} is now ${now.role === 'admin' ? 'an admin' : 'a member'}.`,
    );
  const about = `An admin manages members, guests, models and credits.${me.role === 'owner' ? '' : ' Only the owner can undo it.'}`;
  return form({ fields: [field('Role', wanted, about)], submit: 'Change the role', run, done });
}

function resetButton({ id, name }: User, done: Redraw): HTMLElement {
  let made = { link: '', expires: 0 };
  return dangerButton('Make a reset link', {
    question: `Make a reset link for @${name}?`,
    warning: 'Whoever has the link can choose a new password, and so get into their account. Send it only to them.',
    run: async () => void (made = await ask('POST', `admin/users/${id}/reset`, {})),
    done: () =>
      done().then(() =>
        linkDialog(`Send this to @${name}`, made.link, `It works once, and expires ${nearly(made.expires)}.`),
      ),
  });
}

function signOutButton({ id, name, role }: User, done: Redraw): HTMLElement {
  return dangerButton('Sign them out', {
    question: `Sign @${name} out everywhere?`,
    warning:
      role === 'guest'
        ? 'A guest has no password, and will need a new invitation.'
        : 'They leave any room at once, and can sign in again.',
    run: () => ask('DELETE', `admin/users/${id}/sessions`).then(() => `@${name} is signed out.`),
    done,
  });
}

function suspendButton({ id, name, suspended }: User, done: Redraw): HTMLElement {
  const run = (): Promise<unknown> => ask('POST', `admin/users/${id}`, { suspended: !suspended });
  if (suspended) return action('End the suspension', () => run().then(done));
  const warning =
    'They leave any room at once, their invitations are revoked, and they can’t sign in until you end it.';
  return dangerButton('Suspend', { question: `Suspend @${name}?`, warning, run, done });
}

function deleteButton({ id, name }: User, done: Redraw): HTMLElement {
  const typed = exactInput('confirmation');
  const run = async (): Promise<string> => {
    if (typed.value.trim().replace(/^@/, '').toLowerCase() !== name) throw wrong(typed.name, `type ${name} to go on`);
    await ask('DELETE', `admin/users/${id}`);
    return `@${name} is deleted.`;
  };
  return dangerButton('Delete the account', {
    question: `Delete @${name}?`,
    warning: 'Their rooms, scans, avatars, characters, messages, posts and credits are gone for good.',
    fields: () => [field(`Type their name, ${name}`, Object.assign(typed, { value: '' }))],
    run,
    done,
  });
}
