// Models: served by their hashes, and added by a POST.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import http from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { program } from '../support/server.mjs';
import { scene, serve } from './fixture.mjs';
import { cubeGlb, cubeParts } from './model.mjs';

const TABLE_TOP = 0.8;
const target = (name) => `/models?name=${encodeURIComponent(name)}&at=0.3,0.85,-0.5`;
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

async function add(server, name, body) {
  const response = await fetch(new URL(target(name), server.url), { method: 'POST', body });
  return { status: response.status, ...(await response.json()) };
}

/** The status that a POST gets before any of its body is sent. */
async function refusal(server, path, headers) {
  return (await request(server, path, { method: 'POST', headers: { 'content-length': 100, ...headers } })).status;
}

async function reset(client) {
  client.send({ type: 'reset' });
  return client.next('entities', ({ removed }) => removed.length > 0);
}

test('a posted model becomes a prop where it was put, and is served by its hash', async (t) => {
  const server = await serve(t);
  const client = await connect(server);
  const added = await add(server, 'Würfel & co.glb', cubeGlb());
  assert.deepEqual([added.status, added.names, added.warnings, added.scale], [201, ['Würfel & co'], [], 1]);

  const [{ body }] = (await client.next('entities')).added;
  assert.deepEqual([body.name, body.caption, body.look.asset], [added.name, added.name, added.asset]);
  assert.ok(body.mass >= 0.05 && body.mass <= 2, `a 10 cm cube weighs ${body.mass} kg`);
  const { time } = await client.frame();
  const { pose } = (await client.frame((frame) => frame.time > time + 1)).bodies[added.name];
  const corner = pose.slice(0, 3).map((value, i) => value + (body.look.pose?.[i] ?? 0));
  [0.25, TABLE_TOP, -0.55].forEach((value, i) => assert.ok(Math.abs(corner[i] - value) < 0.01, `it is at ${corner}`));

  const { headers, bytes } = await request(server, `/models/${added.asset}`);
  assert.equal(sha256(bytes), added.asset);
  assert.equal(headers['content-type'], 'model/gltf-binary');
  assert.match(headers['cache-control'], /immutable/);
  assert.equal((await request(server, `/models/${'0'.repeat(64)}`)).status, 404);
});

test('names are unique, and a model of an absurd size is scaled with a warning', async (t) => {
  const server = await serve(t);
  const large = await add(server, 'cube.glb', cubeGlb({ size: 100 }));
  const small = await add(server, 'cube.glb', cubeGlb({ size: 0.001 }));
  assert.deepEqual([large.name, small.name], ['cube-2', 'cube-3']);
  assert.ok(Math.abs(large.scale - 0.002) < 1e-6 && Math.abs(small.scale - 200) < 0.01);
  assert.match(large.warnings.join(), /100 m long, so it was scaled to 0.2 m/);
  assert.equal((await add(server, `a${'é'.repeat(100)}.glb`, cubeGlb())).name, `a${'é'.repeat(15)}`);
});

test('a bad file gets a reason, and adds nothing', async (t) => {
  const server = await serve(t);
  const folder = await temporaryFolder(t);
  await writeFile(join(folder, 'cube.bin'), cubeParts().bin);
  const linked = (uri) => JSON.stringify(cubeParts({ uri }).gltf);
  for (const body of ['not a model', cubeGlb().subarray(0, 200), linked('cube.bin'), linked(join(folder, 'cube.bin'))]) {
    const { status, error } = await add(server, 'bad.glb', body);
    assert.equal(status, 422);
    assert.match(error, /^bad\.glb.{10}/);
  }
  assert.equal((await connect(server)).welcome.bodies.length, scene.bodies.length);
  const embedded = linked(`data:application/octet-stream;base64,${cubeParts().bin.toString('base64')}`);
  assert.equal((await add(server, 'good.gltf', embedded)).status, 201);
});

test('an upload is refused before its body if it is foreign, too large or unclear', async (t) => {
  const server = await serve(t);
  const path = target('a.glb');
  assert.equal(await refusal(server, path, { origin: 'http://other.example' }), 403);
  assert.equal(await refusal(server, path, { host: 'other.example' }), 403);
  assert.equal(await refusal(server, path, { 'sec-fetch-site': 'cross-site' }), 403);
  assert.equal(await refusal(server, path, { 'content-length': 64 * 2 ** 20 + 1 }), 413);
  assert.equal(await refusal(server, path, { 'content-length': 0 }), 411);
  for (const query of ['at=0,0,0', 'name=a', 'name=a&at=0,0', 'name=a&at=0,nan,0', 'name=a&at=0,0,1e9']) {
    assert.equal(await refusal(server, `/models?${query}`), 400, query);
  }
  assert.equal((await request(server, '/models')).status, 405);
  assert.equal((await request(server, '/models/a', { headers: { 'sec-fetch-site': 'cross-site' } })).status, 403);
});

test('the room ticks while uploads stall, only four may, and one that is given up frees its place', async (t) => {
  const server = await serve(t);
  const client = await connect(server);
  const options = { host: '127.0.0.1', port: server.port, path: target('a.glb'), method: 'POST' };
  const posts = Array.from({ length: 5 }, () => http.request({ ...options, headers: { 'content-length': 1000 } }));
  for (const post of posts) post.on('error', () => {}).write('glTF');
  const [refused] = await Promise.any(posts.map((post) => once(post, 'response')));
  assert.equal(refused.statusCode, 503);
  const seq = client.input({});
  await client.next('frame', ({ input }) => input === seq);

  for (const post of posts) post.destroy();
  const post = () => fetch(new URL(target('a.glb'), server.url), { method: 'POST', body: cubeGlb() });
  let { status } = await post();
  for (let tries = 0; status === 503 && tries < 100; tries++) ({ status } = await post());
  assert.equal(status, 201);
});

test('only so much is kept, and a reset removes added props and makes space', async (t) => {
  const server = await serve(t, { args: ['--model-memory', '1'] });
  const client = await connect(server);
  const [first, second] = [0.1, 0.2].map((size) => cubeGlb({ size, padding: 600_000 }));
  const { asset } = await add(server, 'first.glb', first);
  assert.equal((await add(server, 'again.glb', first)).asset, asset);
  const full = await add(server, 'second.glb', second);
  assert.equal(full.status, 507);
  assert.match(full.error, /at most 1 MiB/);

  const { removed, added } = await reset(client);
  assert.deepEqual([removed.length, added.map(({ body }) => body.name)], [4, ['table', 'cube']]);
  assert.equal((await add(server, 'second.glb', second)).status, 201);
  assert.equal((await request(server, `/models/${asset}`)).status, 404);
});

test("a scene's model is served, no path gets out, and a recording replays without the files", async (t) => {
  const folder = await temporaryFolder(t);
  const file = join(folder, 'private-name.glb');
  await writeFile(file, cubeGlb({ size: 0.05 }));
  const prop = { name: 'prop', shape: { model: 'private-name.glb' }, mass: 1, pose: [-0.3, 0.9, -0.5] };
  await writeFile(join(folder, 'scene.json'), JSON.stringify({ ...scene, bodies: [...scene.bodies, prop] }));
  const server = await serve(t, { scene: join(folder, 'scene.json') });
  await writeFile(file, 'gone');

  const client = await connect(server);
  const { asset } = client.welcome.bodies.find(({ body }) => body.name === 'prop').body.look;
  assert.equal(sha256((await request(server, `/models/${asset}`)).bytes), asset);
  const entities = await reset(client);
  await add(server, 'dropped.glb', cubeGlb());
  await client.frame((frame) => frame.bodies.dropped);
  const { text } = await request(server, '/recording');
  assert.doesNotMatch(JSON.stringify([client.welcome, entities]) + text, /private-name/);

  await writeFile(join(folder, 'empty.json'), '{"version": 1}');
  const args = ['run', join(folder, 'empty.json'), '--input', '-', '--trace', '-'];
  const replay = spawnSync(program, args, { input: text, encoding: 'utf8', maxBuffer: Infinity });
  assert.match(replay.stderr, /replay matches the recording/);
  const last = JSON.parse(replay.stdout.trimEnd().split('\n').at(-1));
  assert.deepEqual(Object.keys(last.bodies).sort(), ['cube', 'dropped', 'prop']);
});
