// Touching and posing a character, in the page and in an emulated headset.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../support/server.mjs';
import { enterVr, moveGrip, squeeze } from './headset.mjs';
import { placeOf, pressA, shoot } from './menu.mjs';
import { launchBrowser, newestFrame, openPage, pointAt, until } from './page.mjs';

const scene = {
  characters: [{ name: 'kai', pose: [0, 0, -0.6, 0, 1, 0, 0] }],
  // The hand aims at it while it takes hold of them.
  bodies: [{ name: 'ball', mass: 1, shape: { sphere: 0.5 }, pose: [0.25, 0.5, -2.5] }],
};

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer({ scene })])));
after(() => Promise.all([browser.close(), server.stop()]));

async function open(t, options) {
  const page = await openPage(browser, server.url, options);
  t.after(() => page.close());
  await until(page, ({ frame }) => frame.characters.kai);
  return page;
}

const kai = async (page) => (await newestFrame(page)).characters.kai;

test('in an emulated headset', async (t) => {
  const page = await open(t, { headset: true, viewport: { width: 360, height: 260 } });
  await enterVr(page);

  await t.test('a squeeze takes their forearm, and not the prop beyond it', async () => {
    const [x, y, z] = (await kai(page)).joints.leftHand;
    await moveGrip(page, [x + 0.08, y + 0.1, z + 0.2]);
    await moveGrip(page, [x + 0.08, y + 0.1, z]);
    await until(page, ({ self }) => self.right.interactor.aimed_at === 'ball' && self.right.skin);
    await squeeze(page, 1);
    await until(page, ({ self }) => self.right.holding_character === 'kai');
    await page.waitForFunction(() => /holding you/.test(document.getElementById('felt').textContent));
    await squeeze(page, 0);
    await until(page, ({ self }) => !self.right.holding_character);
    const events = await page.evaluate(() => window.seen.events);
    assert.doesNotMatch(JSON.stringify(events), /acquire/);
  });

  await t.test('the panel turns hold mode on', async () => {
    await moveGrip(page, [0.6, 1.3, 0]);
    await pressA(page, ({ self }) => self.panel);
    for (const id of ['tab/Body', 'Hold mode/On']) await shoot(page, placeOf('Body', id));
    await until(page, ({ frame }) => frame.characters.kai.hold_mode);
  });
  assert.deepEqual(page.errors, []);
});

test('on the page', async (t) => {
  const page = await open(t, { viewport: { width: 900, height: 700 } });
  const settings = page.getByRole('region', { name: 'Settings' });
  /** By an event, which leaves the cursor where it is. */
  const press = (name, row) =>
    (row ? settings.getByRole('group', { name: row, exact: true }) : settings)
      .getByRole('button', { name, exact: true })
      .dispatchEvent('click');
  const toggleSettings = () => page.getByRole('button', { name: 'Settings' }).dispatchEvent('click');
  await page.getByRole('button', { name: 'Reset props' }).dispatchEvent('click');
  await until(page, ({ frame }) => !frame.characters.kai.hold_mode);
  await toggleSettings();
  await press('Body');
  await press('On', 'Balance');
  await press('On', 'Hold mode');
  await toggleSettings();
  const [x, y, z] = (await kai(page)).joints.rightHand;

  await t.test('the mouse rests on an arm, which they feel, and lifts it', async () => {
    await pointAt(page, [x, y + 0.12, z]);
    await page.waitForFunction(() => /^kai feels: .* your right/.test(document.getElementById('felt').textContent));
    assert.match(await page.textContent('#hint-text'), /^Touching kai's right/);
    await page.mouse.down();
    await until(page, ({ self }) => self.right.holding_character === 'kai');
    await page.mouse.wheel(0, 300);
    await pointAt(page, [x - 0.1, y + 0.4, z]);
    await until(page, ({ frame }, height) => frame.characters.kai.joints.rightHand[1] > height, y + 0.25);
    await page.mouse.up();
    await page.mouse.move(5, 560);
    await until(page, ({ frame }) => frame.characters.kai.touches.length === 0);
  });

  await t.test('that pose is saved, dropped and struck again', async () => {
    await toggleSettings();
    await press('Save');
    // The new pose's button redraws the rows, and a click on an old one would be lost.
    await settings.getByRole('button', { name: 'Pose 1', exact: true }).waitFor();
    await press('Relax');
    await until(page, ({ frame }, height) => frame.characters.kai.joints.rightHand[1] < height, y + 0.08);
    await press('Pose 1');
    await until(page, ({ frame }, height) => frame.characters.kai.joints.rightHand[1] > height, y + 0.2);
  });

  await t.test('the caption can be turned off', async () => {
    await press('Off', 'Feelings');
    await page.waitForFunction(() => document.getElementById('felt').textContent === '');
    const { settings: stored } = await page.evaluate(() => JSON.parse(localStorage.getItem('tactus.settings')));
    assert.deepEqual(stored, { balance: 'on', feelings: 'off' });
  });

  assert.deepEqual([page.errors, await page.textContent('#toast')], [[], '']);
});
