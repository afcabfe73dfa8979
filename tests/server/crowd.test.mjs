// Eight people's recordings in one room with a character: what each client receives.
// TACTUS_CROWD_SECONDS lengthens each measurement.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dataPath, fromLines } from '../cli/program.mjs';
import { openSocket } from '../support/client.mjs';
import { Unpacker } from '../support/packed.mjs';
import { importSource } from '../support/source.mjs';
import { RATE, synthesise } from '../support/speech.mjs';
import { startMindModel } from '../support/talk.mjs';
import { scene, serve } from './fixture.mjs';

const { compose } = await importSource('pose.ts');

const TRACKS = [
  ...['punch', 'jump_and_turn', 'walk_and_turn', 'bend_and_scoop', 'lift_overhead', 'crouch'],
  ...['vive_table', 'vive_grab_a'],
];
const TICKS = 90;
const SECONDS = Number(process.env.TACTUS_CROWD_SECONDS ?? 1.2);
const STORY = 'The garden is at its best in the early morning, when the grass is wet and nobody else is about. ';

/** To the end and back, so that it never jumps. */
function toAndFro(list, index) {
  const at = index % (2 * list.length);
  return list[at < list.length ? at : 2 * list.length - 1 - at];
}

function readTrack(folder, name, index) {
  const path = `${folder}/${name}.scene.json`;
  const [sized] = existsSync(path) ? JSON.parse(readFileSync(path)).players : [];
  const lines = fromLines(readFileSync(`${folder}/${name}.jsonl`, 'utf8')).map(({ players }) => players.player);
  return { lines, player: { ...sized, name: `person-${index}`, rig: 'full', pose: [4 * index - 14, 0, 4] } };
}

/** A Quest's bare hands: for each frame, the left's and the right's joints in the space of its aim. */
function readFingers(folder) {
  const { frames } = JSON.parse(readFileSync(`${folder}/quest.iwer.json`));
  const joints = (frame, source) => frame.slice(8).find(([index]) => index === source)?.[9];
  const poses = (numbers) => Array.from({ length: 25 }, (_, i) => numbers.slice(8 * i, 8 * i + 7));
  const hands = frames.map((frame) => [joints(frame, 2), joints(frame, 3)]);
  return hands.filter(([left, right]) => left && right).map((both) => both.map(poses));
}

/** It decodes frames only if it `watches`: the rest only count them, which leaves the machine to the server. */
class Performer {
  /** For each frame: its tick, counted from the first, its size, and the socket's bytes until then. */
  log = [];
  kinds = new Map();
  events = [];
  tick = 0;
  #bytes = 0;

  constructor(server, watches) {
    this.socket = openSocket(server, { path: '/ws?voices=opus' });
    this.unpacker = watches && new Unpacker();
    this.socket.on('message', (data, binary) => {
      this.#bytes += data.length + (data.length < 126 ? 2 : 4); // with its WebSocket header
      if (binary) this.kinds.set(data[0], 1 + (this.kinds.get(data[0]) ?? 0));
      else this.welcome ??= JSON.parse(data);
      if (binary && data[0] === 4) this.#takeFrame(data);
    });
  }

  #takeFrame(data) {
    this.log.push({ tick: (this.tick += data[1]), bytes: this.#bytes, size: data.length + 4 });
    if (this.unpacker) this.events.push(...(this.frame = this.unpacker.unpack(data).frame).events);
    const receipt = Buffer.alloc(5, 5);
    receipt.writeUInt32LE(this.log.length, 1);
    this.socket.send(receipt);
    this.socket.emit('frame');
  }

  send(message) {
    this.socket.send(JSON.stringify({ version: 1, room: this.welcome.room, player: this.welcome.player, ...message }));
  }

  async until(test) {
    while (!test()) await once(this.socket, 'frame', { signal: AbortSignal.timeout(120_000) });
  }

  wait(ticks, end = this.tick + ticks) {
    return this.until(() => this.tick >= end);
  }

  /** In kbit, since an entry of the log. */
  measure(first) {
    const log = this.log.slice(first);
    const between = (from, to) => (8 * (to.bytes - from.bytes)) / 1000;
    const seconds = (log.at(-1).tick - log[0].tick) / TICKS;
    const worst = Math.max(...log.map((from) => between(from, log.findLast(({ tick }) => tick <= from.tick + TICKS))));
    return { mean: between(log[0], log.at(-1)) / seconds, worst, rate: (log.length - 1) / seconds };
  }
}

test('eight full bodies and a character', async (t) => {
  const folder = dataPath(t, 'tracks');
  if (!folder) return;
  const [tracks, fingers] = [TRACKS.map((name, i) => readTrack(folder, name, i)), readFingers(folder)];
  const model = await startMindModel(t, { main: STORY.repeat(Math.ceil(SECONDS)) });
  const players = tracks.map(({ player }) => player);
  const characters = [{ name: 'kai', pose: [0, 0, -2] }];
  const server = await serve(t, { scene: { ...scene, players, characters }, env: model.env });
  const crowd = [];
  for (const index of tracks.keys()) {
    crowd.push(new Performer(server, index < 2));
    await crowd[index].wait(1);
  }
  const [first, second] = crowd;
  const speech = synthesise(STORY);
  const extras = { bare: false, talking: false };

  // By the simulation's clock, so that a slow machine changes nothing in a simulated second.
  function perform(client, index, tick) {
    const input = { ...toAndFro(tracks[index].lines, tick + 90) };
    for (const [i, side] of extras.bare ? ['left', 'right'].entries() : []) {
      const joints = input[side] && toAndFro(fingers, tick + 70 * index)[i];
      if (joints) input[side] = { ...input[side], joints: joints.map((joint) => compose(input[side].pose, joint)) };
    }
    client.send({ type: 'input', seq: tick, time: performance.now() / 1000, input });
    const due = Math.floor((tick * 50) / TICKS);
    for (client.spoken = extras.talking ? client.spoken : due; client.spoken < due; client.spoken++) {
      const at = (320 * client.spoken + (index * RATE) / 4) % (speech.length - 320);
      client.socket.send(Buffer.concat([Buffer.of(1, 1), Buffer.from(speech.slice(at, at + 320).buffer)]));
    }
  }
  first.socket.on('frame', () => crowd.forEach((client, index) => perform(client, index, first.tick)));

  async function measure(t) {
    await first.wait(TICKS / 3);
    const starts = crowd.map(({ log }) => log.length);
    await Promise.all(crowd.map((client) => client.wait(SECONDS * TICKS)));
    const each = crowd.map((client, index) => client.measure(starts[index]));
    const [mean, worst, rate] = ['mean', 'worst', 'rate'].map((key) => Math.max(...each.map((one) => one[key])));
    t.diagnostic(`${mean | 0} kbit/s, ${worst | 0} kbit in the worst second, ${rate | 0} frames a second`);
    assert.ok(mean < 1000 && worst < 1000);
    return starts[0];
  }

  await t.test('each receives under 1 Mbit/s, and would with no frame left out', async (t) => {
    const start = await measure(t);
    assert.equal(Object.values(first.frame.players).filter(({ joints, left }) => joints?.leftFoot && left).length, 8);
    // A busy machine skips frames, which makes the rest larger. Those that follow their neighbours are the measure.
    const log = first.log.slice(start);
    const sizes = log.filter(({ tick }, i) => log[i - 2]?.tick === tick - 2).map(({ size }) => size);
    if (sizes.length < 20) return t.diagnostic('the machine is too busy to send consecutive frames');
    const unskipped = (8 * TICKS * sizes.sort((a, b) => a - b)[sizes.length >> 1]) / 1000;
    t.diagnostic(`${unskipped.toFixed(0)} kbit/s at every tick`);
    assert.ok(unskipped < 1000);
  });

  await t.test('one that stops reading delays nobody, and then has the present at once, with what it missed', async (t) => {
    second.socket.pause();
    const [start, frames, read] = [first.tick, first.log.length, second.log.length];
    await first.wait(SECONDS * TICKS);
    first.send({ type: 'command', command: { do: 'remove', body: 'cube' } });
    await first.until(() => !first.frame.bodies.cube);
    t.diagnostic(`another got ${first.log.length - frames} frames of ${first.tick - start} ticks`);
    assert.ok(first.log.length - frames > (first.tick - start) / 6, 'the others went on getting frames');
    second.socket.resume();
    await second.until(() => !second.frame.bodies.cube);
    assert.ok(second.log.length - read < 0.6 * TICKS, `${second.log.length - read} stale frames came first`);
    assert.equal(second.events.filter(({ type, body }) => type === 'removed' && body === 'cube').length, 1);
  });

  await t.test('so too with avatars and bare hands, while everybody talks and the character speaks', async (t) => {
    for (const client of crowd) {
      client.send({ type: 'command', command: { do: 'wear', player: client.welcome.player, avatar: 'builtin' } });
      client.send({ type: 'microphone', mode: 'people' });
    }
    const command = { do: 'say', player: 'person-0', character: 'kai', text: 'Go on.', typed: true };
    first.send({ type: 'command', command });
    await first.until(() => Object.values(first.frame.players).every(({ avatar }) => avatar));
    Object.assign(extras, { bare: true, talking: true });
    await first.until(() => first.kinds.has(7));
    await measure(t);
    assert.ok(Object.values(first.frame.players).every(({ left, right }) => left.bare && right.bare));
    for (const { kinds } of crowd) assert.ok(kinds.get(6) > 7 * 25 * SECONDS && kinds.has(7), `${[...kinds]}`);
  });
});
