import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { file, frames, tactus, toLines } from './program.mjs';

const room = fileURLToPath(new URL('../../scenes/flat.scan.json', import.meta.url));
const sceneWith = (keys) => file('seats.json', { version: 1, room, characters: [{ name: 'kai', ...keys }] });
const act = (action, target) => ({ do: 'act', character: 'kai', action, target });

test('frames say what a character is on, and events why they come there or not', () => {
  const input = toLines([
    { time: 0.1, commands: [act('sit_on', 'wall-1')] },
    { time: 0.2, commands: [act('sit_on', 'couch')] },
    { time: 0.3, commands: [act('get_up')] },
    { time: 2.2 },
  ]);
  const seen = frames([sceneWith({ seat: 'couch-1' }), '--input', '-'], { input });
  assert.deepEqual(
    seen.map(({ characters: { kai } }) => [kai.mode, kai.surface]),
    [
      ['seated', 'couch-1'],
      ['seated', 'couch-1'],
      ['getting_up', undefined],
      ['standing', undefined],
    ],
  );
  assert.match(seen[0].events.find(({ type }) => type === 'refused').reason, /wall-1 is no seat/);
  const sitting = { character: 'kai', action: 'sit_on', target: 'couch' };
  assert.deepEqual(seen[1].events, [
    { type: 'arrived', character: 'kai', reason: 'couch-1' },
    { type: 'action_began', ...sitting },
    { type: 'action_ended', ...sitting, outcome: 'done' },
  ]);
  assert.equal(seen[2].characters.kai.action, 'get_up');
});

test('a scene that names a seat which is not there is bad input', () => {
  const { stderr } = tactus(['run', sceneWith({ seat: 'throne' }), '--seconds', '0.1'], { status: 1 });
  assert.match(stderr, /character "kai": there is no "throne" to sit on/);
});
