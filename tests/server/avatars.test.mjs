// Avatars: listed, added, kept, worn and removed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { robotPath } from '../support/robots.mjs';
import { program } from '../support/server.mjs';
import { serve } from './fixture.mjs';
import { cubeGlb, editGlb } from './model.mjs';
import { add, HEAD, list, named, remove, robot, scene, settle } from './wardrobe.mjs';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const worn = (frame) => frame.players.ada.avatar?.asset;
const assetsOf = (avatars) => avatars.map(({ asset }) => asset);

async function enter(server) {
  const client = await connect(server);
  client.track(HEAD);
  return client;
}

test("the built-in avatar and the scene's are listed and served, and a reset puts the characters back", async (t) => {
  const lee = { name: 'lee', avatar: robotPath('vrm0.vrm'), pose: [1, 0, -2] };
  const server = await serve(t, { scene: { ...scene, characters: [...scene.characters, lee] } });
  const [builtin, own, ...others] = await list(server);
  assert.deepEqual([builtin.builtin, own.builtin, own.removable, others], [true, false, false, []]);
  assert.ok(builtin.licence && builtin.terms.length > 0 && builtin.bones.head.pose[1] < builtin.eye_height);
  assert.deepEqual(JSON.parse((await request(server, `/avatars/${own.asset}.json`)).text), own);
  const { bytes, headers } = await request(server, `/avatars/${own.asset}`);
  assert.deepEqual([sha256(bytes), headers['content-type']], [own.asset, 'model/gltf-binary']);
  assert.match(headers['cache-control'], /immutable/);
  for (const { asset } of [builtin, own]) assert.equal((await remove(server, asset)).status, 409);

  const client = await enter(server);
  const castOf = ({ characters }) => Object.entries(characters).map(([name, { avatar }]) => `${name} ${avatar}`).sort();
  const start = castOf(await client.frame());
  assert.deepEqual(start, [`kai ${builtin.asset}`, `lee ${own.asset}`]);
  client.send({ type: 'avatar', asset: own.asset, character: 'kai' });
  client.command({ do: 'remove_character', character: 'lee' });
  assert.deepEqual(castOf(await settle(server, client)), [`kai ${own.asset}`]);
  client.send({ type: 'reset' });
  assert.deepEqual(castOf(await settle(server, client)), start);

  await t.test('the routes have the guards of /models', async () => {
    const paths = { GET: ['/avatars', `/avatars/${own.asset}`, '/skins/a'], POST: ['/avatars?name=a'] };
    paths.DELETE = [`/avatars/${own.asset}`];
    const foreign = [{ origin: 'http://other.example' }, { host: 'other.example' }, { 'sec-fetch-site': 'cross-site' }];
    for (const headers of foreign) {
      for (const [method, path] of Object.entries(paths).flatMap(([key, all]) => all.map((each) => [key, each]))) {
        assert.equal((await request(server, path, { method, headers })).status, 403, `${method} ${path}`);
      }
    }
    const post = (path, size) => request(server, path, { method: 'POST', headers: { 'content-length': size } });
    assert.equal((await post('/avatars?name=a', 64 * 2 ** 20 + 1)).status, 413);
    assert.equal((await post('/avatars', 100)).status, 400);
    assert.equal((await request(server, '/avatars', { method: 'DELETE' })).headers.allow, 'GET, HEAD, POST');
    for (const name of ['', '0'.repeat(64), 'a.json', `${own.asset}.glb`, `${own.asset}0`]) {
      assert.equal((await request(server, `/avatars/${name}`)).status, 404, name);
    }
    assert.equal((await remove(server, `${own.asset}0`)).status, 404);
  });

  await t.test('a command names no file, no avatar but the built-in one, and no other player', async () => {
    const refused = [
      [{ do: 'wear', player: 'ada', avatar: robotPath('short.vrm') }, /no file/],
      [{ do: 'set_avatar', character: 'kai', avatar: { asset: own.asset } }, /no avatar but/],
      [{ do: 'add_character', character: { name: 'new', avatar: robotPath('short.vrm') } }, /no file/],
      [{ do: 'add_character', character: { name: 'new', clip: 'walk.bvh' } }, /no file/],
      [{ do: 'join', player: { name: 'new', avatar: robotPath('short.vrm') } }, /connecting/],
      [{ do: 'spawn', body: { name: 'new', shape: { model: robotPath('mixamo.glb') } } }, /file/],
      [{ do: 'play', character: 'kai', clip: 'walk.bvh' }, /no file/],
      [{ do: 'wear', player: 'guest-1', avatar: 'builtin' }, /your own player/],
      [{ do: 'embody', player: 'guest-1', character: 'kai' }, /your own player/],
    ].map(([command, reason]) => [{ type: 'command', command }, reason]);
    refused.push(
      [{ type: 'avatar' }, /"asset" must be/],
      [{ type: 'avatar', asset: '0'.repeat(64) }, /no avatar with this hash/],
      [{ type: 'avatar', asset: null, character: 7 }, /"character" must be/],
      [{ type: 'avatar', asset: null, character: 'nobody' }, /no character called "nobody"/],
    );
    for (const [message, reason] of refused) {
      client.send(message);
      assert.match((await client.next('error')).message, reason);
    }
    client.command({ do: 'wear', player: 'ada', avatar: 'builtin' });
    await client.frame((frame) => worn(frame) === builtin.asset);
  });

  await t.test("a refusal gives the library's reason, and adds nothing", async () => {
    const lame = await add(server, robot('no_left_foot.vrm'), 'lame.vrm');
    assert.equal(lame.status, 422);
    assert.match(lame.error, /^lame\.vrm.*leftFoot/);
    for (const body of ['not an avatar', cubeGlb(), robot('short.vrm').subarray(0, 5000)]) {
      assert.equal((await add(server, body)).status, 422);
    }
    assert.equal((await list(server)).length, 2);
  });
});

test('an added avatar is worn, outlasts a restart, is removed from everyone, and still replays', async (t) => {
  const data = await temporaryFolder(t);
  const first = await serve(t, { scene, args: ['--data', data] });
  const picture = Buffer.from('\x89PNG and so on', 'latin1');
  const withPicture = (gltf, byteOffset) => {
    const bufferView = gltf.bufferViews.push({ buffer: 0, byteOffset, byteLength: picture.length }) - 1;
    gltf.extensions.VRMC_vrm.meta.thumbnailImage = gltf.images.push({ bufferView, mimeType: 'image/png' }) - 1;
  };
  const file = editGlb(named({ name: '<b>Zoë</b> "\n"', authors: ['A & B'] }), withPicture, picture);
  const { status, asset, name, authors, removable } = await add(first, file);
  assert.deepEqual([status, authors, removable], [201, 'A & B', true]);
  assert.match(name, /^<b>Zoë<\/b>/);
  const plain = await add(first, robot('mixamo.glb'), 'folder/My figure.glb');
  assert.deepEqual([plain.format, plain.thumbnail, Boolean(plain.name)], ['glTF', false, true]);
  assert.equal((await add(first, file, 'again.vrm')).asset, asset);
  const before = await list(first);
  assert.deepEqual(assetsOf(before.slice(1)), [asset, plain.asset]);
  await first.stop();

  const server = await serve(t, { scene, args: ['--data', data] });
  assert.deepEqual(await list(server), before);
  assert.equal(sha256((await request(server, `/avatars/${asset}`)).bytes), asset);
  const thumbnail = async () => (await request(server, `/avatars/${asset}/thumbnail`)).bytes;
  assert.deepEqual(await thumbnail(), picture);
  const client = await enter(server);
  client.send({ type: 'avatar', asset });
  client.send({ type: 'avatar', asset, character: 'kai' });
  await client.frame((frame) => worn(frame) === asset && frame.characters.kai.avatar === asset);
  assert.deepEqual(await thumbnail(), picture);

  assert.equal((await remove(server, asset)).status, 200);
  await client.frame((frame) => !worn(frame) && frame.characters.kai.avatar === before[0].asset);
  assert.deepEqual(assetsOf(await list(server)), [before[0].asset, plain.asset]);
  assert.deepEqual((await readdir(join(data, 'avatars'))).sort(), [`${plain.asset}.glb`, `${plain.asset}.json`]);

  await writeFile(join(data, 'empty.json'), '{"version": 1}');
  const input = (await request(server, '/recording')).text;
  const replay = spawnSync(program, ['run', join(data, 'empty.json'), '--input', '-'], { input, encoding: 'utf8' });
  assert.match(replay.stderr, /replay matches the recording/);
  assert.deepEqual(client.errors, []);
  assert.doesNotMatch(server.output.stderr, /warning/);
});

test('the room and the network go on while a large avatar loads, and the last choice wins', async (t) => {
  const data = await temporaryFolder(t);
  const server = await serve(t, { scene, args: ['--data', data] });
  const large = (await add(server, named({ name: 'large' }, 48 * 2 ** 20))).asset;
  const small = [];
  for (const name of 'abcd') small.push((await add(server, named({ name }))).asset);
  // Four others have been used since, so it is no longer in memory. Now its skin must be measured again too.
  await rm(join(data, 'skins'), { recursive: true });
  const [builtin] = await list(server);

  const client = await enter(server);
  await client.frame((frame) => frame.players.ada.head);
  client.send({ type: 'avatar', asset: large });
  client.command({ do: 'spawn', body: { name: 'later', shape: { sphere: 0.1 }, mass: 1, pose: [3, 1, 0] } });
  const during = await client.frame((frame) => frame.bodies.later);
  const next = await client.frame((frame) => frame.tick >= during.tick + 3);
  assert.deepEqual([worn(during), worn(next)], [undefined, undefined]);
  await client.frame((frame) => worn(frame) === large);

  // Loading that one made room by unloading the first of these.
  client.send({ type: 'avatar', asset: small[0] });
  client.send({ type: 'avatar', asset: small[0], character: 'kai' });
  client.send({ type: 'avatar', asset: builtin.asset });
  client.send({ type: 'reset' });
  const end = await settle(server, client);
  assert.deepEqual([worn(end), end.characters.kai.avatar], [builtin.asset, builtin.asset]);
  for (const asset of [null, ...small]) client.send({ type: 'avatar', asset });
  await client.frame((frame) => worn(frame) === small[3]);
  assert.equal(worn(await settle(server, client)), small[3]);
  assert.deepEqual(client.errors, []);
});

test('a damaged or newer avatar is reported, left out and left alone, and adding it again mends it', async (t) => {
  const data = await temporaryFolder(t);
  const first = await serve(t, { scene, args: ['--data', data] });
  const { asset } = await add(first, named({ name: 'altered' }));
  await first.stop();
  const path = (name) => join(data, 'avatars', name);
  const [glb, card] = await Promise.all([readFile(path(`${asset}.glb`)), readFile(path(`${asset}.json`), 'utf8')]);
  const faults = [
    [glb, card.slice(0, 100), /can't be read/],
    [glb, card.replace('"version":1', '"version":2'), /newer Tactus/],
    [glb, card.replace('"terms"', '"other"'), /damaged/],
    [glb.subarray(0, 100), card, /should have \d+ bytes/],
    [null, card, /No such file/],
    [glb, null, /\.json beside it is missing/],
  ];
  for (const [i, [model, text]] of faults.entries()) {
    const hash = String(i).repeat(64);
    if (model) await writeFile(path(`${hash}.glb`), model);
    if (text) await writeFile(path(`${hash}.json`), text.replace(asset, hash));
  }
  await writeFile(path(`${asset}.glb`), named({ name: 'ALTERED' }));
  const files = await readdir(path(''));

  const server = await serve(t, { scene, args: ['--data', data] });
  assert.deepEqual(assetsOf(await list(server)).slice(1), [asset]);
  const client = await enter(server);
  client.send({ type: 'avatar', asset });
  assert.match((await client.next('error')).message, /has changed since it was added/);
  assert.equal((await list(server)).length, 1);
  const lines = server.output.stderr.split('\n');
  faults.forEach(([, , reason], i) => assert.match(lines.find((line) => line.includes(String(i).repeat(64))), reason));
  assert.deepEqual(await readdir(path('')), files);

  await add(server, glb);
  assert.equal(sha256(await readFile(path(`${asset}.glb`))), asset);
  client.send({ type: 'avatar', asset });
  await client.frame((frame) => worn(frame) === asset);
});

test('only so many avatars are kept, and start-up reads none of their files', async (t) => {
  const data = await temporaryFolder(t);
  const file = named({ name: 'first' });
  const first = await serve(t, { scene, args: ['--data', data, '--avatar-space', String((file.length >> 20) + 1)] });
  const { asset } = await add(first, file);
  const full = await add(first, named({ name: 'second' }, 2 ** 20));
  assert.equal(full.status, 507);
  assert.match(full.error, /at most \d+ MiB/);
  await first.stop();

  const card = JSON.parse(await readFile(join(data, 'avatars', `${asset}.json`)));
  for (let order = 2; order <= 100; order++) {
    const hash = sha256(String(order));
    const copy = { ...card, order, size: 4, thumbnail: { start: 0, size: 0, jpeg: false } };
    await writeFile(join(data, 'avatars', `${hash}.json`), JSON.stringify(copy).replace(asset, hash));
    await writeFile(join(data, 'avatars', `${hash}.glb`), 'junk');
  }
  const server = await serve(t, { scene, args: ['--data', data] });
  const listed = await list(server);
  assert.deepEqual([listed.length, listed[1].asset, listed[100].asset], [101, asset, sha256('100')]);
  assert.match((await add(server, named({ name: 'second' }))).error, /at most 100 added avatars/);
  await remove(server, sha256('50'));
  assert.equal((await add(server, named({ name: 'second' }))).status, 201);
});
