// Invitations: making one, which gives a link to copy, and listing and revoking those that still work.
import { ask } from '../net/ask';
import { isAtLeast } from '../net/me';
import { dangerButton, formDialog, linkDialog } from './kit/dialogs';
import { choice, field, numberInput, textInput } from './kit/fields';
import type { Redraw } from './kit/live';
import { badge, box, button, type Child, facts, own, row, rows, strong, title } from './kit/parts';
import { count, nearly } from './kit/words';
import { listRooms, type Room } from './rooms';

interface Invitation {
  id: number;
  kind: 'guest' | 'member';
  room: string | null;
  from: string;
  note: string;
  uses: number;
  used: number;
  expires: number;
}

const HOUR = 3600;
const DAY = 24 * HOUR;
const SPANS = [
  [String(HOUR), 'An hour'],
  [String(DAY), 'A day'],
  [String(7 * DAY), 'A week'],
  [String(30 * DAY), '30 days'],
] as const;

export async function invitationsView(redraw: Redraw): Promise<Child[]> {
  const hosted = (await listRooms()).filter(({ standing }) => standing === 'host');
  const about = isAtLeast('admin')
    ? 'A member gets an account, with rooms of their own. A guest needs none, and visits one of your rooms for a while.'
    : 'A guest needs no account, and visits one of your rooms for a while. Only an admin can invite a member.';
  const member = isAtLeast('admin') && button('Invite a member', () => askForInvitation([], redraw), 'main');
  const guest = hosted.length > 0 && guestButton(hosted, redraw, member ? '' : 'main');
  const advice =
    member || guest ? 'Make one, and send its link to a friend.' : 'Make a room first, to invite guests to.';
  const list = await listInvitations();
  return [
    title('Invitations', about, guest, member),
    rows(invitationRows(list, hosted, redraw), `No invitation is open. ${advice}`),
  ];
}

export async function listInvitations(): Promise<Invitation[]> {
  return (await ask<{ invitations: Invitation[] }>('GET', 'invitations')).invitations;
}

export function guestButton(hosted: Room[], redraw: Redraw, className = ''): HTMLElement {
  return button('Invite a guest', () => askForInvitation(hosted, redraw), className);
}

export function invitationRows(invitations: Invitation[], hosted: Room[], done: Redraw): HTMLElement[] {
  return invitations.map(({ id, kind, room, from, note, uses, used, expires }) => {
    const place = hosted.find((each) => each.id === room)?.title;
    const name = note || (uses > 1 ? `For ${count(uses, kind)}` : `For a ${kind}`);
    const revoke = dangerButton('Revoke', {
      question: 'Revoke this invitation?',
      warning: 'Its link stops working. Those who have already come stay.',
      run: () => ask('DELETE', `invitations/${id}`).then(() => 'The invitation is revoked.'),
      done,
    });
    return row({
      label: name,
      head: [strong(name), kind === 'guest' ? badge('Guest') : badge('Member', 'notable')],
      body: [
        facts(
          place && own(`To ${place}`),
          own(`From ${from}`),
          `${used} of ${uses} used`,
          `Expires ${nearly(expires)}`,
        ),
      ],
      actions: [revoke],
    });
  });
}

/** For a guest of one of `hosted`, or without any for a member. */
function askForInvitation(hosted: Room[], redraw: Redraw): void {
  const kind = hosted.length > 0 ? 'guest' : 'member';
  const note = textInput('note', { required: false });
  const room = choice(
    'room',
    hosted.map(({ id, title }) => [id, title]),
  );
  const uses = numberInput('uses', 1, { min: '1', max: '100' });
  const [seconds, stay] = [choice('seconds', SPANS, String(7 * DAY)), choice('stay', SPANS, String(DAY))];
  let made = { link: '', expires: 0 };
  const run = async (): Promise<void> => {
    const guest = kind === 'guest' ? { room: room.value, stay: Number(stay.value) } : {};
    made = await ask('POST', 'invitations', {
      kind,
      note: note.value.trim(),
      uses: uses.valueAsNumber,
      seconds: Number(seconds.value),
      ...guest,
    });
  };
  const done = async (): Promise<void> => {
    await redraw();
    linkDialog(
      'Send this link',
      made.link,
      `Whoever has it can join as a ${kind}. It expires ${nearly(made.expires)}.`,
    );
  };
  const fields = [
    field('Who it is for', note, 'Optional. It helps you tell your invitations apart.'),
    hosted.length > 1 && field('Room', room),
    box(
      'columns',
      field('How many people', uses),
      field('The link works for', seconds),
      kind === 'guest' && field('They may stay for', stay),
    ),
  ];
  formDialog(`Invite a ${kind}`, { draft: `invitation.${kind}`, fields, submit: 'Make the link', run, done });
}
