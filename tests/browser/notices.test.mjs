import assert from 'node:assert/strict';
import { test } from 'node:test';
import { makeOwner } from '../support/accounts.mjs';
import { startServer } from '../support/server.mjs';
import { pointAt } from './page.mjs';
import { usePlayground } from './playground.mjs';

const open = usePlayground();
const notice = (page, text) => page.getByRole('alert').filter({ hasText: text });

test('the page says that the server has gone, and joins the next one, whose captions stay text', async (t) => {
  const { server, page } = await open(t);
  await page.getByText('Connected', { exact: true }).waitFor();
  await page.getByText(/No headset found|has no WebXR/).waitFor();
  await server.stop();
  await notice(page, 'Reconnecting').waitFor();
  assert.ok(await page.getByText('Save recording').isDisabled());

  const caption = '<b>Crate</b>';
  const crate = { name: 'constructor', caption, shape: { box: [0.2, 1, 0.2] }, mass: 3, pose: [0, 0.5, -0.5] };
  const next = await startServer({ scene: { version: 1, bodies: [crate] }, args: ['--port', String(server.port)] });
  t.after(() => next.stop());
  await notice(page, 'Reconnecting').waitFor({ state: 'hidden' });
  await pointAt(page, [0, 0.95, -0.5]);
  await page.getByText(`pick up ${caption} (3 kg)`).waitFor();

  // The owner's account is made while the page's socket is down, so that it gets no close code.
  await page.evaluate(() => {
    window.WebSocket = class {
      close() {}
    };
    window.seen.socket.close();
  });
  await makeOwner(next);
  await page.getByRole('dialog').getByRole('button', { name: 'Sign in' }).waitFor();
  assert.doesNotMatch(await page.textContent('#notice'), /Reconnecting/);
});

test('a server of another version is named as the trouble', async (t) => {
  const welcome = JSON.stringify({ type: 'welcome', version: 2 });
  const { page } = await open(t, {
    prepare: (blank) => blank.routeWebSocket(/\/ws\b/, (socket) => socket.send(welcome)),
  });
  await notice(page, 'different versions').waitFor();
  assert.ok(await page.getByText('Reset props').isDisabled());
});

test('a browser without WebGL is told what it lacks', async (t) => {
  const prepare = (blank) => blank.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  const { page } = await open(t, { prepare });
  await notice(page, 'needs WebGL 2').waitFor();
  assert.ok(await page.getByText('Enter VR').isHidden());
});
