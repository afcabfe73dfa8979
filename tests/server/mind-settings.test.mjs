// The routes for models, voices and tools.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '../support/folder.mjs';
import { startModelServer } from '../support/model-server.mjs';
import { serve } from './fixture.mjs';
import { asker } from './personas.mjs';

const KEY = 'sk-test-8f3a1c9e7b2d4f60';
const MCP_SERVER = fileURLToPath(new URL('../support/mcp-server.mjs', import.meta.url));

test('the mind’s settings over HTTP', async (t) => {
  const data = await temporaryFolder(t);
  const server = await serve(t, { args: ['--data', data] });
  const model = await startModelServer({ key: KEY, models: ['small', 'large'] });
  t.after(() => model.stop());
  const ask = asker(server);

  await t.test('an endpoint is tried and then saved, and its key never comes back', async () => {
    const replies = [
      await ask('POST', '/providers/main/try', { url: model.url, key: `${KEY}0` }),
      await ask('POST', '/providers/main/try', { url: model.url, key: KEY }),
      await ask('GET', '/providers'),
      await ask('POST', '/providers/main', { url: model.url, key: KEY }),
      await ask('POST', '/providers/main/try'),
      await ask('POST', '/providers/main', `{"key": ${KEY}}`),
      await ask('POST', '/providers/main', { url: 'ftp://127.0.0.1/' }),
    ];
    const [wrong, right, before, saved, again, ...bad] = replies;
    assert.deepEqual([wrong.ok, wrong.error.includes(model.url)], [false, true]);
    assert.deepEqual([right.models.sort(), again.ok], [['large', 'small'], true]);
    assert.deepEqual([before.main.has_key, saved.main.has_key, saved.main.url], [false, true, model.url]);
    assert.deepEqual([bad[0].status, bad[1].status], [400, 400]);
    assert.ok(!JSON.stringify([replies, server.output]).includes(KEY.slice(0, 12)));
  });

  await t.test('the gate and the initiative are set, each without the other', async () => {
    assert.deepEqual((await ask('GET', '/providers')).passive, { gate: 'balanced', initiative: true });
    await ask('POST', '/providers/passive', { initiative: false });
    const { passive } = await ask('POST', '/providers/passive', { gate: 'quiet' });
    assert.deepEqual(passive, { gate: 'quiet', initiative: false });
    assert.match((await ask('POST', '/providers/passive', { gate: 'loud' })).error, /quiet, balanced, chatty/);
  });

  await t.test('a listed voice can be heard', async () => {
    const { voices } = await ask('GET', '/providers/voices');
    const { rate, samples, warning } = await ask('POST', '/providers/voices/try', { voice: voices[1].id });
    assert.ok(Buffer.from(samples, 'base64').length / 2 / rate > 0.5 && warning === null);
  });

  await t.test('a tool server is off until it is switched on, and no route adds one', async () => {
    const entry = { command: process.execPath, args: [MCP_SERVER, 'stdio', join(data, 'ledger')] };
    await writeFile(join(data, 'mcp.json'), JSON.stringify({ mcpServers: { kit: entry } }));
    const kit = async () => (await ask('GET', '/tools')).servers[0];
    assert.equal((await kit()).state, 'off');
    assert.equal((await ask('POST', '/tools', { server: 'new', on: true, ...entry })).status, 400);
    assert.equal((await ask('POST', '/tools', { server: 'new', on: true })).status, 404);
    await ask('POST', '/tools', { server: 'kit', on: true });
    while ((await kit()).state === 'starting') await sleep(25);
    const [{ name, allowed }] = (await kit()).tools;
    const { servers } = await ask('POST', '/tools', { server: 'kit', tool: name, allowed: true });
    assert.deepEqual([allowed, servers[0].tools[0].allowed], [false, true]);
  });

  await t.test('endpoints that never answer hold up no other request, nor the server’s stop', async () => {
    const silent = createServer().listen(0, '127.0.0.1');
    t.after(() => silent.close().closeAllConnections());
    await once(silent, 'listening');
    const stalling = { url: `http://127.0.0.1:${silent.address().port}/v1`, timeout: 3600 };
    const tries = [];
    for (let i = 0; i < 4; i++) {
      tries.push(ask('POST', '/providers/fast/try', stalling).catch(() => ({ ok: false })));
      await once(silent, 'request');
    }
    assert.equal((await ask('GET', '/personas')).status, 200);
    assert.equal((await ask('POST', '/providers/main/try')).ok, true);
    await server.stop();
    assert.ok((await Promise.all(tries)).every(({ ok }) => !ok));
  });
});
