import assert from 'node:assert/strict';
import { test } from 'node:test';
import { aimAt, enterVr, moveGrip, squeeze } from './headset.mjs';
import { simulate, until } from './page.mjs';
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

  await t.test('pulls a far prop into the hand with a grip', async () => {
    await aimAt(page, await positionOf(page, 'book'));
    await until(page, ({ self }) => self.right.interactor.aimed_at === 'book');
    await squeeze(page, 1);
    await until(page, ({ self }) => self.right.holding === 'book' && !self.right.interactor.holding);
    const gap = await page.evaluate(() =>
      Math.hypot(...[0, 1, 2].map((i) => window.seen.frame.bodies.book.pose[i] - window.seen.self.right.pose[i])),
    );
    assert.ok(gap < 0.2, `the book is ${gap} m from the hand`);
  });

  await t.test('holds one at a distance with the trigger, where the stick draws it in and B places it', async () => {
    const control = (method, ...args) =>
      page.evaluate(([name, values]) => window.device.controllers.right[name](...values), [method, args]);
    await moveGrip(page, [1.1, 1.3, -0.35]);
    await squeeze(page, 0);
    await until(page, ({ frame }) => frame.bodies.book.pose[1] < 0.3);
    await aimAt(page, await positionOf(page, 'can_3'));
    await control('updateButtonValue', 'trigger', 1);
    await until(page, ({ self }) => self.right.interactor.aimed_at?.startsWith('can'));
    await squeeze(page, 1);
    await until(page, ({ self }) => self.right.interactor.distance > 1.8);
    await control('updateButtonValue', 'b-button', 1);
    await until(page, ({ self }) => self.right.interactor.placing);
    await control('updateAxes', 'thumbstick', 0, 1);
    await until(page, ({ self }) => self.right.interactor.distance < 1.5);
    assert.deepEqual(await page.evaluate(() => window.seen.input.right.stick), [0, 0]);
    for (const button of ['trigger', 'b-button', 'squeeze']) await control('updateButtonValue', button, 0);
    await until(page, ({ self }) => !self.right.holding);
  });

  await t.test('changes to bare hands, which pinch and lift a prop, and back', async () => {
    const [bx, by, bz] = await positionOf(page, 'ball');
    await page.evaluate(() => {
      window.device.hands.left.position.set(-0.7, 1.3, -0.1);
      window.device.hands.right.position.set(0, 1.3, -0.3);
      window.device.primaryInputMode = 'hand';
    });
    await until(page, ({ self, input }) => self.right.bare && input.right?.joints?.length === 25);
    // In steps, or it would come down hard enough to knock the ball away.
    for (const height of [0.3, 0.2, 0.14, 0.11, 0.1]) {
      await moveGrip(page, [bx + 0.06, by + height, bz + 0.03]);
      await simulate(page, 0.2);
    }
    await page.evaluate(() => window.device.hands.right.updatePinchValue(1));
    await until(page, ({ self }) => self.right.holding === 'ball' && !self.right.interactor.holding);
    await moveGrip(page, [bx + 0.06, by + 0.4, bz + 0.03]);
    await untilAbove(page, 'ball', by + 0.25);
    await page.evaluate(() => window.device.hands.right.updatePinchValue(0));
    await until(page, ({ self }) => !self.right.holding);
    await page.evaluate(() => (window.device.primaryInputMode = 'controller'));
    await until(page, ({ self }) => self.right.tracked && !self.right.bare);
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
