// Personas and all that they keep, over HTTP.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { serve } from './fixture.mjs';
import { asker, exportedWren, NOD } from './personas.mjs';

test('personas over HTTP', async (t) => {
  const data = await temporaryFolder(t);
  const server = await serve(t, { args: ['--data', data] });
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
      [400, /at most 1,000/, 'GET', `${wren}/facts?limit=-1`],
      [400, /line break/, 'GET', `${wren}/facts?q=a%0Ab`],
      [400, /line break/, 'GET', '/places?q=a%0D'],
      [404, /no such persona/, 'GET', '/personas/99999999999999999999/facts'],
      [404, /nothing at this address/, 'DELETE', '/personas/0'],
      [404, /nothing at this address/, 'DELETE', `${wren}/facts/`],
      [405, /only GET, HEAD, DELETE/, 'POST', `${wren}/conversation`],
    ])
      await assertRefused(...refusal);
    const large = await request(server, '/person', { method: 'POST', headers: { 'content-length': 300_000 } });
    assert.equal(large.status, 413);
  });

  await t.test('another site can neither read nor change anything', async () => {
    for (const path of ['/person', '/personas', '/personas/1/export', '/providers', '/providers/main/try', '/tools'])
      for (const [method, headers] of [
        ['GET', { 'sec-fetch-site': 'cross-site' }],
        ['POST', { origin: 'http://elsewhere.invalid' }],
      ])
        assert.equal((await request(server, path, { method, headers })).status, 403);
  });

  await t.test('deleting every persona leaves none of their words in the file, and the user’s name lasts', async () => {
    await ask('POST', '/person', { name: 'Augusta' });
    assert.equal((await ask('POST', '/person', { pronouns: 'she/her' })).name, 'Augusta');
    assert.match(await readFile(join(data, 'tactus.db'), 'utf8'), /Biscuit/);
    await ask('DELETE', '/personas');
    await server.stop();
    const file = await readFile(join(data, 'tactus.db'), 'utf8');
    assert.ok(file.includes('Augusta') && !/Biscuit|Gladly|birds|Wren|draw_up/.test(file));
  });
});
