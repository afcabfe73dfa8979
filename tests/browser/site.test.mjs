// The pages outside the room: /join, /home and /admin, used by an owner, a member and a guest.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { scene } from '../server/fixture.mjs';
import { startServer } from '../support/server.mjs';
import { launchBrowser, PATIENCE_MS } from './page.mjs';

const PASSWORD = 'correct horse battery';
const marked = (word) => `<q class=x>${word}</q>&amp;"'`;
const [ADA, BEN, ROOM, NOTE, TITLE, POST, WREN, PACK] = 'Ada Ben Den note Friday six Wren Small'.split(' ').map(marked);

const [server, browser] = await Promise.all([startServer({ scene }), launchBrowser()]);
after(() => Promise.all([browser.close(), server.stop()]));
const [ada, ben] = await Promise.all([person(), person()]);

/** Somebody at a browser of their own. What they press and fill is in the topmost dialog, if one is open. */
async function person() {
  const page = await browser.newPage({ viewport: { width: 900, height: 900 } });
  page.setDefaultTimeout(PATIENCE_MS);
  const errors = [];
  page.on('pageerror', ({ message }) => errors.push(message));
  page.on('console', (line) => /Content Security Policy/.test(line.text()) && errors.push(line.text()));
  const top = page.locator('body:not(:has(dialog[open])), dialog[open]:last-of-type');
  const press = (name, scope = top) => scope.getByRole('button', { name, exact: true }).dispatchEvent('click');
  return {
    page,
    errors,
    press,
    go: (path) => page.goto(new URL(path, server.url).href),
    field: (label) => top.getByLabel(label, { exact: true }),
    async submit(values, button) {
      for (const [label, text] of Object.entries(values)) await this.field(label).fill(text);
      await press(button);
    },
    async sees(...texts) {
      for (const text of texts) await page.locator('main, dialog, #toast').getByText(text).first().waitFor();
      assert.equal(await page.locator('.x').count(), 0);
    },
    async takeLink() {
      const link = await this.field('Link').inputValue();
      await press('Done');
      return link;
    },
    async call(method, path, body) {
      const reply = await page.evaluate(
        ([url, init]) =>
          fetch(url, init).then(async (answer) => ({ status: answer.status, text: await answer.text() })),
        [path, { method, body: JSON.stringify(body) }],
      );
      assert.ok(reply.status < 300, reply.text);
      return JSON.parse(reply.text);
    },
  };
}

/** In a page. It stays in the main room, and resolves once the text is stored. */
function typeInRoom(text) {
  const socket = new WebSocket(`ws://${location.host}/ws`);
  return new Promise((resolve) => {
    socket.onmessage = ({ data }) => {
      const { type, version, room, player } = typeof data === 'string' ? JSON.parse(data) : {};
      if (type === 'welcome') socket.send(JSON.stringify({ type: 'text', version, room, player, text }));
      if (type === 'text') resolve();
    };
  });
}

test('the owner makes their account and invites a friend, who joins once', async () => {
  await ada.go('join');
  await ada.sees('everybody signs in');
  await ada.submit({ Name: 'ada', Password: PASSWORD, 'Display name': ADA }, 'Make my account');
  await ada.press('Invite a member');
  await ada.submit({ 'Who it is for': NOTE }, 'Make the link');
  const link = await ada.takeLink();
  await ada.sees(NOTE, ADA);

  await ben.go(link);
  await ben.sees(ADA);
  await ben.submit({ Name: 'ada', Password: PASSWORD, 'Display name': BEN }, 'Join');
  await ben.page.locator('.field:has([name=name][aria-invalid]) .problem:not(:empty)').waitFor();
  await ben.submit({ Name: 'ben' }, 'Join');
  await ben.page.waitForURL('**/home');
  await ada.go(link);
  await ada.sees('You need a new link');
});

test('a post outlasts a reload before it is sent, and is then found, edited and deleted', async () => {
  await ben.go('home#forum');
  await ben.press('New thread');
  await ben.submit({ Title: TITLE, Message: POST }, 'Post');
  await ben.sees('Reply', TITLE, POST, BEN);
  await ben.field('Message').fill('Bring biscuits');
  await ben.page.reload();
  await ben.press('Post');
  const reply = ben.page.getByRole('listitem').nth(1);
  await ben.press('Edit', reply);
  await ben.submit({ Message: 'Bring crumpets' }, 'Save');
  await ben.sees('edited');

  await ada.go('home#forum?q=crumpets');
  await ada.sees('Bring crumpets', TITLE, BEN);
  await ben.press('Delete', reply);
  await ben.sees('Delete this post?');
  await ben.press('Delete');
  await ben.sees('The post is deleted.');
  assert.equal((await ben.call('GET', 'threads')).threads[0].posts, 1);
});

test('names and titles with markup stay text in every view', async () => {
  await ben.go('home#rooms');
  await ben.press('New room');
  await ben.submit({ Title: ROOM }, 'Make the room');
  await ben.submit({ 'A member’s name': 'ada' }, 'Let in');
  await ben.sees(ROOM, ADA);
  await ben.page.evaluate(typeInRoom, POST);

  const { id } = await ada.call('POST', 'admin/characters', { name: WREN, personality: POST });
  const persona = await ada.call('POST', `characters/${id}/adopt`, {});
  await ada.call('POST', `personas/${persona.id}/journal`, { text: NOTE });
  await ada.call('POST', 'admin/credits', {
    on: true,
    packs: [{ id: 's', name: PACK, credits: 9, amount: 250, currency: 'eur' }],
  });
  await ada.call('POST', 'admin/credits/grant', { user: 1, amount: 70, note: NOTE });
  const views = {
    'home#rooms': [ROOM, `${BEN} (@ben) is here`],
    'home#history': [POST, BEN],
    'home#forum': [TITLE, BEN],
    'home#journals': [WREN, ADA],
    'home#journals?q=note': [NOTE],
    'home#characters': [WREN, POST],
    'home#credits': ['70 credits', NOTE],
    'home#account': ['This one'],
    'admin#rooms': [ROOM, BEN],
    'admin#models': ['Main model'],
    'admin#characters': [WREN, POST],
    'admin#credits': [PACK, '2.50'],
    'admin#users': [ADA, BEN],
  };
  await ada.go('home');
  for (const [path, texts] of Object.entries(views)) {
    await ada.page.evaluate(() => document.querySelector('main')?.replaceChildren());
    await ada.go(path);
    await ada.sees(...texts);
  }
});

test('the owner makes a member an admin', async () => {
  await ben.go('admin');
  await ben.sees('This page is for admins');
  await ada.press('Manage');
  await ada.field('Role').selectOption('admin');
  await ada.press('Change the role');
  await ada.sees('@ben is now an admin.');
  await ben.page.reload();
  await ben.sees('2 members');
});

test('signing out works, and signing in leads back only to our own pages', async () => {
  await ben.press('Sign out');
  await ben.page.waitForURL('**/join');
  assert.equal((await ben.call('GET', 'me')).role, 'stranger');
  await ben.go('home#forum');
  await ben.submit({ Name: 'ben', Password: 'not the password' }, 'Sign in');
  await ben.page.locator('.problem:not(:empty)').waitFor();
  await ben.submit({ Password: PASSWORD }, 'Sign in');
  await ben.page.waitForURL('**/home#forum');
  await ben.go(`join?next=//${new URL(server.url).host}/admin`);
  await ben.page.waitForURL((url) => url.pathname === '/home');
});

test('a session that ends elsewhere leads to signing in, and a guest’s link to its room', async () => {
  await ben.sees(ROOM);
  const { id } = await ben.call('GET', 'me');
  await ada.call('DELETE', `admin/users/${id}/sessions`);
  await ben.page.evaluate(() => (location.hash = '#history'));
  await ben.sees('Accounts come by invitation');

  const room = await ada.call('POST', 'rooms', { title: ROOM });
  await ben.go((await ada.call('POST', 'invitations', { kind: 'guest', room: room.id })).link);
  await ben.sees(ROOM, ADA);
  // The 3D page is slow to open, and has tests of its own.
  await ben.page.route(
    ({ pathname }) => pathname === '/',
    (route) => route.fulfill({ body: 'The room' }),
  );
  await ben.submit({ 'Your name': BEN }, 'Enter as a guest');
  await ben.page.waitForURL(`**/?room=${room.id}`);
  assert.deepEqual([...ada.errors, ...ben.errors], []);
});
