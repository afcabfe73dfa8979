// What a visitor can put into a room, and what becomes of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addGuest, startWithAccounts } from '../support/accounts.mjs';
import { all, ball, enter, errorsFor, settle } from './company.mjs';
import { scene } from './fixture.mjs';

const HEAD = [0, 1.6, 0, 0, 0, 0, 1];
const spawn = (body) => ({ type: 'command', command: { do: 'spawn', body } });
const boxes = (count) => ({ parts: Array(count).fill({ box: [0.1, 0.1, 0.1] }) });
const hull = (count) => ({ hull: Array.from({ length: count }, (_, i) => [Math.cos(i) / 9, i / 999, Math.sin(i) / 9]) });

/** The messages of the errors that the room gives for these commands. */
async function refusals(client, commands) {
  const before = all(client, 'error').length;
  for (const command of commands) client.command(command);
  await settle(client);
  return all(client, 'error').slice(before).map(({ message }) => message);
}

const adding = (client, bodies) => refusals(client, bodies.map((body) => ({ do: 'spawn', body })));

test("a visitor's props and pushes", async (t) => {
  const characters = [{ name: 'kai', pose: [-9, 0, 0] }];
  const { server, owner, guest } = await startWithAccounts({ scene: { ...scene, characters }, people: ['guest'] });
  t.after(() => server.stop());
  const [ada, ben] = [await addGuest(owner, 'ada'), await addGuest(owner, 'ben')];
  const [host, member, other, visitor] = await Promise.all([owner, ada, ben, guest].map((who) => enter(who)));

  await t.test('only plain keys within their ranges are taken', async () => {
    const excesses = [
      ...[{ gravity_scale: 100 }, { gravity_scale: -1 }, { spin: [0, 900, 0] }, { drag: 100 }, { grabbable: false }],
      ...[{ tag: 'screen' }, { caption: 'Words' }, { layer: 1 }, { shape: boxes(9) }, { pose: [0, 500, 0] }],
    ].map((more) => spawn(ball('bad', more)));
    excesses.push({ type: 'command', command: { do: 'throw', player: 'gus', hand: 'head', strength: 10 } });
    assert.deepEqual((await errorsFor(visitor, ...excesses)).map(({ denied }) => denied), excesses.map(() => true));
  });

  await t.test('parts and points are counted, and only a few balls can share a spot', async () => {
    const row = (name, shape, count, z) =>
      Array.from({ length: count }, (_, i) => ball(`${name}-${i}`, { shape, pose: [i, 0.05, z] }));
    assert.match((await adding(member, row('parts', boxes(8), 7, 5))).join('|'), /^[^|]*48 parts[^|]*$/);
    assert.match((await adding(other, row('points', hull(100), 3, 6))).join('|'), /^[^|]*256 hull points[^|]*$/);
    assert.match((await adding(visitor, row('piled', boxes(2), 1, 5)))[0], /in the way/);
    const balls = [0, 1, 2].map((i) => ball(`ball-${i}`, { material: 'rubber', restitution: 0.7, drag: 0.1 }));
    assert.deepEqual(await adding(visitor, balls), []);
  });

  await t.test('a spawn is recorded as its sender\'s', async () => {
    const lines = (await owner.get('/recording')).text.trim().split('\n');
    const spawns = lines.flatMap((line) => JSON.parse(line).commands ?? []).filter(({ body }) => body?.name === 'ball-0');
    assert.deepEqual(spawns.map(({ player }) => player), ['gus']);
  });

  await t.test("pushes don't add up, and nobody is pushed onto somebody who hasn't agreed", async () => {
    const push = { do: 'push', character: 'kai', bone: 'chest', impulse: [0, -200, 0] };
    host.track({ head: HEAD });
    await host.frame(({ players }) => players.olive.head);
    await refusals(host, [{ do: 'teleport', player: 'olive', to: [-8, 0, 0] }]);
    assert.match((await refusals(visitor, [push]))[0], /fall on somebody/);
    await refusals(host, [{ do: 'set_consent', player: 'olive', consent: { push: ['gus'] } }]);
    assert.match((await refusals(visitor, Array(8).fill(push)))[0], /pushed too much/);
  });

  await t.test('their props go when they are removed, or kept out or suspended while away', async () => {
    await Promise.all([member.close(), other.close()]);
    await host.frame(({ players, bodies }) => !players.ada && bodies['parts-0'] && bodies['points-0']);
    host.send({ type: 'moderate', do: 'remove', who: 'gus' });
    await host.frame(({ bodies }) => !bodies['ball-0'] && bodies['parts-0']);
    await owner.must('POST', '/rooms/main/entry/ada', { kept_out: true });
    await host.frame(({ bodies }) => !bodies['parts-0'] && bodies['points-0']);
    await owner.must('POST', `/admin/users/${ben.id}`, { suspended: true });
    await host.frame(({ bodies }) => Object.keys(bodies).join() === 'cube');
  });
});

// It takes several seconds of processor time by its nature.
const stalling = { skip: !process.env.TACTUS_STALL && 'set TACTUS_STALL=1' };

test('a room that stalls says so and drops its pile, and another goes on meanwhile', stalling, async (t) => {
  const { server, owner, ada } = await startWithAccounts({ scene, people: ['ada'], args: ['--threads', '1'] });
  t.after(() => server.stop());
  const { id } = await ada.must('POST', '/rooms', { title: 'Heap' });
  const [outside, host] = [await enter(owner), await enter(ada, id)];
  const ticks = () =>
    Promise.all(
      [outside, host].map(async (client) => {
        await settle(client);
        return (await client.frame()).tick;
      }),
    );
  const before = await ticks();
  const shape = { parts: Array(16).fill(hull(64)) };
  for (let i = 0; i < 30; i++) host.command({ do: 'spawn', body: ball(`heap-${i}`, { shape }) });
  await host.next('error', ({ message }) => /stalled/.test(message));
  const after = await ticks();
  assert.ok(after[0] - before[0] > 3 * (after[1] - before[1]), `ticks from ${before} to ${after}`);
  await host.next('load', ({ overloaded }) => !overloaded);
  await host.frame(({ bodies }) => Object.keys(bodies).join() === 'cube');
  assert.deepEqual(all(outside, 'load'), []);
});
