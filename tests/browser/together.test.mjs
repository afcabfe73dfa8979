// Two people in one room: the host in an emulated headset, and a guest with a mouse, who faces them over a table.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { addGuest, startWithAccounts } from '../support/accounts.mjs';
import { concatenate, silence, synthesise, wavOf } from '../support/speech.mjs';
import * as boards from './boards.mjs';
import { enterVr, moveGrip, squeeze } from './headset.mjs';
import { launchBrowser, openPage, pointAt, simulate, until, untilText, watchPainting } from './page.mjs';
import { positionOf, untilAbove } from './playground.mjs';

const NAME = '<b>Gus</b> & <img src=x>';
const TEXT = '<script>alert(1)</script> <i>hello</i> &amp;';
const TOP = 0.8;
const scene = {
  version: 1,
  bodies: [
    { name: 'table', shape: { box: [1.4, 0.05, 0.7] }, pose: [0, TOP - 0.025, -0.55] },
    { name: 'baton', shape: { box: [0.04, 0.04, 0.36] }, mass: 0.3, pose: [0.35, TOP + 0.02, -0.55] },
    { name: 'crate', shape: { box: [0.2, 0.2, 0.36] }, mass: 14, pose: [-0.15, TOP + 0.1, -0.55] },
    ...boards.bodies,
  ],
  players: [{ name: 'near' }, { name: 'far', pose: [0, 0, -0.95, 0, 1, 0, 0] }],
};

let [browser, server, host, guest, accounts] = [];

function open(person, options) {
  const prepare = (page) => Promise.all([page.context().addCookies([person.cookie]), watchPainting(page)]);
  // Two pages at the usual rate would leave a small machine little time for the server.
  const periods = { monitor: 60, headset: 60 };
  return openPage(browser, server.url, { viewport: { width: 560, height: 420 }, periods, prepare, ...options });
}

before(async () => {
  accounts = await startWithAccounts({ scene, people: [] });
  server = accounts.server;
  const wav = join(server.folder, 'greeting.wav');
  await writeFile(wav, wavOf(concatenate(synthesise('Hello, can you hear me over there?'), silence(0.4))));
  const fake = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
  browser = await launchBrowser([...fake, `--use-file-for-fake-audio-capture=${wav}`]);
  accounts.guest = await addGuest(accounts.owner, NAME);
  host = await open(accounts.owner, { headset: true });
  await until(host, ({ self }) => self.head);
  [guest] = await Promise.all([open(accounts.guest), enterVr(host)]);
  await untilText(guest, '#people-count', '2');
});

after(async () => {
  await browser?.close();
  await server?.stop();
});

const untilPainted = (page, text) => until(page, (_, what) => window.painted.some((each) => each.includes(what)), text);
const untilHolding = (page, name) => until(page, ({ self }, what) => self.right.holding === what, name);
/** The host's page is behind the headset's picture. */
const press = (id) => host.evaluate((name) => document.getElementById(name).click(), id);
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));

test('each sees the other, and a name and a text with markup stay text', async () => {
  await untilPainted(guest, 'olive');
  const label = `${NAME} (@${accounts.guest.name})`;
  await untilPainted(host, label);
  await guest.keyboard.press('y');
  await guest.keyboard.insertText(TEXT);
  await guest.keyboard.press('Enter');
  await untilPainted(host, '<script>alert(1)</script>');
  await untilText(host, '#people-feed', `${label} ${TEXT}`);
  await until(guest, () => document.querySelector('#people .lines p:not(.sending, .notice)'));
  assert.match(await guest.locator('.persons').textContent(), /olive.*Host.*<b>Gus<\/b>.*You/s);
  for (const page of [host, guest]) assert.equal(await page.locator('[id^=people] :is(b, i, img, script)').count(), 0);
  assert.equal(await guest.locator('#reset, #save, #invite').filter({ visible: true }).count(), 0);
  await guest.keyboard.press('Escape');
});

test('a prop goes from a controller to a mouse without a jump', async (t) => {
  await moveGrip(host, [0.35, TOP + 0.14, -0.42]);
  await squeeze(host, 1);
  await untilHolding(host, 'baton');
  await moveGrip(host, [0.3, 1.2, -0.45]);
  await until(host, ({ self: { right } }) => Math.hypot(...right.velocity) < 0.001);
  const offered = await positionOf(host, 'baton');
  await untilAbove(guest, 'baton', offered[1] - 0.001);
  await pointAt(guest, [offered[0], offered[1] + 0.02, offered[2] - 0.13]);
  await untilText(guest, '#hint', 'pick up baton');
  await guest.mouse.down();
  await untilHolding(guest, 'baton');
  await squeeze(host, 0);
  await untilHolding(host, null);
  await simulate(host, 0.3);
  const moved = distance(await positionOf(host, 'baton'), offered);
  t.diagnostic(`the handover moves it by ${(1000 * moved).toFixed(1)} mm`);
  assert.ok(moved < 0.01);
  await guest.mouse.up();
  await untilHolding(guest, null);
});

test('two people lift 14 kg, which neither can with one hand', async (t) => {
  const [x, y, z] = await positionOf(host, 'crate');
  const grip = [x, y + 0.19, z + 0.13];
  const raised = [grip[0], grip[1] + 0.25, grip[2]];
  const hosts = {
    take: () => squeeze(host, 1).then(() => untilHolding(host, 'crate')),
    lift: () => moveGrip(host, raised),
    leave: () => moveGrip(host, grip).then(() => squeeze(host, 0)),
  };
  const guests = {
    take: async () => {
      await pointAt(guest, [x, y + 0.1, z - 0.13]);
      await guest.mouse.down();
      await untilHolding(guest, 'crate');
    },
    lift: async () => {
      await pointAt(guest, [x, y + 0.35, z - 0.13]);
      await until(guest, ({ self }, height) => self.right.target[1] > height, y + 0.33);
    },
    leave: () => guest.mouse.up(),
  };
  await moveGrip(host, [grip[0], 1.3, grip[2]]);
  await moveGrip(host, grip);
  const lifted = async () => (await simulate(host, 0.4), (await positionOf(host, 'crate'))[1] - y);

  for (const alone of [hosts, guests]) {
    await alone.take();
    await alone.lift();
    const height = await lifted();
    t.diagnostic(`one hand lifts it by ${height.toFixed(3)} m`);
    assert.ok(height < 0.05);
    await alone.leave();
    await until(host, ({ frame }) => Object.values(frame.players).every(({ right }) => !right.holding));
    await simulate(host, 0.3);
  }
  for (const step of ['take', 'lift']) await Promise.all([hosts[step](), guests[step]()]);
  for (const page of [host, guest]) await untilAbove(page, 'crate', y + 0.2);
  t.diagnostic(`two lift it by ${(await lifted()).toFixed(3)} m`);
  await Promise.all([squeeze(host, 0), guests.leave()]);
});

test('both see a line on the whiteboard, and a video in step', async (t) => {
  const writing = boards.checkWhiteboard([host, guest], server, await addGuest(accounts.owner, 'wes'));
  const [apart] = await Promise.all([boards.checkScreen([host, guest]), writing]);
  t.diagnostic(`the videos are ${(1000 * apart).toFixed(0)} ms apart`);
  await untilPainted(host, 'wes left');
});

test("the guest's voice is heard by the host, whose list shows who speaks", async () => {
  await press('open-people');
  await guest.locator('#people-microphone').click();
  await until(host, (_, name) => document.querySelector(`.speaking[data-player="${name}"]`), accounts.guest.name);
  await guest.locator('#people-microphone').click();
  await until(host, () => !document.querySelector('.speaking'));
});

test('consent is kept over a reconnection, and a guest who is muted or removed is told', async () => {
  await guest.locator('#open-people').click();
  await guest.locator('summary', { hasText: 'olive' }).click();
  await guest.getByRole('group', { name: 'They may' }).getByText('Grab').click();
  await guest.evaluate(() => (window.dropped = window.seen.socket).close());
  await until(guest, ({ socket, self }) => socket !== window.dropped && self.left?.tracked);
  const [x, y, z] = await guest.evaluate(() => window.seen.self.left.pose);
  await moveGrip(host, [x, y + 0.09, z]);
  // A page that stalls loses its tracking, and an untracked hand can't be taken.
  for (let tries = 0; !(await host.evaluate(() => window.seen.events.some(({ bone }) => bone))); tries++) {
    assert.ok(tries < 20, 'the hand was never taken');
    for (const grip of [0, 1]) {
      await squeeze(host, grip);
      await until(host, ({ self }, closed) => self.right.gripping === closed, grip === 1);
    }
  }
  await untilText(guest, '#people .lines', 'olive takes your hand');

  await press(`mute/${accounts.guest.name}`);
  await untilText(guest, '#people .lines', 'You have been muted');
  await untilText(host, '.persons', 'Muted');
  for (let times = 0; times < 2; times++) await press(`remove/${accounts.guest.name}`);
  await guest.getByRole('dialog').getByText('You were removed from this room').waitFor();
  await untilText(host, '#people-count', '1');
  assert.deepEqual([...host.errors, ...guest.errors], []);
});
