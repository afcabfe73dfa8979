import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connect } from '../support/client.mjs';
import { liftCube, reach, serve } from './fixture.mjs';

const input = (fields) => ({ type: 'input', seq: 1, time: 0, input: {}, ...fields });
const command = (fields) => ({ type: 'command', command: fields });

const BAD = [
  ['', /JSON/],
  ['{"type": "inp', /JSON/],
  ['['.repeat(60_000), /JSON/],
  [`"${'é'.repeat(40)}`, /JSON/],
  ['[]', /"type"/],
  [' '.repeat(1_000_000), /64 KiB/],
  [Buffer.from('{}'), /text/],
  [Buffer.alloc(0), /kind 1/],
  [Buffer.of(1, 3), /channels/],
  [Buffer.of(1, 2, 0, 0), /whole samples/],
  [Buffer.alloc(70_000, 1), /64 KiB/],
  [{ type: 'microphone', mode: 'loud' }, /"mode"/],
  [{ type: 'microphone', mode: 'off', failure: 7 }, /"failure"/],
  [{ type: 'microphone', mode: 'off', answers: 'no' }, /"answers"/],
  [{ type: 'chat', do: 'once' }, /"do"/],
  [{ type: 'chat', do: 'stop', character: 7 }, /"character"/],
  [{ type: 'approve', id: 1.5, answer: 'once' }, /"id"/],
  [{ type: 'approve', id: 1, answer: 'stop' }, /"answer"/],
  [{ type: 'approve', id: 1, answer: 'once' }, /isn't open/],
  [command({ do: 'speak', character: 'kai', text: 'I agree.' }), /mind/],
  [{ type: 7 }, /"type"/],
  [input({ input: '{}}, "commands": [{"do": "reset"}], "more": {"a": 0' }), /must be an object/],
  [input({ input: { head: '"}}' } }), /head/],
  [{ type: 'reset', version: 2 }, /"version"/],
  [{ type: 'reset', room: 'other' }, /"room"/],
  [input({ player: 'guest-1' }), /"player"/],
  [input({ seq: -1 }), /"seq"/],
  [input({ seq: 1.5 }), /"seq"/],
  [input({ seq: 1e300 }), /"seq"/],
  [input({ time: 'now' }), /"time"/],
  [input({ input: [] }), /"input"/],
  [input({ input: { right: { pose: 'here' } } }), /pose/],
  [command('remove'), /"command"/],
  [command({ do: 'spawn', body: { name: 'x', shape: { sphere: 1 }, mass: -1 } }), /mass/],
  [command({ do: 'spawn', body: { name: 'x', shape: { model: 'prop.glb' } } }), /model/],
  [command({ do: 'leave', player: 'ada' }), /connecting/],
  [command({ do: 'join', player: { name: 'eve' } }), /connecting/],
  [command({ do: 'tune', player: 'guest-1', tuning: { hand_force: 1 } }), /own player/],
];

test('each bad message gets an error that names the cause, and play goes on', async (t) => {
  const server = await serve(t);
  const client = await connect(server);
  await connect(server);
  for (const [message, cause] of BAD) {
    if (message.type === undefined) client.socket.send(message);
    else client.send(message);
    assert.match((await client.next('error')).message, cause);
  }
  assert.deepEqual(Object.keys((await liftCube(client)).players), ['ada', 'guest-1']);
});

test('unknown types and keys are ignored, even those of an input line', async (t) => {
  const client = await connect(await serve(t));
  const line = { start: {}, commands: [{ do: 'remove', body: 'cube' }], players: { 'guest-1': reach(1, 0) } };
  client.send({ type: 'later' });
  client.send(input({ ...line, seq: 5, input: { ...line, ...reach(1.2, 0) } }));
  assert.ok((await client.next('frame', (message) => message.input === 5)).frame.bodies.cube);
  assert.deepEqual(client.errors, []);
});

test('a message may come in fragments, and an input keeps what it leaves out', async (t) => {
  const client = await connect(await serve(t));
  const text = JSON.stringify({ ...input({ seq: 0, input: reach(1.2, 0) }), version: 1, room: 'main', player: 'ada' });
  client.socket.send(text.slice(0, 20), { fin: false });
  client.socket.send(text.slice(20) + ' '.repeat(50_000), { fin: true });
  client.track({ right: { grip: 1 } });
  const { players } = await client.frame((frame) => frame.players.ada.right?.gripping);
  assert.deepEqual(players.ada.right.target, reach(1.2, 0).right.pose);
});

test('absurd clocks and poses harm nobody', async (t) => {
  const server = await serve(t);
  const ada = await connect(server);
  const odd = await connect(server);
  const values = [1e308, -1e308, 3e38, 1e-40, 0, 1e9];
  for (const time of values) {
    for (const value of values) odd.send(input({ time, input: { right: { pose: Array(7).fill(value) } } }));
  }
  odd.send(input({ seq: 2 }));
  await odd.next('frame', (message) => message.input === 2);
  assert.equal((await liftCube(ada)).players.ada.right.holding, 'cube');
});

test("a command that can't be carried out is refused in a frame", async (t) => {
  const client = await connect(await serve(t));
  client.command({ do: 'remove', body: 'nothing' });
  assert.match((await client.event({ type: 'refused' })).reason, /nothing/);
});

test('a flood of resets is turned away', async (t) => {
  const client = await connect(await serve(t));
  const flood = setInterval(() => Array.from({ length: 100 }, () => client.send({ type: 'reset' })), 50);
  t.after(() => clearInterval(flood));
  assert.match((await client.next('error')).message, /too many/);
});
