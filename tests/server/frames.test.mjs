// Packed frames against JSON ones, and what the page's own code draws through a slow link.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { dirname, join } from 'node:path';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { connect, openSocket } from '../support/client.mjs';
import { Unpacker } from '../support/packed.mjs';
import { program } from '../support/server.mjs';
import { importSource } from '../support/source.mjs';
import { liftCube, reach, scene, serve } from './fixture.mjs';

const { Connection } = await importSource('net/connection.ts');
const { Predictor } = await importSource('state/prediction.ts');
const { Timeline } = await importSource('state/timeline.ts');
const { distanceBetween, relative } = await importSource('pose.ts');

const seeded = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const quantile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Throws unless they have the same shape and words. `note(path, error, size)` gets each number's or pose's. */
function compare(packed, exact, note, path = '') {
  if (typeof exact === 'number') return note(path, Math.abs(packed - exact), Math.abs(exact));
  if (exact === null || typeof exact !== 'object') return assert.equal(packed, exact, path);
  assert.deepEqual([Array.isArray(packed), Object.keys(packed)], [Array.isArray(exact), Object.keys(exact)], path);
  if (exact.length === 7 && exact.every((number) => typeof number === 'number')) {
    const turn = (sign) => 2 * Math.hypot(...exact.slice(3).map((number, i) => number - sign * packed[3 + i]));
    note(path, distanceBetween(packed, exact), Math.hypot(...exact.slice(0, 3)));
    return note(`${path} turn`, Math.min(turn(1), turn(-1)), 0);
  }
  for (const key of Object.keys(exact)) compare(packed[key], exact[key], note, `${path}/${key}`);
}

/** The most that each may be off, in metres, radians or its own unit. The first that matches counts. */
const LIMITS = [
  ['a spin or a velocity', /\/(spin|velocity)\/\d$/, 0.0101],
  ['a force', /\/force\/\d$|upright_torque/, 0.051],
  ["a prop's or a hand's turn", /\/(pose|target|head|origin|leftHand|rightHand) turn$/, 0.0003],
  ["a prop's or a hand's place", /\/(pose|target|head|origin|leftHand|rightHand)$/, 0.00015],
  ["a joint's turn", / turn$/, 0.01],
  ['anything else', /./, 0.002],
];

/** In order, as over TCP: each message is 70 to 130 ms late. */
function slowLink(server) {
  const random = seeded(4);
  const lane = () => {
    let last = Promise.resolve();
    return (deliver) => (last = Promise.all([last, sleep(70 + 60 * random())]).then(deliver));
  };
  return class {
    static OPEN = 1;
    readyState = 1;
    bufferedAmount = 0;
    #up = lane();
    #socket = openSocket(server);

    constructor() {
      const down = lane();
      this.#socket.binaryType = 'arraybuffer';
      this.#socket.onmessage = ({ data }) => down(() => this.onmessage?.({ data }));
    }

    send(data) {
      this.#up(() => this.#socket.send(data));
    }

    close() {
      this.#socket.terminate();
    }
  };
}

describe('packed frames', () => {
  test('any JSON comes back, with odd names and numbers, whichever frames are skipped', async () => {
    const printer = join(dirname(program), 'tests/wire.packed');
    const { stdout } = await promisify(execFile)(printer, ['--print'], { maxBuffer: Infinity });
    const [unpackers, lines] = [[], stdout.trimEnd().split('\n')];
    for (const [client, hex, json] of lines.map((line) => line.split('\t'))) {
      const { events, ...values } = (unpackers[client] ??= new Unpacker()).unpack(Buffer.from(hex, 'hex')).frame;
      assert.deepEqual(events, []);
      compare(values, JSON.parse(json), (path, error, size) => assert.ok(error < 6e-4 + 2e-7 * size, `${path}: ${error}`));
    }
    assert.ok(lines.length > 1000);
    const first = Buffer.from(lines[0].split('\t')[1], 'hex');
    for (let size = 0; size < first.length; size++) assert.throws(() => new Unpacker().unpack(first.subarray(0, size)));
  });

  test("a room's frames match its JSON through spawns, removals, resets and another place", async (t) => {
    const rocket = { name: 'rocket', shape: { sphere: 0.1 }, mass: 1, pose: [0, 99_990, 0], velocity: [0, 400, 0] };
    const players = [{ name: 'ada', rig: 'full', avatar: 'builtin' }];
    const characters = [{ name: 'kai', pose: [1, 0, -2] }];
    const server = await serve(t, { scene: { ...scene, bodies: [...scene.bodies, rocket], players, characters } });
    const ada = await connect(server);
    const exact = new Map();
    ada.socket.on('message', (data) => {
      const { frame } = JSON.parse(data);
      if (frame) exact.set(frame.tick, frame);
    });
    const watcher = await connect(server, { packed: true });
    await ada.event({ type: 'joined', player: watcher.welcome.player });
    ada.events.length = 0;
    await liftCube(ada);
    const random = seeded(1);
    for (let round = 0; round < 16; round++) {
      const name = ['__proto__', '手', 'ball'][Math.floor(3 * random())];
      const body = { name, shape: { box: [0.1, 0.2, 0.1] }, mass: 1, pose: [1, 2, -2], spin: [9 * random(), 3, 1] };
      ada.command(random() < 0.6 ? { do: 'spawn', body } : { do: 'remove', body: name });
      if (round === 8) ada.send({ type: 'reset' });
      if (round === 12) ada.send({ type: 'open', place: 'stage' });
      watcher.socket[random() < 0.3 ? 'pause' : 'resume']();
      const seq = ada.track({ ...reach(1 + 0.2 * random(), 1), head: [0.1 * random(), 1.6, 0, 0, 0, 0, 1] });
      await ada.next('frame', ({ input }) => input > seq + 1);
    }
    watcher.socket.resume();
    const end = (await ada.frame(({ bodies }) => !bodies.rocket)).tick;

    const worst = new Map();
    let compared = 0;
    await watcher.frame((frame) => {
      if (!exact.has(frame.tick)) return frame.tick >= end;
      compared++;
      compare({ ...frame, events: [] }, { ...exact.get(frame.tick), events: [] }, (path, error, size) => {
        const [kind, , limit] = LIMITS.find(([, pattern]) => pattern.test(path));
        assert.ok(error < limit + 1e-7 * size, `${path} is off by ${error} in tick ${frame.tick}`);
        if (size < 1000) worst.set(kind, Math.max(worst.get(kind) ?? 0, error));
      });
      return frame.tick >= end;
    });
    t.diagnostic([...worst].map(([kind, error]) => `${kind}: ${error.toPrecision(2)}`).join('; '));
    assert.ok(compared > 10);
    for (const type of ['grabbed', 'spawned', 'removed']) {
      const [seen, all] = [watcher, ada].map(({ events }) => events.filter((event) => event.type === type));
      assert.deepEqual(seen.slice(0, all.length), all.slice(0, seen.length));
      assert.ok(seen.length > 0, type);
    }
  });

  test('with 100 ms of delay and jitter each way, your own hand has no lag', async (t) => {
    const players = [{ name: 'ada', rig: 'full', tuning: { turning: 'smooth' } }];
    const server = await serve(t, { scene: { ...scene, players } });
    const [timeline, predictor, now] = [new Timeline(), new Predictor(), () => performance.now() / 1000];
    globalThis.WebSocket = slowLink(server);
    const watchdog = t.mock.method(globalThis, 'setInterval', () => 0);
    const connection = new Connection('ws://unused/ws', ({ frame }) => frame && timeline.add(frame, now()));
    watchdog.mock.restore();

    const SPEED = 0.5;
    const control = { grip: 0, walk: 0, turn: 0, centre: [0.09, 1.2, -0.35], radius: 0.08 };
    let last = now();
    /** Sends the input and draws, as the page does. Gives the right hand's error as drawn, and as simulated. */
    async function draw() {
      await sleep(11);
      const [time, seconds] = [now(), now() - last];
      last = time;
      const [angle, [x, y, z]] = [(time * SPEED) / 0.08, control.centre];
      const pose = [x + control.radius * Math.cos(angle), y + control.radius * Math.sin(angle), z, 0, 0, 0, 1];
      const left = { pose: [-0.25, 1.2, -0.2, 0, 0, 0, 1], stick: [0, control.walk] };
      const input = { head: [0, 1.6, 0, 0, 0, 0, 1], left, right: { pose, grip: control.grip, stick: [control.turn, 0] } };
      connection.sendInput(input, time);
      const [snapshot, newest] = [timeline.sample(time), timeline.newest?.players.get('ada')];
      if (!snapshot?.players.get('ada').right) return {};
      const drawn = predictor.apply({ snapshot, input, player: 'ada', newest, silence: timeline.silence(time) }, seconds);
      const [shown, simulated] = [drawn, snapshot].map((each) => each.players.get('ada'));
      const error = ({ origin, right }) => distanceBetween(relative(origin, right.pose), pose);
      return { shown: error(shown), simulated: error(simulated), self: simulated, time: snapshot.time };
    }
    async function drawUntil(condition) {
      const [all, deadline] = [[await draw()], now() + 60];
      while (!(all.at(-1).self && condition(all.at(-1), all))) {
        assert.ok(now() < deadline, `never came true: ${condition}`);
        all.push(await draw());
      }
      return all;
    }
    const drawFor = (seconds) => drawUntil(({ time }, all) => time > all[0].time + seconds && all.length > 50 * seconds);

    // A busy machine stalls the server or this process now and then, so the typical picture is what is judged.
    async function expectNoLag(t) {
      const all = await drawFor(Number(process.env.TACTUS_LAG_SECONDS ?? 0.5));
      const [typical, high] = [0.5, 0.95].map((share) => 1000 * quantile(all.map(({ shown }) => shown), share));
      const unled = 1000 * quantile(all.map(({ simulated }) => simulated), 0.5);
      const figure = (mm) => `${mm.toFixed(2)} mm (${(mm / SPEED).toFixed(1)} ms)`;
      t.diagnostic(`median ${figure(typical)}, 95th percentile ${figure(high)}; without prediction ${unled.toFixed(0)} mm`);
      assert.ok(typical < 5 && unled > 50);
    }

    Object.assign(control, { centre: [0.09, 0.9, -0.5], radius: 0 });
    await drawUntil(() => true);
    control.grip = 1;
    await drawUntil(({ self }) => self.right.holding === 'cube');
    Object.assign(control, { centre: [0.15, 1.25, -0.35], radius: 0.08 });
    await drawUntil(({ shown }) => shown < 0.002);
    await t.test('holding a prop', expectNoLag);
    Object.assign(control, { grip: 0, walk: -1 });
    await drawUntil(({ self }) => !self.right.holding && self.origin[2] > 0.2);
    await t.test('walking', expectNoLag);
    Object.assign(control, { walk: 0, turn: 1 });
    await drawUntil(({ self }) => Math.abs(self.origin[4]) > 0.02);
    await t.test('turning', expectNoLag);
    control.turn = 0;
    await t.test('standing', expectNoLag);
  });

  test("another's hand moves smoothly through that jitter", (t) => {
    const [timeline, random, arrivals] = [new Timeline(), seeded(2), [0]];
    for (let tick = 1; tick < 1000; tick++) arrivals.push(Math.max(arrivals.at(-1), tick / 90 + 0.07 + 0.06 * random()));
    const speeds = [];
    for (let [now, tick, last] = [0.2, 1, 0]; now < 10; now += 1 / 72) {
      for (; arrivals[tick] <= now; tick++) {
        const pose = [tick / 90, 1, 0, 0, 0, 0, 1];
        const other = { origin: pose, locomotion: { jumps: 0, fade: 0, vignette: 0 }, right: { pose, target: pose } };
        timeline.add({ time: tick / 90, bodies: {}, players: { other } }, arrivals[tick]);
      }
      const [x] = timeline.sample(now).players.get('other').right.pose;
      if (now > 2) speeds.push(Math.abs(72 * (x - last) - 1));
      last = x;
    }
    const worst = Math.max(...speeds);
    t.diagnostic(`its drawn speed is off by at most ${(100 * worst).toFixed(1)}%`);
    assert.ok(worst < 0.1);
  });
});
