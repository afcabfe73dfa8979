// One's own account: display name, password, headsets and other sessions, export and deletion.
import { ask, request } from '../../net/ask';
import { isAtLeast, me } from '../../net/me';
import { make } from '../../ui/dom';
import { saveAs } from '../../ui/files';
import { dangerButton, dialog } from '../kit/dialogs';
import { accountHint, field, newPasswordField, passwordInput, textInput } from '../kit/fields';
import { action, form } from '../kit/forms';
import { Live, type Redraw } from '../kit/live';
import { badge, box, button, card, type Child, facts, hint, row, rows, strong, title } from '../kit/parts';
import { leave, showHeader } from '../kit/shell';
import { nearly } from '../kit/words';

interface Session {
  id: number;
  current: boolean;
  device: string;
  created: number;
  used: number;
}

export async function accountView(): Promise<Child[]> {
  const sessions = new Live(sessionList);
  await sessions.redraw();
  const role = { guest: 'a guest', member: 'a member', admin: 'an admin' }[me.role as string] ?? 'this server’s owner';
  const stay = me.expires ? ` Your stay ends ${nearly(me.expires)}.` : '';
  const headset = 'Sign in there with a short code, and type no password.';
  return [
    title('Account', `You are @${me.name}, ${role}.${stay}`),
    card('Profile', profileForm()),
    card(
      'Headset',
      hint(headset),
      box(
        'actions',
        action('Pair a headset', () => pair(sessions.redraw)),
      ),
    ),
    isAtLeast('member') && card('Password', passwordForm(sessions.redraw)),
    card('Where you are signed in', sessions.node),
    card(
      'Your data',
      hint(
        'The export is one archive of all that is yours here: scans, avatars, characters, memories, messages and posts.',
      ),
      box('actions', action('Export everything', exportAll), me.role !== 'owner' && deleteButton()),
    ),
  ];
}

function profileForm(): HTMLElement {
  const name = textInput('display_name', { value: me.display_name, autocomplete: 'nickname' as AutoFill });
  const run = async (): Promise<string> => {
    Object.assign(me, await ask('POST', 'me', { display_name: name.value.trim() }));
    showHeader('home');
    return 'Saved.';
  };
  return form({ draft: 'profile', fields: [field('Display name', name, 'What others see.')], submit: 'Save', run });
}

function passwordForm(redraw: Redraw): HTMLElement {
  const [current, password] = [passwordInput('current', 'current-password'), passwordInput('password', 'new-password')];
  const run = async (): Promise<string> => {
    await ask('POST', 'me/password', { current: current.value, password: password.value });
    current.value = password.value = '';
    return 'Your password is changed, and you are signed out everywhere else.';
  };
  const fields = [
    accountHint(me.name),
    box('columns', field('Current password', current), newPasswordField('New password', password)),
  ];
  return form({ fields, submit: 'Change the password', run, done: redraw });
}

async function pair(redraw: Redraw): Promise<void> {
  const { code, link, expires } = await ask<{ code: string; link: string; expires: number }>('POST', 'me/pairing', {});
  const node = dialog('Pair a headset', (close) => [
    make('p', {}, 'In the headset’s browser, open ', make('code', {}, new URL('pair', link).href), ' and type:'),
    make('p', { className: 'figure pairing' }, code),
    hint(`It works once, and expires ${nearly(expires)}. Whoever types it is signed in as you, so show it to nobody.`),
    box('actions', button('Done', close)),
  ]);
  node.addEventListener('close', () => void redraw());
}

async function sessionList(done: Redraw): Promise<Child[]> {
  const { sessions } = await ask<{ sessions: Session[] }>('GET', 'me/sessions');
  const ending = (label: string, question: string, path: string): HTMLElement => {
    const warning = 'It takes effect at once, also in a room.';
    return dangerButton(label, { question, warning, run: () => ask('DELETE', path), done });
  };
  const items = sessions.map(({ id, current, device, created, used }) =>
    row({
      label: deviceOf(device),
      head: [Object.assign(strong(deviceOf(device)), { title: device }), current && badge('This one', 'good')],
      body: [facts(`Signed in ${nearly(created)}`, !current && `Last used ${nearly(used)}`)],
      actions: [!current && ending('Sign out', `Sign out of ${deviceOf(device)}?`, `me/sessions/${id}`)],
    }),
  );
  const others = sessions.length > 2 && ending('Sign out all the others', 'Sign out everywhere else?', 'me/sessions');
  return [rows(items, ''), box('actions', others)];
}

/** From a browser's User-Agent, in which the first of each list that is named is the true one. */
function deviceOf(agent: string): string {
  const first = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([mark]) => agent.includes(mark))?.[1];
  const browser = first({
    OculusBrowser: 'Meta Browser',
    'Edg/': 'Edge',
    'Firefox/': 'Firefox',
    'Chrome/': 'Chrome',
    'Safari/': 'Safari',
  });
  const system = first({
    Quest: 'Quest',
    Android: 'Android',
    iPhone: 'iPhone',
    iPad: 'iPad',
    Windows: 'Windows',
    Mac: 'macOS',
    Linux: 'Linux',
  });
  return browser && system ? `${browser} on ${system}` : agent || 'An unknown device';
}

async function exportAll(): Promise<string> {
  saveAs(await (await request('me/export')).blob(), `tactus-${me.name}.tar`);
  return 'The export is saved. It isn’t encrypted, so keep it somewhere safe.';
}

function deleteButton(): HTMLElement {
  const password = passwordInput('password', 'current-password');
  const hasPassword = isAtLeast('member');
  return dangerButton('Delete my account', {
    question: 'Delete your account?',
    warning:
      'Your rooms, scans, avatars, characters, messages, posts and credits are gone for good. Export first what you want to keep.',
    fields: hasPassword
      ? () => [accountHint(me.name), field('Your password', Object.assign(password, { value: '' }))]
      : undefined,
    run: () => ask('DELETE', 'me', hasPassword ? { password: password.value } : {}),
    done: leave,
  });
}
