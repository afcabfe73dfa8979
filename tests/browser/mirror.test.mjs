// A worn avatar and its reflection, in real pictures.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startServer } from '../support/server.mjs';
import { enterVr } from './headset.mjs';
import { launchBrowser, openPage, until, untilPicture } from './page.mjs';

const SCENE = {
  version: 1,
  players: [{ name: 'player', rig: 'full', avatar: 'builtin' }],
  bodies: [{ name: 'mirror', material: 'mirror', shape: { box: [2, 2.4, 0.02] }, pose: [0, 1.2, -0.8] }],
};
const VIEWPORT = { width: 360, height: 260 };

/** The robot's scarf is orange, and its eyes are cyan. Nothing else in the scene is either. */
const isScarf = ([red, green, blue]) => red > 120 && red > 1.4 * green && green > 1.6 * blue;
const isEye = ([red, green, blue]) => blue > 150 && green > red + 50;

let [browser, server] = [];
before(async () => ([browser, server] = await Promise.all([launchBrowser(), startServer({ scene: SCENE })])));
after(() => Promise.all([browser.close(), server.stop()]));

test('a wearer sees their scarf and face in a mirror, on a monitor and with each eye of a headset', async (t) => {
  const page = await openPage(browser, server.url, { headset: true, pixels: true, viewport: VIEWPORT });
  t.after(() => page.close());
  await until(page, (seen) => seen.self.avatar);
  await untilPicture(page, (pixels) => pixels.filter(isScarf).length > 20);

  await enterVr(page);
  await page.evaluate(() => {
    window.device.stereoEnabled = true;
    window.device.position.set(0, 1.55, -0.5);
    window.device.quaternion.set(0, 0, 0, 1);
  });
  const halves = (pixels) =>
    [0, 1].map((half) => pixels.filter((_, i) => Math.floor((2 * i) / VIEWPORT.width) % 2 === half));
  await untilPicture(page, (pixels) => halves(pixels).every((half) => half.some(isEye) && half.some(isScarf)));

  // Away from the mirror, each eye would see only the face that it is in.
  await page.evaluate(() => window.device.quaternion.set(0, 1, 0, 0));
  await untilPicture(page, (pixels) => pixels.every((pixel) => Math.max(...pixel) < 190 && !isEye(pixel)));
  assert.deepEqual(page.errors, []);
});

test("an avatar that can't be fetched is reported, and a skeleton is drawn in its place", async (t) => {
  const prepare = (page) => page.route(/avatars\/[0-9a-f]{64}$/, (route) => route.fulfill({ body: 'no model' }));
  const page = await openPage(browser, server.url, { pixels: true, viewport: VIEWPORT, prepare });
  t.after(() => page.close());
  await untilPicture(page, () => page.getByText(/Your avatar can't be drawn/).count());
  const isTrackedBead = ([red, green, blue]) => green > red + 50 && green > blue + 20;
  await untilPicture(page, (pixels) => pixels.some(isTrackedBead));
});
