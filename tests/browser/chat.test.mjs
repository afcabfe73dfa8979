// Talking with a character on the page and in the headset, from the first visit on, with a scripted model.
import assert from 'node:assert/strict';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '../support/folder.mjs';
import { startServer } from '../support/server.mjs';
import { startMindModel } from '../support/talk.mjs';
import { enterVr } from './headset.mjs';
import { bottomPlace, pressA, shoot } from './menu.mjs';
import { launchBrowser, openPage, simulate, until, untilText, watchPainting } from './page.mjs';

const KEY = 'sk-only-for-the-server';
const MARKUP = '<img src=x onerror=alert(1)><b>bold</b>';
const TOOL_SERVER = fileURLToPath(new URL('../support/mcp-server.mjs', import.meta.url));
/** A little longer than a request takes no answer. */
const GUARDED_SECONDS = 1;
const scene = { characters: [{ name: 'kai', pose: [0, 0, -1.5, 0, 1, 0, 0] }] };

/** A script that calls the tool which echoes, and then says how that went. */
const echo = (text) => (request) =>
  request.result ? 'That is settled.' : { tools: [{ name: 'notes__echo', arguments: { text } }] };

test('chat', async (t) => {
  const data = await temporaryFolder(t);
  const ledger = join(data, 'ledger');
  const notes = { command: process.execPath, args: [TOOL_SERVER, 'stdio', ledger] };
  await Promise.all([
    writeFile(join(data, 'mcp.json'), JSON.stringify({ mcpServers: { notes } })),
    writeFile(ledger, ''),
  ]);
  const [browser, server, model] = await Promise.all([
    launchBrowser(),
    startServer({ scene, args: ['--data', data] }),
    startMindModel(t, { key: KEY }),
  ]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const options = { headset: true, prepare: watchPainting, reducedMotion: 'reduce' };
  const page = await openPage(browser, `${server.url}#chat`, options);
  const bodies = [];
  page.on('response', (response) => response.url().includes('providers') && bodies.push(response.text()));

  const button = (name, within = page) => within.getByRole('button', { name, exact: true });
  const press = (name, within) => button(name, within).dispatchEvent('click');
  const say = async (text, main) => {
    model.main = main;
    await page.locator('#message').fill(text);
    await page.keyboard.press('Enter');
  };
  const ran = async () => (await readFile(ledger, 'utf8')).match(/(?<="text":")\w+/g) ?? [];
  const untilPainted = (text) => until(page, (_, wanted) => window.painted.some((each) => each.includes(wanted)), text);
  const untilAsksFirst = () => page.getByRole('group', { name: 'echo' }).getByText('Asks first').waitFor();
  const untilIdle = () => until(page, () => !document.querySelector('#chat-status').textContent);

  await t.test('with no model it says so, and one is set with a key that never comes back', async () => {
    await untilText(page, '#chat-status', 'No model is set');
    await press('Choose a model');
    const form = page.getByRole('form', { name: 'Main model' });
    assert.equal(await form.getByLabel('Address').inputValue(), '');
    await form.getByLabel('Address').fill(model.url);
    await form.getByLabel('Key', { exact: true }).fill(KEY);
    await press('Try', form);
    await form.getByText('Its models: scripted').waitFor();
    await page.keyboard.press('Enter');
    await form.getByText('Saved.').waitFor();
    const kept = await page.evaluate(() => [
      document.documentElement.outerHTML,
      { ...localStorage, ...sessionStorage },
      Array.from(document.querySelectorAll('input'), ({ value }) => value),
    ]);
    assert.ok(bodies.length >= 3 && !JSON.stringify([kept, await Promise.all(bodies)]).includes(KEY));

    await page.getByLabel('Speaks up unasked').uncheck();
    await press('Tools');
    await page.getByRole('switch', { name: 'notes' }).click();
    await untilAsksFirst();
    await press('Back to the conversation');
    await untilIdle();
  });

  await t.test('typing moves nobody, a reply streams, markup stays text, and Stop stops', async () => {
    const before = await page.evaluate(() => window.seen.input.head);
    model.main = { text: [`Look ${MARKUP} and `, new Promise(() => {})] };
    await page.evaluate(() => document.activeElement.blur());
    await page.keyboard.type('was zx');
    await page.keyboard.press('Shift+Enter');
    await page.locator('#message').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
    await page.keyboard.insertText(MARKUP);
    await page.keyboard.press('Enter');
    await untilText(page, '#chat-lines', `Look ${MARKUP}`);
    assert.deepEqual(await page.locator('#chat-lines .player p').allTextContents(), [`was zx\n${MARKUP}`]);
    assert.equal(await page.locator('#chat-lines p *').count(), 0);
    assert.deepEqual(await page.evaluate(() => window.seen.input.head), before);
    await press('Stop');
    await untilIdle();
  });

  await t.test('what is sent while the socket is down arrives, and a failure gives its cause and Retry', async () => {
    model.main = { status: 400, message: 'the weights are upside down' };
    await page.locator('#message').fill('Are you there?');
    await page.evaluate(async () => {
      window.seen.socket.close();
      await new Promise((resolve) => window.seen.socket.addEventListener('close', () => setTimeout(resolve, 30)));
      document.querySelector('#chat .send').click();
    });
    await untilText(page, '#chat-status', 'the weights are upside down');
    model.main = 'Yes.';
    await press('Retry');
    await untilText(page, '#chat-lines', 'Yes.');
    assert.equal(await page.locator('#chat-lines').getByText('Are you there?').count(), 1);
  });

  await t.test('a tool runs once allowed, never by Enter or an early press, and can be made to ask again', async () => {
    // As soon as the request is there, and before it can have been read.
    await page.evaluate(() => {
      const card = document.getElementById('approval');
      const watch = new MutationObserver(() => {
        watch.disconnect();
        card.querySelector('.main').click();
        card.querySelector('.main').dispatchEvent(new PointerEvent('pointerdown'));
      });
      watch.observe(card, { childList: true });
    });
    await say('Note this.', echo(`first ${MARKUP}`));
    await untilText(page, '#approval', `"text": "first ${MARKUP}"`);
    await until(page, () => document.querySelector('#approval [aria-disabled=false]'));
    await page.keyboard.press('Enter');
    await press('Allow once');
    assert.match(await page.locator('#approval').innerText(), /Tool\s+echo\s+Server\s+notes/);
    assert.deepEqual(await ran(), []);
    await button('Always allow').click();
    await untilText(page, '#chat-lines', 'That is settled.');
    assert.deepEqual(await ran(), ['first']);

    await press('Setup: model, persona and memory');
    await press('Ask again');
    await untilAsksFirst();
    await press('Back to the conversation');
  });

  await t.test('in the headset a request opens the panel by itself, and the reply shows without it', async () => {
    await enterVr(page);
    await say('And this.', (request) => (request.result ? 'Noted in the headset.' : echo('second')(request)));
    await untilPainted('"text": "second"');
    await simulate(page, GUARDED_SECONDS);
    await shoot(page, bottomPlace(2, 3));
    await until(page, ({ self }) => !self.panel && window.painted.includes('Noted in the headset.'));
    assert.deepEqual(await ran(), ['first', 'second']);
  });

  await t.test('the side panel shows the lines, and stops a reply', async () => {
    await say('Go on.', { text: ['I could go on. And ', new Promise(() => {})] });
    await pressA(page, ({ self }) => self.panel);
    await untilPainted('Kai: I could go on.');
    // A reply that is stopped before any of it is heard leaves no line.
    await until(page, ({ events }) => events.some(({ type, text }) => type === 'said' && text === 'I could go on.'));
    await shoot(page, bottomPlace(3, 4, true));
    await untilPainted('(interrupted)');
    await untilIdle();
  });
  assert.deepEqual(page.errors, []);
});
