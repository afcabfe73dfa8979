// The mind's routes: personas and all that they keep, and models, voices and tools.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { startModelServer } from '../support/model-server.mjs';
import { serve } from './fixture.mjs';
import { asker, exportedWren, NOD } from './personas.mjs';

const KEY = 'sk-test-8f3a1c9e7b2d4f60';

/** An MCP server with one tool, which starts much sooner than the SDK's. */
const TOOL_SERVER = `require('readline').createInterface(process.stdin).on('line', (line) => {
  const { id, params } = JSON.parse(line);
  const tools = [{ name: 'add', inputSchema: { type: 'object' } }];
  const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, tools };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result }));
})`;

test('the mind’s routes', async (t) => {
  const data = await temporaryFolder(t);
  const server = await serve(t, { args: ['--data', data] });
  const model = await startModelServer({ key: KEY, models: ['small', 'large'] });
  t.after(() => model.stop());
  const ask = asker(server);
  const importWren = async (more) => `/personas/${(await ask('POST', '/personas/import', exportedWren(more))).id}`;
  const texts = async (path) => (await ask('GET', path)).items.map(({ text, name }) => text ?? name);
  const assertRefused = async (status, cause, ...asked) => {
    const reply = await ask(...asked);
    assert.equal(reply.status, status, reply.text);
    assert.match(reply.error, cause);
  };

  await t.test('a character starts with a persona of their name, and can be given another and get it back', async () => {
    const [kai] = (await ask('GET', '/personas?character=kai')).personas;
    assert.deepEqual([kai.name, kai.pronouns, kai.character], ['Kai', 'they/them', 'kai']);
    const wren = await ask('POST', '/personas', { name: ' Wren ', character: 'kai' });
    assert.deepEqual([wren.status, wren.name, wren.personality], [201, 'Wren', kai.personality]);
    assert.equal((await ask('GET', `/personas/${kai.id}`)).character, null);
    const changed = await ask('POST', `/personas/${wren.id}`, { pronouns: 'she/her' });
    assert.deepEqual([changed.name, changed.pronouns, changed.character], ['Wren', 'she/her', 'kai']);
    await ask('DELETE', `/personas/${wren.id}`);
    assert.deepEqual((await ask('GET', '/personas?character=kai')).personas, [kai]);
  });

  await t.test('an export, imported and exported again, is the same', async () => {
    const wren = await importWren();
    assert.deepEqual(JSON.parse((await ask('GET', `${wren}/export`)).text), exportedWren());
    const saved = `\ufeff${JSON.stringify(exportedWren({ colour: 1 }), null, '\t').replaceAll('\n', '\r\n')}`;
    assert.match((await ask('POST', '/personas/import', saved)).warnings[0], /"colour"/);
  });

  await t.test('a bad import says where it is wrong, and adds nothing', async () => {
    const before = (await ask('GET', '/personas')).personas;
    for (const [status, cause, body] of [
      [422, /newer version/, exportedWren({ version: 2 })],
      [400, /isn't an exported persona/, { version: 1 }],
      [400, /conversation\[0\]: "kind" must be one of/, exportedWren({ conversation: [{ kind: 'x', text: 'a' }] })],
      [400, /facts\[1\]: a memory can't be empty/, exportedWren({ facts: [{ text: 'a' }, {}] })],
      [400, /at most 1000/, exportedWren({ facts: Array(1001).fill({ text: 'a' }) })],
      [400, /ends too soon/, JSON.stringify(exportedWren()).slice(0, -2)],
    ])
      await assertRefused(status, cause, 'POST', '/personas/import', body);
    assert.deepEqual((await ask('GET', '/personas')).personas, before);
  });

  await t.test('every list is added to, corrected, searched and emptied', async () => {
    const wren = await importWren();
    for (const [list, item, change, words] of [
      ['facts', { about: 'Ben', text: 'Ben rows.' }, { text: 'Ben sails.', locked: true }, 'boat'],
      ['memories', { text: 'It rained.' }, { text: 'It snowed: "a & b; c=d" OR 100%+' }, '"a & b; c=d" OR 100%+'],
      ['journal', { text: 'Tired.' }, { text: 'Réveillé tôt.' }, 'REVEIL'],
      ['habits', { name: 'rest_arm' }, { weight: 9 }, 'arm'],
      ['animations', { name: 'bow', keyframes: NOD }, { name: 'curtsy' }, 'curt'],
      ['conversation', undefined, { text: 'With pleasure.' }, 'pleasure wren'],
    ]) {
      const path = `${wren}/${list}`;
      const { id } = item ? await ask('POST', path, item) : (await ask('GET', path)).items[0];
      assert.equal((await ask('POST', `${path}/${id}`, change)).id, id);
      const { items } = await ask('GET', `${path}?${new URLSearchParams({ q: words })}`);
      assert.deepEqual(items, [{ ...items[0], id, ...item, ...change }]);
      const { total } = await ask('GET', `${path}?limit=0`);
      await ask('DELETE', `${path}/${id}`);
      await assertRefused(404, /there is no/, 'DELETE', `${path}/${id}`);
      assert.equal((await texts(path)).length, total - 1);
      await ask('DELETE', path);
      assert.deepEqual(await texts(path), []);
    }
  });

  await t.test('lists come newest first, a page at a time, and one persona cannot reach another’s', async () => {
    const [wren, other] = [await importWren(), await importWren()];
    assert.deepEqual(await texts(`${wren}/conversation?offset=1&limit=1`), ['Shall we go to the café?']);
    assert.equal((await ask('POST', `${wren}/facts`, { text: 'ada’s dog is named Biscuit' })).merged, true);
    const [{ id }] = (await ask('GET', `${wren}/facts`)).items;
    await assertRefused(404, /no memory/, 'DELETE', `${other}/facts/${id}`);
    await ask('DELETE', `${other}/everything`);
    assert.deepEqual([(await texts(`${wren}/facts`)).length, await texts(`${other}/facts`)], [2, []]);
  });

  await t.test('a wrong request is told why', async () => {
    const wren = await importWren();
    const bent = [{ time: 1, degrees: { head: { bend: 170 } } }];
    for (const refusal of [
      [400, /a name can't be empty/, 'POST', '/personas', {}],
      [400, /"name" may have at most 63/, 'POST', wren, { name: 'é'.repeat(32) }],
      [400, /one line/, 'POST', '/person', { name: 'a\nb' }],
      [400, /"nmae" isn't a key/, 'POST', wren, { nmae: 'x' }],
      [400, /"locked" must be true or false/, 'POST', `${wren}/facts`, { text: 'a', locked: 1 }],
      [400, /isn't UTF-8/, 'POST', '/person', Buffer.from('{"name":"\xe9"}', 'latin1')],
      [400, /must be a JSON object/, 'POST', '/person', []],
      [400, /head/, 'POST', `${wren}/animations`, { name: 'snap', keyframes: bent }],
      [400, /at most 1,?000/, 'GET', `${wren}/facts?limit=-1`],
      [400, /line break/, 'GET', `${wren}/facts?q=a%0Ab`],
      [400, /line break/, 'GET', '/places?q=a%0D'],
      [404, /no such persona/, 'GET', '/personas/99999999999/facts'],
      [404, /nothing at this/, 'GET', '/personas/99999999999999999999/facts'],
      [404, /nothing at this address/, 'DELETE', '/personas/0'],
      [404, /nothing at this address/, 'DELETE', `${wren}/facts/`],
      [405, /only GET, HEAD, DELETE/, 'POST', `${wren}/conversation`],
    ])
      await assertRefused(...refusal);
    const large = await request(server, '/person', { method: 'POST', headers: { 'content-length': 300_000 } });
    assert.equal(large.status, 413);
  });

  await t.test('another site can neither read nor change anything', async () => {
    for (const path of ['/person', '/personas', '/personas/1/export', '/providers', '/tools'])
      assert.equal((await request(server, path, { headers: { 'sec-fetch-site': 'cross-site' } })).status, 403);
    const headers = { origin: 'http://elsewhere.invalid' };
    for (const path of ['/person', '/personas', '/providers/main/try', '/tools'])
      assert.equal((await request(server, path, { method: 'POST', headers })).status, 403);
  });

  await t.test('the user is named, and every persona deleted', async () => {
    await ask('POST', '/person', { name: 'Augusta' });
    assert.equal((await ask('POST', '/person', { pronouns: 'she/her' })).name, 'Augusta');
    await ask('DELETE', '/personas');
  });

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

  await t.test('a tool server is off until it is switched on, and no route adds one or allows its tools', async () => {
    const entry = { command: process.execPath, args: ['-e', TOOL_SERVER] };
    await writeFile(join(data, 'mcp.json'), JSON.stringify({ mcpServers: { kit: entry } }));
    const kit = async () => (await ask('GET', '/tools')).servers[0];
    assert.equal((await kit()).state, 'off');
    assert.equal((await ask('POST', '/tools', { server: 'new', on: true, ...entry })).status, 400);
    assert.equal((await ask('POST', '/tools', { server: 'new', on: true })).status, 404);
    await ask('POST', '/tools', { server: 'kit', on: true });
    while ((await kit()).state === 'starting') await sleep(25);
    const [{ name, allowed }] = (await kit()).tools;
    const refused = await ask('POST', '/tools', { server: 'kit', tool: name, allowed: true });
    assert.match(refused.error, /only the host allows a tool/);
    assert.deepEqual([allowed, (await kit()).tools[0].allowed], [false, false]);

    await writeFile(join(data, 'mcp.json'), JSON.stringify({ mcpServers: { kit: { ...entry, allow: [name] } } }));
    while (!(await kit()).tools[0]?.allowed) await sleep(25);
    const { servers } = await ask('POST', '/tools', { server: 'kit', tool: name, allowed: false });
    assert.equal(servers[0].tools[0].allowed, false);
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

  await t.test('afterwards the file has neither the user’s name nor the personas’ words', async () => {
    const file = await readFile(join(data, 'tactus.db'), 'utf8');
    assert.doesNotMatch(file, /Augusta|Biscuit|Gladly|birds|Wren|draw_up/);
  });
});
