import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { connect, openSocket, request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { program } from '../support/server.mjs';
import { CUBE_HEIGHT, liftCube, reach, scene, serve } from './fixture.mjs';

const ball = (name) => ({ name, shape: { sphere: 0.05 }, mass: 1, pose: [3, 0.05, 3] });

test('the welcome describes the room, and frames name the input that they answer', async (t) => {
  const client = await connect(await serve(t));
  const { bodies, rejoin, ...rest } = client.welcome;
  assert.match(rejoin, /^[0-9a-f]{32}$/);
  const address = { version: 1, room: 'main', player: 'ada' };
  assert.deepEqual(rest, { type: 'welcome', ...address, tick_rate: 90, floor: true, origin: [0, 0, 0, 0, 0, 0, 1] });
  assert.deepEqual(
    bodies.map(({ body }) => [body.name, body.shape]),
    scene.bodies.map(({ name, shape }) => [name, shape]),
  );
  assert.equal((await client.next('frame')).input, null);

  const seq = client.input(reach(1.2, 0));
  const { right } = (await client.next('frame', ({ input }) => input === seq)).frame.players.ada;
  assert.deepEqual(right.target, reach(1.2, 0).right.pose);
  assert.equal(Object.keys(right.joints).length, 25);
});

test('a hand grabs, lifts and drops a prop', async (t) => {
  const client = await connect(await serve(t));
  assert.equal((await liftCube(client)).players.ada.right.holding, 'cube');
  client.track(reach(1.15, 0));
  assert.equal((await client.event({ type: 'released', body: 'cube' })).reason, 'dropped');
  await client.frame((frame) => frame.bodies.cube.pose[1] < CUBE_HEIGHT + 0.02);
});

test('a grip that opens again within one tick still grabs', async (t) => {
  const client = await connect(await serve(t));
  for (const grip of [0, 0, 1, 0]) client.input(reach(0.9, grip));
  client.track(reach(0.9, 0));
  assert.equal((await client.event({ type: 'grabbed' })).body, 'cube');
});

test('silence loses tracking and keeps the grip', async (t) => {
  const client = await connect(await serve(t));
  await liftCube(client);
  client.stopTracking();
  const lost = await client.next(
    'frame',
    ({ input, frame }) => input === client.seq && frame.events.some(({ type }) => type === 'tracking_lost'),
  );
  assert.equal(lost.frame.players.ada.right.holding, 'cube');

  client.events.length = 0;
  client.track(reach(1.15, 1));
  assert.equal((await client.event({ type: 'tracking_found' })).hand, 'right');
  assert.equal((await client.frame()).players.ada.right.holding, 'cube');
});

test('a client that vanishes lets go, and its seat is free again', async (t) => {
  const server = await serve(t);
  const ada = await connect(server);
  const watcher = await connect(server);
  await liftCube(ada);
  ada.socket.terminate();
  assert.equal((await watcher.event({ type: 'released', body: 'cube' })).reason, 'holder_removed');
  assert.deepEqual(Object.keys((await watcher.frame()).players), ['guest-1']);
  assert.equal((await connect(server)).welcome.player, 'ada');
});

test('a connection that answers no ping is closed', async (t) => {
  const server = await serve(t);
  const watcher = await connect(server);
  await connect(server, { autoPong: false });
  assert.equal((await watcher.event({ type: 'left' })).player, 'guest-1');
});

test("the scene's players are seated first, then guests, until the room is full", async (t) => {
  const server = await serve(t, { scene: { ...scene, tick_rate: 30 } });
  const welcomes = [];
  for (let i = 0; i < 32; i++) {
    const client = await connect(server);
    client.socket.removeAllListeners('message');
    welcomes.push(client.welcome);
  }
  assert.deepEqual(
    welcomes.map(({ player }) => player),
    welcomes.map((_, i) => (i ? `guest-${i}` : 'ada')),
  );
  assert.deepEqual([welcomes[1].origin[0], welcomes[2].origin[0]], [2, 0.9]);
  const [code, reason] = await once(openSocket(server), 'close');
  assert.equal(code, 1013);
  assert.match(String(reason), /full/);
});

test('the world is paused while nobody is connected', async (t) => {
  const server = await serve(t);
  await sleep(200);
  assert.equal((await (await connect(server)).frame()).tick, 1);
});

test('after a stall the world catches up by only a little', async (t) => {
  const server = await serve(t);
  const started = performance.now();
  const client = await connect(server);
  server.child.kill('SIGSTOP');
  await sleep(2000);
  server.child.kill('SIGCONT');
  const { time } = await client.frame((frame) => frame.tick >= 270);
  assert.ok(time < (performance.now() - started) / 1000 - 1, `${time} s were simulated`);
});

test('spawns, removals and resets reach every client as entities with new ids', async (t) => {
  const server = await serve(t);
  const ada = await connect(server);
  const watcher = await connect(server);
  const [table, cube] = ada.welcome.bodies.map(({ id }) => id);

  ada.command({ do: 'spawn', body: ball('ball') });
  const [spawned] = (await watcher.next('entities')).added;
  assert.deepEqual(spawned.body.shape, { sphere: 0.05 });
  assert.ok((await watcher.frame()).bodies.ball);

  ada.command({ do: 'remove', body: 'cube' });
  assert.deepEqual((await watcher.next('entities')).removed, [cube]);

  ada.send({ type: 'reset' });
  const { removed, added } = await watcher.next('entities');
  assert.deepEqual(new Set(removed), new Set([table, spawned.id]));
  assert.deepEqual(added.map(({ body }) => body.name).sort(), ['cube', 'table']);
  assert.equal(new Set([table, cube, spawned.id, ...added.map(({ id }) => id)]).size, 5);
});

test('a reset undoes a command that was sent just before it', async (t) => {
  const client = await connect(await serve(t));
  client.command({ do: 'spawn', body: ball('ball') });
  client.send({ type: 'reset' });
  await client.event({ type: 'removed', body: 'table' });
  assert.deepEqual(Object.keys((await client.frame()).bodies), ['cube']);
});

test('a client that stops reading skips frames, keeps its events, and holds nobody back', async (t) => {
  // Long names make large frames, which soon fill the kernel's buffers.
  const crowd = Array.from({ length: 200 }, (_, i) => ({ ...ball(`${i}`.padEnd(60, '.')), pose: [i, 0.05, 9] }));
  const server = await serve(t, { scene: { ...scene, bodies: [...scene.bodies, ...crowd] } });
  const ada = await connect(server);
  const slow = await connect(server);
  const start = (await slow.frame()).tick;
  slow.socket.pause();
  const heartbeat = setInterval(() => slow.socket.pong(), 500);
  t.after(() => clearInterval(heartbeat));

  await ada.frame((frame) => frame.tick > start + 500);
  const { tick } = await liftCube(ada);
  ada.command({ do: 'spawn', body: ball('ball') });
  await ada.next('entities');

  slow.socket.resume();
  assert.equal((await slow.next('entities')).added[0].body.name, 'ball');
  assert.equal(slow.events.filter(({ type }) => type === 'grabbed').length, 0, 'no frame of the grab was queued');
  assert.ok((await slow.frame()).tick > tick);
  assert.equal(slow.events.filter(({ type }) => type === 'grabbed').length, 1);
});

test('a downloaded recording replays to the same state', async (t) => {
  const server = await serve(t);
  const client = await connect(server);
  client.send({ type: 'reset' });
  await client.next('entities');
  client.command({ do: 'spawn', body: ball('ball') });
  await liftCube(client);
  const download = await request(server, '/recording');
  assert.match(download.headers['content-disposition'], /^attachment; filename=".*\.jsonl"$/);

  const file = join(await temporaryFolder(t), 'scene.json');
  await writeFile(file, JSON.stringify(scene));
  const replay = spawnSync(program, ['run', file, '--input', '-', '--trace', '-'], {
    input: download.bytes,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  assert.equal(replay.status, 0, replay.stderr);
  assert.match(replay.stderr, /replay matches the recording/);
  const last = JSON.parse(replay.stdout.trimEnd().split('\n').at(-1));
  assert.equal(last.players.ada.right.holding, 'cube');
});
