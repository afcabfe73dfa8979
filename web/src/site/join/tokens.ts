// What a link leads to: an invitation for a member or a guest, a new password, or the owner's account.
import { ask, pageOf, Refusal } from '../../net/ask';
import { isAtLeast, me } from '../../net/me';
import { make } from '../../ui/dom';
import { accountHint, field, newPasswordField, passwordInput, textInput } from '../kit/fields';
import { action, form } from '../kit/forms';
import type { Redraw } from '../kit/live';
import { box, type Child, hint, link, own, title } from '../kit/parts';
import { sentenceOf } from '../kit/words';
import { accountForm, enter, goInvite, signInForm } from './forms';
import { goOn } from './onward';

interface Offer {
  kind: 'guest' | 'member' | 'reset' | 'setup';
  from: string;
  room: string;
  title: string;
  /** Whose password a reset sets. */
  name: string;
}

export async function offerOf(token: string, redraw: Redraw): Promise<Child[]> {
  let offer: Offer;
  try {
    offer = await ask<Offer>('POST', 'join/look', { token });
  } catch (error) {
    if (error instanceof Refusal && [400, 404, 410].includes(error.status)) return spent(error);
    throw error;
  }
  if (offer.kind === 'guest') return visit(token, offer, redraw);
  if (offer.kind === 'reset') return reset(token, offer);
  if (offer.kind === 'member') return membership(token, offer, redraw);
  return [
    title('Make the owner’s account', 'You can then invite everybody else.'),
    accountForm('Make my account', 'join', { token }, goInvite),
  ];
}

function spent(error: Refusal): Child[] {
  return [
    title('You need a new link'),
    make('p', { role: 'alert' }, sentenceOf(error)),
    hint('Ask whoever sent you this one. If you have already joined with it, you need only sign in.'),
    box(
      'actions',
      me.role === 'stranger' ? link('join', 'Sign in', 'button') : link('home', 'Go to your rooms', 'button'),
    ),
  ];
}

function invitedBy(from: string, ...rest: (Node | string)[]): HTMLElement {
  return make('span', {}, own(from), ' invites you', ...rest);
}

function membership(token: string, { from }: Offer, redraw: Redraw): Child[] {
  const heading = title('Join Tactus', invitedBy(from, ' to become a member.'));
  if (!isAtLeast('member')) return [heading, accountForm('Join', 'join', { token }, goOn)];
  return [
    heading,
    make('p', {}, `You are already signed in, as @${me.name}. This link makes another account.`),
    box(
      'actions',
      link('home', 'Go to your rooms', 'button main'),
      action('Sign out', () => ask('POST', 'logout', {}).then(redraw)),
    ),
  ];
}

function visit(token: string, offer: Offer, redraw: Redraw): Child[] {
  const heading = title(offer.title, invitedBy(offer.from, ' to this room.'));
  const done = (): void => location.replace(pageOf(offer.room));
  if (me.role === 'guest' && me.room === offer.room)
    return [heading, box('actions', link(pageOf(offer.room), 'Enter', 'button main'))];
  if (isAtLeast('member'))
    return [
      heading,
      form({ fields: [], submit: `Enter as @${me.name}`, run: () => ask('POST', 'join', { token }), done }),
    ];
  const name = textInput('name', { autocomplete: 'nickname' as AutoFill });
  const fields = [field('Your name', name, 'The people in the room see it. A guest needs no account or password.')];
  return [
    heading,
    form({
      draft: 'guest',
      fields,
      submit: 'Enter as a guest',
      run: () => enter('join', { token, name: name.value.trim() }),
      done,
    }),
    make('details', {}, make('summary', {}, 'I have an account here'), signInForm(redraw)),
  ];
}

function reset(token: string, { name }: Offer): Child[] {
  const password = passwordInput('password', 'new-password');
  const run = (): Promise<void> => enter('join', { token, password: password.value });
  return [
    title('Choose a new password', `For the account @${name}.`),
    form({
      fields: [accountHint(name), newPasswordField('New password', password)],
      submit: 'Save and sign in',
      run,
      done: goOn,
    }),
  ];
}
