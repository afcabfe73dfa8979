// What words do in `tactus serve`.
import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { tactus } from '../cli/program.mjs';
import { connect } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { liftCube, scene, serve } from './fixture.mjs';

async function ask(client, text, typed = true) {
  const { player } = client.welcome;
  client.command({ do: 'say', player, text, typed });
  return (await client.event({ type: 'answered', player })).text;
}

test('switches outlast a reset and a restart, and follow the page and the world', async (t) => {
  const options = { scene: { ...scene, characters: [{ name: 'kai' }] }, args: ['--data', await temporaryFolder(t)] };
  const first = await serve(t, options);
  const ada = await connect(first);
  assert.equal(await ask(ada, 'skeleton and stasis on'), 'Skeleton on. Stasis on.');
  ada.send({ type: 'display', switches: { skin: true, captions: false } });
  assert.equal(await ask(ada, 'Computer, show skin', false), 'Skin off.');
  assert.match(await ask(ada, 'help'), /Captions off/);
  ada.events.length = 0;
  ada.send({ type: 'reset' });
  await ada.event({ type: 'character_added' });
  await ada.frame(({ characters }) => characters.kai.stasis);
  await first.stop();

  const again = await connect(await serve(t, options));
  assert.deepEqual((await again.event({ type: 'switches' })).names, ['skeleton']);
  await again.frame(({ characters }) => characters.kai.stasis);
  again.command({ do: 'set_stasis', character: 'kai', on: false });
  await again.frame(({ characters }) => !characters.kai.stasis);
  assert.match(await ask(again, 'status'), /Skin off, Skeleton on, .*Stasis off/);
});

test('commands in a shared room', async (t) => {
  const data = await temporaryFolder(t);
  const server = await serve(t, { args: ['--data', data] });
  const [ada, guest] = [await connect(server), await connect(server)];

  await t.test('everybody hears a command, and sees what it does', async () => {
    await ask(ada, 'Computer, let it snow', false);
    await guest.next('environment', ({ environment }) => environment.weather === 'snow');
    await ada.event({ type: 'said', speaker: 'ada', text: 'Computer, let it snow' });
    await guest.event({ type: 'command', player: 'ada', name: 'weather' });
  });

  await t.test("performance has the page's figures, and stages that add up to the tick", async () => {
    ada.send({ type: 'display', meter: { frame_rate: 71.8, worst_frame: 0.0214, draw_calls: 42, triangles: 9000 } });
    const answer = await ask(ada, 'performance');
    assert.match(answer, /^72 frames a second; the worst took 21\.4 ms\. 42 draw calls, 9000 triangles\./);
    const stages = [...answer.matchAll(/^\w+: ([\d.]+) ms/gm)].map((found) => Number(found[1]));
    const whole = Number(/A tick takes ([\d.]+) ms/.exec(answer)[1]);
    assert.ok(stages.length >= 6 && stages.some((ms) => ms > 0), answer);
    assert.ok(Math.abs(stages.reduce((a, b) => a + b) - whole) < 0.01, answer);
    assert.match(await ask(guest, 'performance'), /^No frames are being drawn for you/);
  });

  await t.test('a bad display message is refused', async () => {
    ada.send({ type: 'display', switches: { skin: 'yes' } });
    assert.match((await ada.next('error')).message, /"switches" must be/);
    ada.send({ type: 'display', meter: { frame_rate: -1 } });
    assert.match((await ada.next('error')).message, /"meter" needs "frame_rate"/);
  });

  await t.test('a bug report replays to the state that it recorded', async () => {
    await liftCube(ada);
    assert.equal(await ask(ada, 'bug report: the cube hums'), 'Saved the bug report as bug-001.jsonl.');
    const { stdout, stderr } = tactus(['run', join(data, 'reports', 'bug-001.jsonl'), '--trace', '-']);
    assert.match(stderr, /The replay matches the recording/);
    assert.equal(JSON.parse(stdout.trim().split('\n').at(-1)).players.ada.right.holding, 'cube');
  });

  await t.test('a scene is saved, and the stage opened, by name', async () => {
    ada.command({ do: 'say', player: 'ada', text: 'Computer, save the scene as Snowy Den.' });
    assert.equal((await ada.next('saved')).name, 'Snowy Den');
    ada.command({ do: 'say', player: 'ada', text: 'Computer, go to the stage.' });
    await ada.next('place', ({ place }) => place.id === 'stage');
  });

  await t.test('a request that is still being dictated is kept when the server stops', async () => {
    await ask(guest, 'Computer, feature request, a cat', false);
    await server.stop();
    assert.deepEqual((await readdir(join(data, 'reports'))).sort(), ['bug-001.jsonl', 'feature-001.jsonl']);
    assert.match(await readFile(join(data, 'reports', 'feature-001.jsonl'), 'utf8'), /"words":"a cat"/);
  });
});
