// The ways in: a password, a pairing code, and a new account.
import { ask } from '../../net/ask';
import { me } from '../../net/me';
import { make } from '../../ui/dom';
import { exactInput, field, newPasswordField, passwordInput, textInput } from '../kit/fields';
import { form } from '../kit/forms';
import { type Child, hint, link, title } from '../kit/parts';
import { goOn } from './onward';

export async function enter(route: string, body: object): Promise<void> {
  Object.assign(me, await ask('POST', route, body));
}

export function signInForm(done: () => unknown): HTMLElement {
  const name = exactInput('name', { autocomplete: 'username' });
  const password = passwordInput('password', 'current-password');
  const run = (): Promise<void> =>
    enter('login', { name: name.value.trim().replace(/^@/, ''), password: password.value });
  return form({ fields: [field('Name', name), field('Password', password)], submit: 'Sign in', run, done });
}

export function signIn(): Child[] {
  return [
    title('Sign in'),
    signInForm(goOn),
    hint('In a headset? ', link('#pair', 'Sign in with a code'), '.'),
    hint(
      'Accounts come by invitation: ask somebody who is here. If you forget your password, ask an admin for a reset link.',
    ),
  ];
}

export function pairing(given: string): Child[] {
  const code = exactInput('code', {
    value: given,
    className: 'pairing',
    autocapitalize: 'characters',
    autocomplete: 'one-time-code',
  });
  const run = (): Promise<void> => enter('pair', { code: code.value.replace(/[\s-]/g, '') });
  return [
    title('Pair this headset', 'On a device where you are signed in, open Account and choose “Pair a headset”.'),
    form({ fields: [field('Code', code)], submit: 'Sign in', run, done: goOn }),
    hint('Or ', link('join', 'sign in with a password'), '.'),
  ];
}

/** `more` goes to `route` with the name, display name and password. */
export function accountForm(submit: string, route: string, more: object, done: () => unknown): HTMLElement {
  const name = exactInput('name', { autocomplete: 'username' });
  const password = passwordInput('password', 'new-password');
  const shown = textInput('display_name', { required: false, autocomplete: 'nickname' as AutoFill });
  const run = (): Promise<void> =>
    enter(route, {
      ...more,
      name: name.value.trim(),
      password: password.value,
      display_name: shown.value.trim() || undefined,
    });
  const fields = [
    field('Name', name, 'To sign in with: up to 32 of a–z, 0–9, - and _.'),
    newPasswordField('Password', password),
    field('Display name', shown, 'Optional. What others see, in any letters.'),
  ];
  return form({ draft: 'account', fields, submit, run, done });
}

export function goInvite(): void {
  location.replace('home#invitations');
}

export function firstAccount(): Child[] {
  const code = (text: string): HTMLElement => make('code', {}, text);
  const points = [
    ['From then on everybody signs in, you too, also on this machine. That can’t be switched off again.'],
    ['Your scans, avatars, characters and memories stay yours. Friends see only what a room is showing.'],
    [
      'Friends must be able to reach this server: start it with ',
      code('--lan'),
      ', or behind a proxy with ',
      code('--public-url'),
      '.',
    ],
  ];
  return [
    title('Invite friends', 'First make your own account, as this server’s owner.'),
    make('ul', { className: 'points' }, ...points.map((words) => make('li', {}, ...words))),
    accountForm('Make my account', 'setup', {}, goInvite),
    hint('Or ', link('./', 'go on alone'), ', which needs no account.'),
  ];
}

export function ownerless(): Child[] {
  const command = make('code', {}, 'tactus account owner NAME');
  return [
    title('This server has no owner yet'),
    make(
      'p',
      {},
      'If it is yours, open the link that it printed when it started, or run ',
      command,
      ' on its machine.',
    ),
  ];
}
