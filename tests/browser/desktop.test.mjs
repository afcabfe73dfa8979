import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { program } from '../support/server.mjs';
import { pointAt, simulate, swapHands, until } from './page.mjs';
import { expectDropped, positionOf, untilAbove, usePlayground } from './playground.mjs';

const open = usePlayground();

test('the mouse grabs, lifts and drops a prop, and the saved recording replays to the same result', async (t) => {
  const { page } = await open(t);
  const [x, y, z] = await positionOf(page, 'box');
  await pointAt(page, [x, y, z]);
  await page.getByText('pick up Box (1 kg)').waitFor();
  await page.mouse.down();
  await until(page, (seen) => seen.self.right.holding === 'box');
  const taken = await positionOf(page, 'box');
  assert.ok(Math.hypot(taken[0] - x, taken[2] - z) < 0.003, 'the hand pushed the box as it came');

  await pointAt(page, [x, y + 0.3, z]);
  await untilAbove(page, 'box', y + 0.2);
  await page.mouse.up();
  await expectDropped(page, 'box', y);

  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText('Save recording').click()]);
  const replay = spawnSync(program, ['run', await download.path()], { encoding: 'utf8' });
  assert.equal(replay.status, 0, replay.stderr);
  assert.match(replay.stderr, /\bmatches\b/);
  assert.deepEqual(page.errors, []);
});

test('two strong hands lift the anvil, and a reset puts it back', async (t) => {
  const { page } = await open(t);
  const [x, y, z] = await positionOf(page, 'anvil');
  await page.getByText('Strong', { exact: true }).click();
  for (const [side, along] of [
    ['right', 0.08],
    ['left', -0.06],
  ]) {
    if (side === 'left') await swapHands(page);
    await pointAt(page, [x + along, y + 0.21, z]);
    await page.mouse.down();
    await until(page, (seen, hand) => seen.self[hand].holding === 'anvil', side);
  }
  await pointAt(page, [x - 0.06, y + 0.36, z]);
  await untilAbove(page, 'anvil', y + 0.08);
  await page.mouse.up();

  await page.getByText('Reset props').click();
  await until(page, ({ self, frame }, top) => !self.right.holding && frame.bodies.anvil.pose[1] < top, y + 0.01);
  assert.deepEqual(page.errors, []);
});

test('a quick click carries a prop, and losing focus pauses the player with no key stuck', async (t) => {
  const { page } = await open(t);
  await pointAt(page, await positionOf(page, 'ping_pong'));
  // Sent together, so that the click is quick however slow the machine is.
  await Promise.all([page.mouse.down(), page.mouse.up()]);
  await page.getByText('Click to let go').waitFor();

  await page.keyboard.down('KeyS');
  const start = await page.evaluate(() => window.seen.self.head[2]);
  await until(page, (seen, z) => seen.self.head[2] > z + 0.01, start);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await until(page, (seen) => !seen.self.right.tracked);
  await page.getByText('Paused').waitFor();
  await until(page, ({ self }) => Math.hypot(...self.locomotion.velocity) === 0);

  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await until(page, (seen) => seen.self.right.tracked);
  const resumed = await page.evaluate(() => window.seen.self);
  await simulate(page, 0.5);
  const later = await page.evaluate(() => window.seen.self);
  assert.equal(later.head[2], resumed.head[2]);
  assert.equal(later.right.holding, 'ping_pong');
});
