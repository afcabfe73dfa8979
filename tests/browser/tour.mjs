// The playground at its busiest, and a walk round it.
import { readFileSync } from 'node:fs';
import { untilDrawn } from './gauge.mjs';
import { until } from './page.mjs';

const PLAYGROUND = JSON.parse(readFileSync(new URL('../../scenes/playground.json', import.meta.url), 'utf8'));

/** With its character, and a full-body player in the built-in avatar. */
export const scene = { ...PLAYGROUND, players: [{ ...PLAYGROUND.players[0], avatar: 'builtin' }] };

/** Two eyes side by side, each about as wide as a Quest 3's: 110° by 96°. */
export const viewport = { width: 514, height: 200 };
const FIELD = (96 * Math.PI) / 180;

/** x, z, and radians to the left. The first three have the mirror, the table and the character in sight at once. */
export const VIEWS = [
  [1.5, 1.5, 0.6],
  [0, 3, 0.3],
  [0, 0, 0.8],
  [0, 0, 0],
  [0, 0, 1.6],
  [0, 0, 3.1],
  [0, 0, -1.6],
  [2, -3, 2.3],
];

export function command(page, given) {
  const send = (more) => window.seen.send({ type: 'command', command: more });
  return page.evaluate(send, given);
}

async function playerCommand(page, given) {
  await command(page, { ...given, player: await page.evaluate(() => window.seen.player) });
}

/** `count` small props of several shapes and materials, which lie in rows behind the player. */
export function restingProps(count) {
  const shapes = [{ box: [0.1, 0.1, 0.1] }, { box: [0.12, 0.1, 0.06] }, { cylinder: [0.05, 0.1] }];
  const materials = ['wood', 'plastic', 'metal', 'rubber', 'iron'];
  return Array.from({ length: count }, (_, i) => ({
    name: `prop_${i}`,
    shape: shapes[i % shapes.length],
    material: materials[i % materials.length],
    mass: 0.5,
    pose: [0.2 * (i % 50) - 5, 0.05, 6 + 0.2 * Math.floor(i / 50)],
  }));
}

/** Both eyes are drawn, the hands are out in front, and the menu is open. */
export async function enterWithMenu(page) {
  await page.evaluate((fovy) => {
    const { device } = window;
    Object.assign(device, { stereoEnabled: true, fovy });
    device.position.set(0, 1.6, 0);
    device.controllers.left.position.set(-0.2, 1.3, -0.3);
    device.controllers.right.position.set(0.2, 1.3, -0.3);
    document.getElementById('enter-vr').click();
  }, FIELD);
  await until(page, ({ self }) => window.device.activeSession && Math.abs(self.right?.target[1] - 1.3) < 0.1);
  await playerCommand(page, { do: 'open_panel', hand: 'head' });
  await until(page, ({ self }) => self.panel);
}

/** Ends where it began. */
export async function tour(page, views = VIEWS) {
  for (const [x, z, turn] of [...views, [0, 0, 0]]) {
    await playerCommand(page, { do: 'set_origin', pose: [x, 0, z, 0, Math.sin(turn / 2), 0, Math.cos(turn / 2)] });
    await untilDrawn(page);
  }
}

/** Waits until this many robots are drawn, each of which has a scarf. It needs `watchThree`. */
export function untilRobots(page, count) {
  const counted = (_, wanted) => window.three.scene?.getObjectsByProperty('name', 'Scarf').length === wanted;
  return until(page, counted, count);
}

/** For `prepare`. In the page, `three` has the view's `renderer` and `scene`, as three.js tells its tools. */
export function watchThree(page) {
  return page.addInitScript(() => {
    window.three = {};
    window.__THREE_DEVTOOLS__ = new EventTarget();
    window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
      if (detail.isScene) window.three.scene ??= detail;
      if (detail.isWebGLRenderer) window.three.renderer ??= detail;
    });
  });
}
