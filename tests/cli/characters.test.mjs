// Characters and worn avatars, as a program that drives `tactus run` meets them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { robotPath } from '../support/robots.mjs';
import { dataPath, distance, file, frames, tactus } from './program.mjs';

const HEAD = [0, 1.6, 0, 0, 0, 0, 1];
const scene = file('cast.json', {
  players: [{ name: 'ada', rig: 'full', eye_height: 1.6, avatar: robotPath('short.vrm') }],
  characters: [{ name: 'kai', pose: [0, 0, -1.5], mass: 54 }],
});

test('a frame shows a character and a worn avatar, and a probe is answered', () => {
  const points = [
    [0, 1.2, -1.5],
    [0, 2, -1.5],
  ];
  const commands = [
    { do: 'probe', character: 'kai', points },
    { do: 'probe', character: 'nobody', points },
    { do: 'act', character: 'kai', action: 'levitate', target: [0, 1, 0] },
  ];
  const [frame] = frames([scene, '--input', file('probe.jsonl', [{ players: { ada: { head: HEAD } }, commands }])]);
  const { kai } = frame.characters;
  assert.deepEqual([kai.mode, kai.mass], ['standing', 54]);
  assert.ok(distance(kai.joints.hips, [0, 0.92, -1.5]) < 0.08);
  assert.ok(distance(frame.players.ada.avatar.joints.head, HEAD) < 0.25);

  const probed = frame.events.find(({ type }) => type === 'probed');
  assert.ok(probed.distances[0] < -0.03);
  assert.ok(Math.abs(probed.distances[1] - 0.32) < 0.03);
  assert.equal(probed.regions[1], 'crown');
  const reasons = frame.events.filter(({ type }) => type === 'refused').map(({ reason }) => reason);
  assert.deepEqual(reasons, ['there is no character named "nobody"', 'there is no action "levitate"']);
});

for (const name of ['the built-in avatar', 'arla.vrm0.vrm', 'zombie.vrm0.vrm', 'mannequin_male.glb']) {
  test(`a press from above names the shoulder of ${name}`, (t) => {
    const avatar = name.includes('.') ? dataPath(t, `avatars/${name}`) : undefined;
    if (avatar === null) return;
    const alone = file('alone.json', { characters: [{ name: 'kai', avatar, pose: [1, 0, -1.5, 0, 1, 0, 0] }] });
    const run = (commands) => frames([alone, '--input', file('press.jsonl', [{ commands }])])[0];
    const { joints } = run([]).characters.kai;
    const sides = ['left', 'right'];
    const { events } = run(
      sides.map((side) => {
        const [x, y, z] = joints[`${side}UpperArm`];
        const points = Array.from({ length: 50 }, (_, i) => [x, y + 0.1 - 0.002 * i, z]);
        return { do: 'probe', character: 'kai', points };
      }),
    );
    const met = events
      .filter(({ type }) => type === 'probed')
      .map(({ distances, regions }) => regions[distances.findIndex((gap) => gap < 0)]);
    assert.deepEqual(met, ['left_shoulder_top', 'right_shoulder_top']);
  });
}

test('an avatar that lacks a bone is refused by its name, with the place that named the file', () => {
  const broken = file('broken.json', { characters: [{ name: 'kai', avatar: robotPath('no_left_foot.vrm') }] });
  const { stderr } = tactus(['run', broken, '--seconds', '1'], { status: 1 });
  assert.match(stderr, /characters\[0\]\.avatar of "kai": .*no_left_foot\.vrm.*leftFoot/);
});
