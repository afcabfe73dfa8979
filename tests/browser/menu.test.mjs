import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enterVr } from './headset.mjs';
import { drawCircles, holdStylus, LASER_DEPTH, placeOf, pressA, setButton, shoot, touch } from './menu.mjs';
import { simulate, until } from './page.mjs';
import { usePlayground } from './playground.mjs';

const open = usePlayground();
const KEY = 'tactus.settings';

const stored = (page) => page.evaluate((key) => JSON.parse(localStorage.getItem(key)), KEY);
const settings = (page) => page.getByRole('region', { name: 'Settings' });
const button = (page, row, name, state) =>
  settings(page).getByRole('group', { name: row, exact: true }).getByRole('button', { name, exact: true, ...state });
const openSettings = (page) => page.getByRole('button', { name: 'Settings' }).click();
const hasBall = ({ frame }) => Object.keys(frame.bodies).some((name) => name.startsWith('ball_'));

test('the menu in an emulated headset', async (t) => {
  const { page } = await open(t, { headset: true, viewport: { width: 360, height: 260 } });
  await openSettings(page);
  await enterVr(page);
  await page.evaluate(() => window.device.controllers.left.position.set(-0.6, 1.2, 0));
  await pressA(page, ({ self }) => self.panel);

  await t.test('a touch takes the body away, and the page shows it', async () => {
    await touch(page, placeOf('Player', 'Body/Hands only'));
    await until(page, ({ self }) => !self.joints);
    await button(page, 'Body', 'Hands only', { pressed: true }).waitFor({ state: 'attached' });
  });

  await t.test('the laser clicks, unless the press ends on another button', async () => {
    await shoot(page, placeOf('Player', 'Strength/Strong'), placeOf('Player', 'Strength/Giant'));
    await shoot(page, placeOf('Player', 'Body/Whole body'));
    await until(page, ({ self }) => self.joints);
    assert.deepEqual((await stored(page)).settings, { body: 'on' });
  });

  await t.test('the stick scrolls to the last rows', async () => {
    const push = (to) => page.evaluate((y) => window.device.controllers.right.updateAxes('thumbstick', 0, y), to);
    await push(1);
    await until(page, ({ self }) => self.panel.scroll > 0.3);
    await push(0);
    await until(page, ({ input }) => input.right.stick[1] === 0);
    const [x, y] = placeOf('Player', 'Speed/4 m/s');
    await shoot(page, [x, y - 0.02]);
    assert.deepEqual((await stored(page)).settings, { body: 'on', vignette: 1 });
  });

  await t.test('a grip on the panel takes no prop from behind it', async () => {
    await holdStylus(page, [0.06, 0.2], LASER_DEPTH);
    await until(page, ({ self }) => self.right.interactor.aimed_at);
    await setButton(page, 'squeeze', 1);
    await until(page, ({ self }) => self.right.gripping);
    await simulate(page, 0.5);
    await setButton(page, 'squeeze', 0);
    await until(page, ({ self }) => !self.right.gripping);
    assert.deepEqual(await page.evaluate(() => window.seen.events.filter(({ type }) => type === 'acquired')), []);
  });

  await t.test('the world tab spawns a ball, and resets it away', async () => {
    await shoot(page, placeOf('Player', 'tab/World'));
    await shoot(page, placeOf('World', 'Ball/Spawn a ball'));
    await until(page, hasBall);
    await shoot(page, placeOf('World', 'Props/Reset props'));
    await until(page, `(seen) => !(${hasBall})(seen)`);
  });

  await t.test('a calibration is cancelled by opening the menu', async () => {
    await shoot(page, placeOf('World', 'tab/Player'));
    await shoot(page, placeOf('Player', 'Calibrate/Seated'));
    await until(page, ({ self }) => self.calibration && !self.panel);
    await pressA(page, ({ self }) => self.panel && !self.calibration);
    assert.ok(await page.evaluate(() => window.seen.events.every(({ type }) => type !== 'calibration_failed')));
  });

  await t.test('a calibration with still hands ends in advice, and saves nothing', async () => {
    await page.evaluate(() => window.device.quaternion.set(0, 0, 0, 1));
    await shoot(page, placeOf('Player', 'Calibrate/Standing'));
    await page.getByText('Not calibrated. Your hands hardly moved').waitFor({ state: 'attached' });
    assert.deepEqual((await stored(page)).profile, {});
  });

  await t.test('arm circles are measured, saved and shown on the page', async () => {
    await pressA(page, ({ self }) => self.panel);
    await shoot(page, placeOf('Player', 'Calibrate/Standing'));
    await until(page, ({ self }) => self.calibration);
    await drawCircles(page, 0.6);
    await until(page, ({ self }) => !self.calibration);
    const { profile } = await stored(page);
    assert.ok(Math.abs(profile.arm_length - 0.6) < 0.015, await page.locator('#toast').textContent());
    await settings(page).getByText('Eyes 155 cm, arms').waitFor({ state: 'attached' });
    assert.deepEqual(page.errors, []);
  });
});

test('settings and a typed profile survive a reload, and the profile can be cleared', async (t) => {
  const { page } = await open(t);
  await openSettings(page);
  await button(page, 'Body', 'Hands only').click();
  await page.getByLabel('Arm length').click();
  await page.keyboard.type('81\n');
  await until(page, ({ self }) => Math.abs(self.profile.arm_length - 0.81) < 1e-4);

  await page.reload();
  await until(page, ({ self }) => !self.joints && Math.abs(self.profile.arm_length - 0.81) < 1e-4);
  await openSettings(page);
  await button(page, 'Body', 'Hands only', { pressed: true }).waitFor();
  assert.equal(await page.getByLabel('Arm length').inputValue(), '81');
  await page.getByText('Clear profile').click();
  await until(page, ({ self }) => self.profile.arm_length < 0.75);

  await button(page, 'Place', 'Back to spawn').click();
  await until(page, ({ self }) => self.locomotion.jumps > 0 && Math.hypot(self.head[0], self.head[2]) < 0.01);
  assert.deepEqual(page.errors, []);
});

test('the page starts on damaged settings, and logs it', async (t) => {
  const prepare = (blank) => blank.addInitScript((key) => localStorage.setItem(key, '{"version":1,'), KEY);
  const { page } = await open(t, { prepare });
  await until(page, ({ self }) => self.head);
  await openSettings(page);
  await settings(page).getByRole('button', { name: 'System' }).click();
  await settings(page).getByText('settings were damaged').waitFor();
  assert.equal(await page.evaluate((key) => localStorage.getItem(`${key}.damaged`), KEY), '{"version":1,');
});
