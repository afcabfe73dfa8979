import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { distance, file, folder, frames, fromLines, program, tactus, toLines } from './program.mjs';

const ball = { name: 'ball', shape: { sphere: 0.04 }, mass: 0.2, pose: [0, 1, -0.5] };
const wall = { name: 'wall', shape: { box: [1, 1, 0.1] }, pose: [0, 0.5, -3] };
const content = { version: 1, bodies: [ball, wall], players: [{ name: 'ada' }] };
const scene = file('scene.json', content);
const right = (position, more) => ({ ada: { right: { pose: [...position, 0, 0, 0, 1], ...more } } });

test('help and the version go to standard output', () => {
  assert.match(tactus(['--help']).stdout, /serve[^]*run[^]*inspect/);
  assert.match(tactus(['run', '--help']).stdout, /tactus run SCENE \[--input FILE\]/);
  assert.match(tactus(['help', 'inspect']).stdout, /--json/);
  assert.match(tactus(['--version']).stdout, /^tactus \d+\.\d+\.\d+\n$/);
});

test('bad usage exits with 2 and says what was wrong', () => {
  for (const [args, words] of [
    [[], /Usage/],
    [['walk'], /no command "walk"/],
    [['run'], /SCENE is missing/],
    [['run', scene], /needs --input or --seconds/],
    [['run', scene, 'more'], /"more" is one argument too many/],
    [['run', scene, '--fast'], /no option --fast/],
    [['run', scene, '--trace', '--seconds', '1'], /--trace needs a value/],
    [['run', scene, '--seconds', '-1'], /--seconds must be a number from 0/],
    [['run', scene, '--seconds=nan'], /--seconds must be a number from 0/],
    [['run', scene, '--joints=no'], /takes no value/],
    [['run', '-', '--input', '-'], /can't both/],
  ]) {
    assert.match(tactus(args, { status: 2 }).stderr, words);
  }
});

test('bad input exits with 1 and names the file, the place and the cause', () => {
  const heavy = file('heavy.json', { bodies: [{ ...ball, mass: -1 }] });
  const input = (name, text) => [scene, '--input', file(name, text)];
  for (const [args, words] of [
    [[join(folder, 'gone.json'), '--seconds', '1'], /gone\.json: can't be opened: No such file/],
    [[folder, '--seconds', '1'], /Is a directory/],
    [[heavy, '--seconds', '1'], /heavy\.json: bodies\[0\]\.mass of "ball": must be/],
    [[scene, '--input', join(folder, 'gone.jsonl')], /gone\.jsonl: can't be opened/],
    [input('cut.jsonl', '{}\n{"time": 0.'), /cut\.jsonl: line 2: column 12: .*cut short/],
    [input('blank.jsonl', '\n'), /blank\.jsonl: has no input in it/],
    [input('back.jsonl', [{ time: 1 }, { time: 0.5 }]), /back\.jsonl: line 2: (?!line).*time/],
    [input('epoch.jsonl', [{ time: 1.7e9 }]), /epoch\.jsonl: line 1: .*time/],
    [input('who.jsonl', [{ players: { bo: {} } }]), /who\.jsonl: line 1: .*"bo"/],
    [[file('alone.jsonl', [{ time: 1 }])], /alone\.jsonl: has no "start", so it needs a scene/],
    [[scene, '--seconds', '1', '--trace', join(folder, 'no/trace')], /no\/trace: can't be written/],
  ]) {
    assert.match(tactus(['run', ...args], { status: 1 }).stderr, words);
  }
});

test('without input each tick gets a frame, which lists the bodies that move', () => {
  const { stdout, stderr } = tactus(['run', '-', '--seconds', '0.2', '--trace', '-'], { input: toLines([content]) });
  const trace = fromLines(stdout);
  assert.deepEqual(
    trace.map((frame) => frame.tick),
    Array.from({ length: 18 }, (_, i) => i + 1),
  );
  const { time, bodies, players } = trace.at(-1);
  assert.ok(Math.abs(time - 0.2) < 1e-12);
  assert.deepEqual(Object.keys(bodies), ['ball']);
  assert.ok(Math.abs(bodies.ball.velocity[1] + 9.81 * 0.2) < 0.01);
  const { origin, head, left, right, joints } = players.ada;
  assert.deepEqual([origin, head, left, right, joints], [[0, 0, 0, 0, 0, 0, 1], null, null, null, null]);
  assert.match(stderr, /^Simulated 0\.20 s \(18 ticks\)[^\r\n]*\n$/);
});

test('each line gets one frame, whether it runs no tick or many', () => {
  const input = toLines([{ time: 0 }, { time: 0.001 }, { time: 0.011111 }, {}, { time: 1 }]);
  assert.deepEqual(
    frames([scene, '--input', '-'], { input }).map((frame) => frame.tick),
    [0, 0, 1, 2, 90],
  );
});

test('a program can drive it over pipes, a line at a time', async () => {
  const child = spawn(program, ['run', scene, '--input', '-', '--trace', '-', '--joints']);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  const step = async (line) => {
    child.stdin.write(toLines([line]));
    return JSON.parse((await answers.next()).value);
  };
  const cube = { name: 'cube', shape: { box: [0.05, 0.05, 0.05] }, mass: 0.1, pose: [0.95, 1, 0] };
  await step({ players: right([1, 1, 0]) });
  const grab = await step({ players: right([1, 1, 0], { grip: 1 }), commands: [{ do: 'spawn', body: cube }] });
  const drop = await step({ commands: [{ do: 'remove', body: 'cube' }] });
  child.stdin.end();
  assert.deepEqual(await once(child, 'close'), [0, null]);

  const find = (frame, type) => frame.events.find((event) => event.type === type);
  const who = { player: 'ada', hand: 'right', body: 'cube' };
  assert.deepEqual(find(grab, 'grabbed'), { type: 'grabbed', ...who });
  assert.deepEqual(find(drop, 'released'), { type: 'released', ...who, reason: 'target_invalid' });
  assert.equal(grab.players.ada.right.holding, 'cube');
  assert.equal(grab.players.ada.right.joints.length, 25);
  assert.equal(drop.players.ada.right.holding, null);
});

test('a refused command is an event and a warning, and the run goes on', () => {
  const input = toLines([{ commands: [{ do: 'dance' }, { do: 'remove', body: 'ghost' }] }, {}]);
  const { stdout, stderr } = tactus(['run', scene, '--input', '-', '--trace', '-'], { input });
  const trace = fromLines(stdout);
  const refusals = trace[0].events.filter((event) => event.type === 'refused');
  assert.equal(trace.length, 2);
  assert.deepEqual(
    refusals.map((event) => event.command),
    ['dance', 'remove'],
  );
  assert.match(refusals[1].reason, /ghost/);
  assert.match(stderr, /unknown value "dance"[^]*Refused commands: 2/);
});

test('--seconds ends a long line with the hand as far as it had come', () => {
  const turned = { ada: { right: { pose: [3, 1, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2] } } };
  const input = file('long.jsonl', [{ time: 0, players: right([1, 1, 0]) }, { time: 4, players: turned }, { time: 5 }]);
  const trace = frames([scene, '--input', input, '--seconds', '1']);
  const { target } = trace[1].players.ada.right;
  assert.deepEqual([trace.length, trace[1].tick], [2, 90]);
  assert.ok(distance(target, [1.5, 1, 0]) < 1e-4, String(target));
  assert.ok(Math.abs(target[4] - Math.sin(Math.PI / 16)) < 1e-4, String(target));
  assert.equal(frames([scene, '--input', input, '--seconds', '60']).at(-1).time, 5);
});

test('a recording that holds its start plays alone, and says whether it matches', async (t) => {
  const server = await startServer({ scene: content });
  t.after(() => server.stop());
  const client = await connect(server);
  while ((await client.next('frame')).frame.tick < 20);
  const lines = fromLines(String((await request(server, '/recording')).bytes));

  const path = file('saved', lines);
  assert.match(tactus(['run', path]).stderr, /The replay matches/);
  assert.match(tactus(['run', file('other.json', { tick_rate: 30 }), '--input', path]).stderr, /The replay matches/);
  assert.match(tactus(['run', path, '--seconds', '0.1']).stderr, /\(9 ticks\)/);
  assert.equal(JSON.parse(tactus(['inspect', path, '--json']).stdout).start, true);
  lines.at(-1).hash = '0123456789abcdef';
  assert.match(tactus(['run', file('changed', lines)]).stderr, /warning: .*differs[^]*The replay differs/);
});

test('the trace never overwrites what the run reads', () => {
  const input = file('precious.jsonl', '{}\n');
  const link = join(folder, 'link');
  symlinkSync(input, link);
  for (const trace of [scene, input, link]) {
    assert.match(tactus(['run', scene, '--input', input, '--trace', trace], { status: 2 }).stderr, /overwrite/);
  }
  assert.equal(readFileSync(input, 'utf8'), '{}\n');
});

test('a full disk is an error', { skip: !existsSync('/dev/full') }, () => {
  const { stderr } = tactus(['run', scene, '--seconds', '1', '--trace', '/dev/full'], { status: 1 });
  assert.equal(stderr, "tactus: /dev/full: can't be written: No space left on device\n");
});

test('a reader that closes the pipe ends the run', async () => {
  const child = spawn(program, ['run', scene, '--seconds', '1000000', '--trace', '-']);
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  await once(child.stdout, 'data');
  child.stdout.destroy();
  assert.deepEqual(await once(child, 'close'), [0, null]);
  assert.match(stderr, /Stopped early, because standard output was closed/);
});
