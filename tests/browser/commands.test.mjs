// The command line, and the switches that the page owns.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { enterVr } from './headset.mjs';
import { launchBrowser, openPage, until, untilText, watchPainting } from './page.mjs';

const scene = { characters: [{ name: 'kai', pose: [0, 0, -1.5, 0, 1, 0, 0] }] };

test('commands on the page', async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ scene })]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const earlier = await connect(server);
  earlier.command({ do: 'say', player: earlier.welcome.player, text: 'Computer, show skeleton' });
  await earlier.event({ type: 'command' });
  await earlier.close();
  const page = await openPage(browser, server.url, { headset: true, prepare: watchPainting });
  const speak = (text) =>
    page.evaluate((words) => {
      const { send, player } = window.seen;
      send({ type: 'command', command: { do: 'say', player, text: words } });
    }, text);
  const type = async (text, answer) => {
    await page.locator('#command').fill(text);
    await page.keyboard.press('Enter');
    await untilText(page, '#answer', answer);
  };
  const settings = page.getByRole('region', { name: 'Settings' });
  const press = (name, within = settings) => within.getByRole('button', { name, exact: true }).dispatchEvent('click');
  const row = (name) => settings.getByRole('group', { name, exact: true });
  const untilChosen = (name, choice) => row(name).getByRole('button', { name: choice, pressed: true }).waitFor();
  await until(page, ({ frame }) => frame.characters.kai);

  await t.test('Enter opens the line, whose keys drive no hand, and the answer is shown', async () => {
    await until(page, ({ input }) => input?.head);
    const before = await page.evaluate(() => window.seen.input.head);
    await page.keyboard.press('Enter');
    await page.keyboard.type('a hazy dawn');
    await page.keyboard.press('Enter');
    await untilText(page, '#answer', 'It is sunrise. It is foggy.');
    assert.deepEqual(await page.evaluate(() => window.seen.input.head), before);
    await page.keyboard.press('ArrowUp');
    assert.equal(await page.locator('#command').inputValue(), 'a hazy dawn');
  });

  await t.test('words work the switches of the menu, and hear when the menu does', async () => {
    await page.getByRole('button', { name: 'Settings' }).dispatchEvent('click');
    await press('Character');
    await type('edit skin', 'Edit skin on.');
    await untilChosen('Shell', 'On');
    await until(page, ({ frame }) => frame.characters.kai.stasis);
    await press('Off', row('Shell'));
    await until(page, ({ frame }) => !frame.characters.kai.stasis);
    await type('hide captions', 'Captions off.');
    await press('Anatomy');
    await untilChosen('Skeleton', 'On');
    await press('System');
    await untilChosen('Captions', 'Off');
    await type('status', 'Skin off, Skeleton on, Anatomy off, Edit skin off');
  });

  await t.test('a headset shows the answer, and is left when asked', async () => {
    await enterVr(page);
    await speak('Computer, make it night');
    await until(page, () => window.painted.includes('It is night.'));
    await speak('Computer, exit the headset');
    await untilText(page, '#answer', 'Leaving the headset.');
    await untilText(page, '#enter-vr', 'Enter VR');
  });
  assert.deepEqual(page.errors, []);
});
