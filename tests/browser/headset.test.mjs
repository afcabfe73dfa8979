import assert from 'node:assert/strict';
import { test } from 'node:test';
import { enterVr, moveGrip, squeeze } from './headset.mjs';
import { until } from './page.mjs';
import { expectDropped, positionOf, untilAbove, usePlayground } from './playground.mjs';

const open = usePlayground();

test('an emulated headset', async (t) => {
  const { page } = await open(t, { headset: true, viewport: { width: 360, height: 260 } });
  const [x, y, z] = await positionOf(page, 'box');
  await enterVr(page);
  await page.evaluate(() => {
    const [actuator] = window.device.controllers.right.inputSource.gamepad.hapticActuators;
    window.seen.pulses = [];
    actuator.pulse = async (strength, milliseconds) => window.seen.pulses.push({ strength, milliseconds });
  });

  await t.test('grabs, lifts and drops a prop, and feels it', async () => {
    await moveGrip(page, [x + 0.1, y + 0.25, z]);
    await moveGrip(page, [x + 0.1, y + 0.07, z]);
    await until(page, ({ self }, height) => self.right.pose[1] < height, y + 0.08);
    await squeeze(page, 1);
    await until(page, (seen) => seen.self.right.holding === 'box');
    await moveGrip(page, [x + 0.1, y + 0.37, z]);
    await untilAbove(page, 'box', y + 0.25);
    await squeeze(page, 0);
    await expectDropped(page, 'box', y);

    const [pulse] = await page.evaluate(() => window.seen.pulses);
    assert.ok(pulse.strength > 0 && pulse.strength <= 1 && pulse.milliseconds >= 1, JSON.stringify(pulse));
  });

  await t.test('sends its stick as right and forward, and its buttons by name', async () => {
    await page.evaluate(() => {
      window.device.controllers.right.updateAxes('thumbstick', 0.5, -1);
      window.device.controllers.right.updateButtonValue('a-button', 1);
    });
    await until(page, (seen) => seen.input.right?.buttons.length);
    const { stick, buttons } = await page.evaluate(() => window.seen.input.right);
    assert.deepEqual({ stick, buttons }, { stick: [0.5, 1], buttons: ['primary'] });
  });

  await t.test('pauses behind a system menu, and gives way to the desktop when it ends', async () => {
    await page.evaluate(() => window.device.updateVisibilityState('visible-blurred'));
    await until(page, (seen) => seen.input.head === null && !seen.self.right.tracked);
    await page.evaluate(() => window.device.updateVisibilityState('visible'));
    await until(page, (seen) => seen.self.right.tracked);
    await page.evaluate(() => window.device.activeSession.end());
    await page.getByText('Point at a prop').or(page.getByText('to pick up')).waitFor();
    assert.deepEqual(page.errors, []);
  });
});
