// The editors of personas and of memory, on the chat page.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { scene, serve } from '../server/fixture.mjs';
import { asker } from '../server/personas.mjs';
import { launchBrowser, openPage } from './page.mjs';

test('a persona is made and given, and a fact added, locked, corrected, found, exported and deleted', async (t) => {
  const server = await serve(t, { scene: { ...scene, characters: [{ name: 'kai', pose: [0, 0, -2] }] } });
  const browser = await launchBrowser();
  t.after(() => browser.close());
  const page = await openPage(browser, `${server.url}?quality=low#chat`, { viewport: { width: 800, height: 720 } });
  const press = (name) => page.getByRole('button', { name, exact: true }).dispatchEvent('click');
  const fill = (label, text) => page.getByLabel(label, { exact: true }).fill(text);
  const shown = (text) => page.locator('.mind-editor:visible').getByText(text).first().waitFor();

  await press('Setup: model, persona and memory');
  await press('Persona');
  await shown('In use');
  await press('New persona');
  await page.keyboard.type('<b>Wren\n');
  await press('Give to kai');
  await shown('You are now talking with <b>Wren.');
  const { id, pronouns } = (await asker(server)('GET', '/personas')).personas.find(({ character }) => character);
  assert.equal(pronouns, 'they/them');

  await press('Memory');
  await shown('No facts yet');
  for (const fact of ['I like <i>tea</i>.', 'My dog is Biscuit.']) {
    await fill('Add a fact', fact);
    await page.keyboard.press('Enter');
    await shown(fact);
  }
  await fill('Search', 'puppy');
  await shown('Facts 1');
  await press('Lock');
  await shown('Locked.');
  await press('Edit');
  await page.locator('.kept textarea').fill('My dog is Crumpet.');
  await press('Save');
  await shown('Corrected.');

  const [download] = await Promise.all([page.waitForEvent('download'), press('Export')]);
  const { text, locked } = JSON.parse(await readFile(await download.path(), 'utf8')).facts[1];
  assert.deepEqual([text, locked], ['My dog is Crumpet.', true]);
  await press('Delete');
  await press('Delete for good?');
  await shown('Nothing here matches');
  assert.equal((await asker(server)('GET', `/personas/${id}/facts`)).total, 1);

  await page.setInputFiles('.mind-editor [type=file]', await download.path());
  await shown('Imported <b>Wren as a new persona.');
  await shown('My dog is Crumpet.');
  assert.deepEqual(page.errors, []);
});
