// Other people's avatars, side by side in a real picture.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { dataPath } from '../cli/program.mjs';
import { serve } from '../server/fixture.mjs';
import { launchBrowser, openPage, pixelAt, untilPicture } from './page.mjs';

const viewport = { width: 640, height: 260 };
const SPACING = 1.2;
const AWAY = 3.4;

/** The room is blue, and so is the skeleton that stands in for an avatar. */
const isAvatar = ([red, green, blue]) => Math.max(red, green) > blue + 10;

test('every avatar in the data folder is drawn', async (t) => {
  const folder = dataPath(t, 'avatars');
  if (!folder) return;
  const characters = readdirSync(folder).map((file, i, { length }) => ({
    name: file.split('.')[0],
    avatar: join(folder, file),
    pose: [SPACING * (i - (length - 1) / 2), 0, -AWAY, 0, 1, 0, 0],
  }));
  const [browser, server] = await Promise.all([launchBrowser(), serve(t, { scene: { version: 1, characters } })]);
  t.after(() => browser.close());
  const page = await openPage(browser, server.url, { pixels: true, viewport });

  for (const { name, pose } of characters) {
    const [column] = await pixelAt(page, [pose[0], 1, pose[2]]);
    const isTheirs = (pixel, i) => Math.abs((i % viewport.width) - column) < 20 && isAvatar(pixel);
    await t.test(name, () => untilPicture(page, (pixels) => pixels.filter(isTheirs).length > 30));
  }
  assert.equal(await page.textContent('#toast'), '');
  assert.deepEqual(page.errors, []);
});
