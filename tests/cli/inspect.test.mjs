import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dataPath, file, tactus, toLines } from './program.mjs';

const ball = { name: 'ball', shape: { sphere: 0.02 }, mass: 0.0027, pose: [0, 1, 0] };
const inspect = (path, options) => JSON.parse(tactus(['inspect', path, '--json'], options).stdout);

test('a scene is listed with its warnings', () => {
  const path = file('scene.json', { bodies: [{ ...ball, frcition: 1 }], players: [{ name: 'ada' }] });
  const { stdout, stderr } = tactus(['inspect', path]);
  assert.match(stdout, /a scene at 90 Hz[^]*ball: sphere of radius 0\.02 m, 0\.0027 kg[^]*ada: rig "hands"/);
  assert.match(stderr, /warning: .*did you mean "friction"/);

  const found = inspect(path);
  assert.deepEqual([found.kind, found.error, found.warnings.length], ['scene', null, 1]);
  const [{ name, shape, mass, pose, friction }] = found.bodies;
  assert.deepEqual({ name, shape, mass, pose, friction }, { ...ball, pose: [0, 1, 0, 0, 0, 0, 1], friction: 0.6 });
});

test('what is wrong is in the answer, and the exit code is 1', () => {
  assert.match(inspect(file('twice.json', { bodies: [ball, ball] }), { status: 1 }).error, /"ball" is already/);
  assert.match(inspect(file('back', [{ time: 2 }, { time: 1 }]), { status: 1 }).error, /back: line 2: its time/);
  assert.match(inspect(file('start', [{ start: {} }]), { status: 1 }).error, /start: line 1: /);
});

test('the kind is told by the content, in a pipe and in UTF-16', () => {
  const hand = (grip) => ({ players: { ada: { right: { pose: [0, 1, 0, 0, 0, 0, 1], grip } } } });
  const text = toLines([hand(0), hand(1), { time: 1, players: { ada: { right: null } } }, { time: 3, ...hand(1) }]);
  for (const input of [text, Buffer.from(`\uFEFF${text}`, 'utf16le')]) {
    const found = inspect('-', { input });
    assert.deepEqual([found.kind, found.format, found.lines, found.seconds], ['recording', 'jsonl', 4, 2]);
    assert.deepEqual(found.players[0].right, { tracked: 3, bare: 0, dropouts: 1, grips: 1 });
  }
  assert.equal(inspect(file('scene.jsonl', { players: [] })).kind, 'scene');
  assert.match(tactus(['inspect', '-'], { input: text }).stdout, /right: 75% tracked/);
});

test('a pipe is read to its end, past what its kind is told by', () => {
  const line = `{"time": 1${' '.repeat(1000)}}\n`;
  assert.equal(inspect('-', { input: line.repeat(1200) }).lines, 1200);
  assert.equal(inspect('-', { input: `{"bodies": [${' '.repeat(1.2e6)}]}` }).kind, 'scene');
});

test('a real IWER recording shows its bare hands and its dropouts', (t) => {
  const path = dataPath(t, 'tracks/quest.iwer.json');
  if (!path) return;
  const { format, players } = inspect(path);
  assert.equal(format, 'iwer');
  assert.ok(players[0].left.bare > 0 && players[0].left.dropouts > 0 && players[0].right.grips > 0);
});

test('a prop is told by its content, and listed with its bodies and joints', (t) => {
  const rope = dataPath(t, 'props/omi_physics/hanging_rope.gltf');
  const box = dataPath(t, 'props/BoxInterleaved/BoxInterleaved.glb');
  if (!rope || !box) return;
  const found = inspect(rope);
  assert.deepEqual([found.kind, found.error, found.bodies.length, found.joints], ['prop', null, 4, 3]);
  assert.ok(found.extensions.includes('OMI_physics_joint'));
  assert.match(tactus(['inspect', rope]).stdout, /NAME\/Ceiling: .*static/);

  const input = readFileSync(box);
  const { size, triangles, hulls } = inspect('-', { input });
  assert.deepEqual({ size, triangles, hulls }, { size: [1, 1, 1], triangles: 12, hulls: 1 });
  assert.match(inspect(file('cut.json', input.subarray(0, 900)), { status: 1 }).error, /cut short/);
  assert.match(tactus(['run', box, '--seconds', '1'], { status: 1 }).stderr, /is a model/);
});
