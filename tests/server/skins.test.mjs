// Characters' skins: served, edited, and kept.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { serve } from './fixture.mjs';
import { add, named, scene, settle } from './wardrobe.mjs';

const twins = { ...scene, characters: [...scene.characters, { name: 'lee', pose: [2, 0, -2] }] };

/** Holds kai still, and gives a point a little in front of their skin at this height. */
async function pointBefore(client, height) {
  client.command({ do: 'set_stasis', character: 'kai', on: true });
  const far = [0, height, -2.2];
  return [0, height, far[2] + (await distanceTo(client, far)) - 0.02];
}

async function distanceTo(client, point) {
  client.command({ do: 'probe', character: 'kai', points: [point] });
  return (await client.event({ type: 'probed' })).distances[0];
}

/** Resolves to the hash of the skin that it leaves. */
async function edit(client, command) {
  client.command({ character: 'kai', ...command });
  const edited = ({ events }) => events.some(({ type }) => type === 'skin_edited');
  return (await client.frame(edited)).characters.kai.skin;
}

const skinsOf = ({ characters }) => [characters.kai.skin, characters.lee.skin];

test('edits to a skin last through a reset, a swap and a restart, and so does an undo', async (t) => {
  const options = { scene: twins, args: ['--data', await temporaryFolder(t)] };
  let server = await serve(t, options);
  let client = await connect(server);
  const { skin: plain } = (await client.frame()).characters.kai;
  const shell = await request(server, `/skins/${plain}`);
  assert.deepEqual([shell.status, shell.headers['content-type']], [200, 'application/json']);
  const [chest, belly] = [await pointBefore(client, 1.25), await pointBefore(client, 1.05)];
  assert.ok((await distanceTo(client, chest)) > 0.01);

  const once = await edit(client, { do: 'edit_skin', to: chest });
  assert.notEqual(once, plain);
  assert.deepEqual(skinsOf(await settle(server, client)), [once, once]);
  assert.notEqual((await request(server, `/skins/${once}`)).text, shell.text);
  assert.equal((await request(server, `/skins/${plain}`)).status, 404);
  client.send({ type: 'reset' });
  assert.deepEqual(skinsOf(await settle(server, client)), [once, once]);
  const { asset } = await add(server, named({ name: 'other' }));
  client.send({ type: 'avatar', asset, character: 'kai' });
  await client.frame((frame) => frame.characters.kai.avatar === asset);
  client.command({ do: 'set_avatar', character: 'kai' });
  assert.deepEqual(skinsOf(await settle(server, client)), [once, once]);

  // The worker that stores edits is busy when the server is stopped.
  const busy = add(server, named({ name: 'large' }, 16 * 2 ** 20)).catch(() => {});
  const twice = await edit(client, { do: 'edit_skin', to: belly });
  await server.stop();
  await busy;
  client = await connect((server = await serve(t, options)));
  assert.deepEqual(skinsOf(await client.frame()), [twice, twice]);
  const left = await distanceTo(client, chest);
  assert.ok(Math.abs(left) < 0.005, `the skin is ${left} m from where it was pinned`);

  assert.equal(await edit(client, { do: 'undo_skin' }), once);
  await server.stop();
  client = await connect((server = await serve(t, options)));
  assert.deepEqual(skinsOf(await client.frame()), [once, once]);
  assert.equal(await edit(client, { do: 'undo_skin' }), plain);
  await server.stop();
  client = await connect((server = await serve(t, options)));
  assert.deepEqual(skinsOf(await client.frame()), [plain, plain]);
  assert.doesNotMatch(server.output.stderr, /warning/);
});

test("an added avatar's edit is kept even if it is swapped away in the same moment", async (t) => {
  const options = { scene, args: ['--data', await temporaryFolder(t)] };
  const first = await serve(t, options);
  const { asset } = await add(first, named({ name: 'mine' }));
  const give = async (client) => {
    client.send({ type: 'avatar', asset, character: 'kai' });
    return (await client.frame((frame) => frame.characters.kai.avatar === asset)).characters.kai.skin;
  };
  const client = await connect(first);
  const plain = await give(client);
  client.command({ do: 'edit_skin', character: 'kai', to: await pointBefore(client, 1.25) });
  client.command({ do: 'set_avatar', character: 'kai' });
  await settle(first, client);
  await first.stop();
  assert.notEqual(await give(await connect(await serve(t, options))), plain);
});

test("a data folder that can't be written gives warnings, and all lasts until the server stops", async (t) => {
  const file = join(await temporaryFolder(t), 'file');
  await writeFile(file, '');
  const server = await serve(t, { scene, args: ['--data', join(file, 'data')] });
  const { status, asset, warnings } = await add(server, named({ name: 'mine' }));
  assert.equal(status, 201);
  assert.match(warnings.join(), /kept only until the server stops/);
  assert.equal((await request(server, `/avatars/${asset}`)).status, 200);

  const client = await connect(server);
  const edited = await edit(client, { do: 'edit_skin', to: await pointBefore(client, 1.25) });
  client.send({ type: 'reset' });
  assert.equal((await settle(server, client)).characters.kai.skin, edited);
  assert.match(server.output.stderr, /warning: added avatars and edits to skins will last only until/);
});
