// The page's avatar picker: a dropped file is worn, shown with its terms, remembered, given away and removed.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { serve } from '../server/fixture.mjs';
import { list, named, robot, scene } from '../server/wardrobe.mjs';
import { dropFile, launchBrowser, openPage, until, untilText } from './page.mjs';

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function open(t) {
  const server = await serve(t, { scene: { ...scene, players: [] } });
  const page = await openPage(browser, server.url, { viewport: { width: 560, height: 400 } });
  t.after(() => page.close());
  await until(page, (seen) => seen.self.head);
  return { server, page };
}

const untilWorn = (page, asset) => until(page, (seen, hash) => (seen.self.avatar?.asset ?? null) === hash, asset);

test('a dropped VRM is worn and remembered, and the keyboard gives it away and removes it', async (t) => {
  const { server, page } = await open(t);
  await dropFile(page, 'lame.vrm', robot('no_left_foot.vrm'));
  await untilText(page, '#avatar-status', 'leftFoot');
  await dropFile(page, 'mine.vrm', named({ name: '<img src=x> Mine', authors: ['<i>Someone</i>'] }));
  await untilText(page, '#avatar-status', 'Added <img src=x> Mine.');
  const [builtin, { asset, licence, terms }] = await list(server);
  await untilWorn(page, asset);
  const shown = await page.$$eval('#avatars dd', (lines) => lines.map(({ textContent }) => textContent));
  assert.deepEqual(shown, ['<i>Someone</i>', licence, ...terms]);

  await page.reload();
  const requests = [];
  page.on('request', (request) => request.url().includes(asset) && requests.push(request));
  await untilWorn(page, asset);
  // The page that has gone may have been in the middle of its textures.
  page.errors = page.errors.filter((error) => !error.includes("Couldn't load texture"));
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.focus('#open-avatars');
  await press('Enter', 'ArrowUp', 'Tab', 'Tab', 'Enter');
  await untilWorn(page, builtin.asset);
  await press('Shift+Tab', 'Shift+Tab', 'ArrowDown', 'Tab', 'Tab', 'Tab', 'Enter');
  await until(page, (seen, hash) => seen.frame.characters.kai.avatar === hash, asset);
  // The page fetches it again unless it still has it, and removing it in the middle would be an error.
  for (let i = 0; i < 3; i++) await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
  await Promise.all(requests.map(async (request) => (await request.response())?.finished()));
  await press('Tab', 'Enter');
  assert.equal((await list(server)).length, 2);
  await press('Enter');
  await untilText(page, '#avatar-status', 'Removed');
  assert.equal((await list(server)).length, 1);
  await press('ArrowUp', 'Tab', 'Tab', 'Enter');
  await untilWorn(page, null);
  await press('Escape');
  assert.deepEqual(await page.evaluate(() => [document.activeElement.id, document.activeElement.ariaExpanded]), [
    'open-avatars',
    'false',
  ]);
  const unexpected = page.errors.filter((error) => !error.includes('422'));
  assert.deepEqual(unexpected, []);
});

test('a dropped glTF humanoid is an avatar, and can be made a prop instead', async (t) => {
  const { server, page } = await open(t);
  await dropFile(page, 'statue.glb', robot('mixamo.glb'));
  await until(page, (seen) => seen.self.avatar);
  await page.dispatchEvent('#avatar-status button', 'click');
  await until(page, (seen) => seen.frame.bodies.statue && !seen.self.avatar);
  assert.equal((await list(server)).length, 1);
});
