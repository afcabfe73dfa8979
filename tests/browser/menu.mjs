// Works the menu's panel with the emulated headset's right controller.
import assert from 'node:assert/strict';
import { Quaternion, Vector3 } from 'three';
import { until } from './page.mjs';
import { importSource } from '../support/source.mjs';

const { Sheet } = await importSource('menu/sheet.ts');
const { tabsOf } = await importSource('menu/tabs.ts');
const { cursorsOf, PANEL_HEIGHT, PANEL_WIDTH, SIDE_POSE, SIDE_START, STYLUS_LENGTH } =
  await importSource('menu/wire.ts');
const { compose } = await importSource('pose.ts');

/** Metres from the panel to the stylus's tip, at which the laser has the cursor. */
export const LASER_DEPTH = 0.2;

const A_CHARACTER = { name: 'kai', names: ['kai'], fetchSkin: () => undefined };

/** Where a button's middle is, in metres from the top left, while its tab isn't scrolled. */
export function placeOf(tab, id) {
  const model = { log: [], profile: {}, valueOf: () => undefined };
  const tabs = tabsOf(model, A_CHARACTER, {}, {}, { opener: { label: 'Boards', buttons: [] }, page: () => undefined });
  const sheet = new Sheet(model, tabs);
  const find = (wanted) => sheet.picture().keys.find((key) => key.id === wanted);
  find(`tab/${tab}`).run();
  const { x, y, width, height } = find(id);
  return [(x + width / 2) / 1000, (y + height / 2) / 1000];
}

/** The middle of one of `count` buttons along the bottom of the panel, or of the side panel. */
export function bottomPlace(index, count, side = false) {
  return [(side ? SIDE_START : 0) + ((index + 0.5) * PANEL_WIDTH) / count, PANEL_HEIGHT - 0.02];
}

export function setButton(page, name, value) {
  return page.evaluate((args) => window.device.controllers.right.updateButtonValue(...args), [name, value]);
}

/** Presses A until `condition` holds, and lets go. */
export async function pressA(page, condition) {
  await setButton(page, 'a-button', 1);
  await until(page, condition);
  await setButton(page, 'a-button', 0);
  await until(page, ({ input }) => input.right?.buttons.length === 0);
}

/** Holds the stylus square to the panel, with its tip `depth` in front of a place, and waits for the cursor. */
export async function holdStylus(page, [x, y], depth) {
  const menu = await page.evaluate(() => window.seen.self.panel.pose);
  const [, aside] = cursorsOf([x, y]);
  const [pose, across] = aside ? [compose(menu, SIDE_POSE), aside[0]] : [menu, x];
  const turn = new Quaternion(...pose.slice(3));
  const at = new Vector3(across - PANEL_WIDTH / 2, PANEL_HEIGHT / 2 - y, depth + STYLUS_LENGTH).applyQuaternion(turn);
  await page.evaluate(
    ([position, rotation]) => {
      window.device.controllers.right.position.set(...position);
      window.device.controllers.right.quaternion.set(...rotation);
    },
    [at.add(new Vector3(...pose)).toArray(), turn.toArray()],
  );
  await until(
    page,
    ({ self: { panel } }, [right, down, ahead]) =>
      panel?.hand === 'right' &&
      Math.hypot(panel.cursor[0] - right, panel.cursor[1] - down, panel.depth - ahead) < 0.002,
    [x, y, depth === LASER_DEPTH ? 0 : depth],
  );
}

export function touch(page, place) {
  return untilClicked(page, async () => {
    for (const depth of [0.04, 0, 0.04]) await holdStylus(page, place, depth);
  });
}

/** Pulls the trigger on one place, and lets go on another. */
export function shoot(page, from, to = from) {
  return untilClicked(page, async (start) => {
    await holdStylus(page, from, LASER_DEPTH);
    await setButton(page, 'trigger', 1);
    await until(page, ({ events }, i) => events.slice(i).some(({ type }) => /pressed|tracking/.test(type)), start);
    await holdStylus(page, to, LASER_DEPTH);
    await setButton(page, 'trigger', 0);
    await until(page, ({ self, input }) => input.right?.trigger === 0 && !self.panel?.pressed);
  });
}

/** A page that stalls loses its tracking, which rightly cancels a press. Only then is it tried again. */
async function untilClicked(page, attempt) {
  for (;;) {
    const start = await page.evaluate(() => window.seen.events.length);
    await attempt(start);
    const types = await page.evaluate((i) => window.seen.events.slice(i).map(({ type }) => type), start);
    if (types.includes('clicked')) return;
    assert.match(types.join(), /tracking/, 'the press did not click');
  }
}

/** Sweeps both controllers over spheres of `radius` about the shoulders, until the calibration ends. */
export function drawCircles(page, radius) {
  return page.evaluate((arm) => {
    const { device, seen } = window;
    const timer = setInterval(() => {
      if (!seen.self.calibration) clearInterval(timer);
      const [out, up] = [0.75 + 0.75 * Math.sin(2.3 * seen.frame.time), 1.1 * Math.sin(3.7 * seen.frame.time)];
      const [x, y, z] = [Math.sin(out) * Math.cos(up), Math.sin(up), -Math.cos(out) * Math.cos(up)];
      const { position: head, controllers } = device;
      for (const [side, sign] of Object.entries({ left: -1, right: 1 })) {
        controllers[side].quaternion.set(0, 0, 0, 1);
        controllers[side].position.set(head.x + sign * (0.17 + arm * x), head.y - 0.2 + arm * y, head.z + arm * z);
      }
    }, 10);
  }, radius);
}
