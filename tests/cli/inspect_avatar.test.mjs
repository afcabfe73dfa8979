import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { robotPath } from '../support/robots.mjs';
import { dataPath, distance, file, tactus } from './program.mjs';

const inspect = (path, options) => JSON.parse(tactus(['inspect', path, '--json'], options).stdout);

test('an avatar is listed with its licence, and the same bones in either version of VRM', () => {
  const { stdout } = tactus(['inspect', robotPath('robot.vrm')]);
  assert.match(stdout, /a VRM 1\.0 avatar, 1\.\d+ m tall[^]*Authors: Tactus[^]*Licence: \w[^]*Commercial use: allowed/);

  const [now, old] = [inspect(robotPath('robot.vrm')), inspect('-', { input: readFileSync(robotPath('vrm0.vrm')) })];
  assert.deepEqual([now.kind, old.kind, old.format, old.warnings], ['avatar', 'avatar', 'VRM 0.x', []]);
  assert.ok(Math.abs(now.height - old.height) < 0.001 && now.bones.leftHand[0] < -0.5);
  for (const [name, pose] of Object.entries(now.bones)) assert.ok(distance(pose, old.bones[name]) < 0.001, name);
});

test('a glTF humanoid is an avatar, and one that lacks a bone is refused by its name', () => {
  const glb = readFileSync(robotPath('mixamo.glb'));
  const found = inspect(file('person.glb', glb));
  assert.deepEqual([found.kind, found.format, found.capsules], ['avatar', 'glTF', false]);

  const handless = Buffer.from(glb.toString('latin1').replace(':RightHand"', ':RightHook"'), 'latin1');
  for (const [path, bone] of [
    [file('handless.glb', handless), /lacks the bone "rightHand"/],
    [robotPath('no_left_foot.vrm'), /lacks the bone "leftFoot"/],
  ]) {
    const { stdout, stderr } = tactus(['inspect', path, '--json'], { status: 1 });
    assert.equal(JSON.parse(stdout).kind, 'avatar');
    assert.match(stderr, bone);
  }
  assert.match(inspect(file('cut.vrm', glb.subarray(0, 999)), { status: 1 }).error, /cut short/);
});

test('clips are told by their content, in a pipe and in UTF-16', (t) => {
  const [bvh, vrma] = [dataPath(t, 'motion/cmu_111_37_wave.bvh'), dataPath(t, 'motion/three_vrm_test.vrma')];
  if (!bvh || !vrma) return;
  const wave = inspect('-', { input: Buffer.from(`\uFEFF${readFileSync(bvh, 'utf8')}`, 'utf16le') });
  assert.deepEqual([wave.kind, wave.format, wave.frames, wave.bones.length], ['clip', 'BVH', 324, 22]);
  const { kind, seconds, bones, expressions } = inspect('-', { input: readFileSync(vrma) });
  assert.deepEqual([kind, seconds, bones, expressions], ['clip', 3, ['rightUpperArm'], ['happy']]);
  assert.match(tactus(['inspect', bvh]).stdout, /a BVH clip of 2\.69 s, in 324 frames/);
});

test("a scene's characters are listed", () => {
  const path = file('cast.json', { characters: [{ name: 'kai', pose: [0, 0, -1.5], mass: 50 }] });
  assert.match(tactus(['inspect', path]).stdout, /Characters: 1\n {2}kai: the built-in avatar, at \[0, 0, -1\.5\]/);
  const [{ name, pose, mass }] = inspect(path).characters;
  assert.deepEqual({ name, pose, mass }, { name: 'kai', pose: [0, 0, -1.5, 0, 0, 0, 1], mass: 50 });
});
