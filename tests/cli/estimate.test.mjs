// The whole-body estimate against motion capture, and its keys in input and frames.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { dataPath, distance, file, frames, fromLines, tactus } from './program.mjs';

const UPRIGHT = ['walk', 'punch', 'bend_and_scoop', 'jump_and_turn', 'crouch', 'lift_overhead', 'walk_and_turn'];
const SIDES = ['left', 'right'];
const LIMBS = [
  ['Shoulder', 'UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot', 'Toes'],
];
const CHAINS = [
  ['leftUpperLeg', 'hips', 'spine', 'chest', 'neck', 'head'],
  ...SIDES.flatMap((side) => LIMBS.map((limb) => limb.map((name) => side + name))),
];
const BONES = CHAINS.flatMap((chain) => chain.slice(1).map((end, i) => [chain[i], end]));

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const bodiesOf = (trace) => trace.map((frame) => frame.players.player).filter((player) => player.joints);
const posturesOf = (trace) =>
  bodiesOf(trace)
    .map((player) => player.posture)
    .filter((posture, i, all) => posture !== all[i - 1]);
const sceneFor = (player) => file('scene.json', { players: [{ name: 'player', rig: 'full', ...player }] });

function stretchOf(trace) {
  const lengths = BONES.map(([a, b]) => bodiesOf(trace).map(({ joints }) => distance(joints[a], joints[b])));
  return Math.max(...lengths.map((all) => Math.max(...all) - Math.min(...all)));
}

/** Of the toes, since a planted foot may lift its heel. */
function slideOf(trace) {
  let slide = 0;
  for (const side of SIDES) {
    let pin;
    for (const { joints, planted } of bodiesOf(trace)) {
      pin = planted.includes(side) ? (pin ?? joints[`${side}Toes`]) : undefined;
      if (pin) slide = Math.max(slide, distance(pin, joints[`${side}Toes`]));
    }
  }
  return slide;
}

function assertSound(trace, name) {
  const [slide, stretch] = [slideOf(trace), stretchOf(trace)];
  assert.ok(slide < 0.01, `${name}: a planted foot slid ${slide} m`);
  assert.ok(stretch < 0.001, `${name}: a bone changed by ${stretch} m`);
  const bodies = bodiesOf(trace);
  const grounded = bodies.filter((player) => player.planted.length > 0).length / bodies.length;
  assert.ok(grounded > 0.75, `${name}: a foot was planted in only ${grounded} of the frames`);
  return `slide ${(slide * 1000).toFixed(3)} mm, stretch ${(stretch * 1000).toFixed(3)} mm`;
}

/** The clip's trace, and its mean distance from the captured joints. Null without the data. */
function runClip(t, name) {
  const input = dataPath(t, `tracks/${name}.jsonl`);
  if (!input) return null;
  const trace = frames([dataPath(t, `tracks/${name}.scene.json`), '--input', input]);
  const byTick = new Map(trace.map((frame) => [frame.tick, frame.players.player.joints]));
  const truth = fromLines(readFileSync(dataPath(t, `tracks/${name}.truth.jsonl`), 'utf8'));
  const error = mean(
    truth.flatMap(({ time, joints }) =>
      Object.entries(joints).map(([bone, at]) => distance(at, byTick.get(Math.round(time * 90))[bone])),
    ),
  );
  t.diagnostic(`${name}: ${(error * 100).toFixed(1)} cm, ${assertSound(trace, name)}`);
  const findings = trace.flatMap((frame) => frame.events).filter(({ type }) => type === 'diagnostic');
  assert.deepEqual(findings, []);
  return { trace, error };
}

test('the estimate is within 8 cm of the captured joints over the upright clips', (t) => {
  if (!dataPath(t, 'tracks')) return;
  const errors = UPRIGHT.map((name) => {
    const { trace, error } = runClip(t, name);
    assert.ok(
      posturesOf(trace).every((posture) => ['standing', 'crouching'].includes(posture)),
      name,
    );
    return error;
  });
  t.diagnostic(`upright: ${(mean(errors) * 100).toFixed(2)} cm`);
  assert.ok(mean(errors) <= 0.08, `${mean(errors)} m`);
});

test('it is within 20 cm of someone who lies down', (t) => {
  const clip = runClip(t, 'lie_down');
  if (!clip) return;
  assert.ok(clip.error <= 0.2, `${clip.error} m`);
  assert.equal(posturesOf(clip.trace).at(-1), 'lying');
});

test('no frame depends on later input', (t) => {
  const input = dataPath(t, 'tracks/walk.jsonl');
  if (!input) return;
  const lines = fromLines(readFileSync(input, 'utf8'));
  const run = (count) => frames([dataPath(t, 'tracks/walk.scene.json'), '--input', file('part.jsonl', lines.slice(0, count))]);
  assert.deepEqual(run(100), run(200).slice(0, 100));
});

// The Quest's wearer sits on a chair that the scene lacks. The other two end by taking the headset off.
for (const [name, eyes] of [
  ['vive_table.jsonl', 1.77],
  ['vive_grab_a.jsonl', 1.68],
  ['quest.iwer.json', 1.3],
]) {
  test(`${name} gives a sound body that keeps its posture`, (t) => {
    const input = dataPath(t, `tracks/${name}`);
    if (!input) return;
    const trace = frames([sceneFor({ eye_height: eyes }), '--input', input]);
    t.diagnostic(assertSound(trace, name));
    assert.ok(posturesOf(trace).length <= 5, posturesOf(trace).join());
  });
}

const HEAD = [0, 1.6, 0, 0, 0, 0, 1];
const line = (player) => ({ players: { player } });

test('tracked joints are shown and named until they are lost', () => {
  const foot = [-0.1, 0.4, -0.2, 0, 0, 0, 1];
  const input = [
    line({ head: HEAD, joints: { leftFoot: foot } }),
    line({ joints: { hips: [0, 0.96, 0.1, 0, 0, 0, 1] } }),
    line({ joints: { hips: null } }),
    line({ joints: null }),
  ];
  const bodies = bodiesOf(frames([sceneFor({ eye_height: 1.6 }), '--input', file('joints.jsonl', input)]));
  assert.deepEqual(
    bodies.map((player) => player.tracked),
    [['head', 'leftFoot'], ['hips', 'head', 'leftFoot'], ['head', 'leftFoot'], ['head']],
  );
  assert.ok(distance(bodies[2].joints.leftFoot, foot) < 1e-6);
  assert.deepEqual([bodies[0].posture, bodies[0].measured], ['standing', ['eye_height']]);
});

test('bad joints and hands are named', () => {
  const run = (player, status) => tactus(['run', sceneFor({}), '--input', file('bad.jsonl', [line(player)])], { status });
  assert.match(run({ joints: [HEAD] }, 1).stderr, /joints.*by bone name/);
  assert.match(run({ joints: { leftFot: HEAD } }, 0).stderr, /did you mean "leftFoot"/);
  assert.match(run({ hands: [{ pose: HEAD }] }, 1).stderr, /hands\[0\].*tell its side/);
});

test('a bare hand without a side is given the one that its joints show', () => {
  for (const [side, mirror] of [
    ['right', 1],
    ['left', -1],
  ]) {
    // Palm down and fingers ahead, with the thumb toward the other hand and below the palm.
    const joints = Array.from({ length: 25 }, (_, i) => {
      const [finger, along] = [Math.floor(i / 5), i % 5];
      const offset = i === 0 ? [0, 0, 0] : [0.02 * (finger - 2.5), finger === 0 ? -0.03 : 0, -0.04 - 0.03 * along];
      return [mirror * offset[0], 1.2 + offset[1], offset[2] - 0.3, 0, 0, 0, 1];
    });
    const input = [line({ head: HEAD, hands: [{ pose: [0, 1.2, -0.35, 0, 0, 0, 1], joints }] })];
    const [player] = bodiesOf(frames([sceneFor({}), '--input', file('hands.jsonl', input)]));
    assert.deepEqual(
      SIDES.filter((either) => player[either]),
      [side],
    );
  }
});
