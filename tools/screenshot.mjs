// Makes the README's picture from the running app: `node tools/screenshot.mjs [FILE]`, after `make build`.
import { fileURLToPath } from 'node:url';
import {
  launchBrowser,
  newestFrame,
  openPage,
  paint,
  pointAt,
  simulate,
  swapHands,
  until,
} from '../tests/browser/page.mjs';
import { startServer } from '../tests/support/server.mjs';

const path = process.argv[2] ?? fileURLToPath(new URL('../docs/images/playground.jpg', import.meta.url));

const server = await startServer();
const browser = await launchBrowser();
try {
  const viewport = { width: 1440, height: 810 };
  const page = await openPage(browser, `${server.url}?quality=high`, { pixels: true, viewport });
  await until(page, (seen) => seen.self.head);
  // The first picture fetches the avatar, and the second stalls on its shaders, which would drop what was held.
  for (let i = 0; i < 2; i++) {
    await paint(page);
    await page.screenshot();
    await simulate(page, 3);
  }
  await lift(page, 'right', 'bottle', [0.025, 0.09, 0.025], [0.12, 1.05, -0.825], 0.56);
  await swapHands(page);
  await lift(page, 'left', 'ball', [0, 0.02, 0], [-0.16, 1.31, -0.41], 0.15);
  await simulate(page, 3);
  await paint(page);
  await page.screenshot({ path, quality: 88 });
} finally {
  await browser.close();
  await server.stop();
}

/** Takes a prop at `offset` from its origin, carries it to `goal`, and pulls it `pull` metres nearer. */
async function lift(page, side, name, offset, goal, pull) {
  await until(page, (seen) => seen.frame);
  const { pose } = (await newestFrame(page)).bodies[name];
  await pointAt(
    page,
    offset.map((x, i) => x + pose[i]),
  );
  await page.mouse.down();
  await until(page, (seen, [hand, body]) => seen.self[hand].holding === body, [side, name]);
  await pointAt(page, goal);
  await page.mouse.wheel(0, 2000 * pull);
  await until(page, (seen, [body, y]) => seen.frame.bodies[body].pose[1] > y - 0.05, [name, goal[1] - offset[1]]);
  await simulate(page, 1);
}
