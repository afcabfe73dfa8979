// A character's sense of touch, as a program that drives `tactus run` meets it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { file, frames, tactus } from './program.mjs';

const scene = (boundaries) =>
  file('touch.json', { players: [{ name: 'ada' }], characters: [{ name: 'kai', pose: [0, 0, 0], boundaries }] });

/** Ada stands behind them, lays a palm on their back, strokes it, and lifts it off. */
function strokeBack(boundaries, commands = []) {
  const at = (time, y, z) => ({
    time,
    players: { ada: { head: [0, 1.6, 0.7, 0, 0, 0, 1], right: { pose: [0, y, z, 0, -0.7071, 0, 0.7071] } } },
  });
  const points = [[0, 1.2, 0.5]];
  const probing = file('probe.jsonl', [{ commands: [{ do: 'probe', character: 'kai', points }] }]);
  const [{ events }] = frames([scene(boundaries), '--input', probing]);
  const z = 0.5 - events.find(({ type }) => type === 'probed').distances[0] + 0.005;
  const lines = [{ ...at(0.1, 1.17, 0.3), commands }, at(1, 1.17, z), at(2, 1.17, z), at(3.2, 1.25, z)];
  return frames([scene(boundaries), '--input', file('stroke.jsonl', [...lines, at(4, 1.25, 0.4)])]);
}

test('frames show a touch, and events tell its story', () => {
  const trace = strokeBack();
  const [touch, ...others] = trace[3].characters.kai.touches;
  assert.deepEqual(others, []);
  assert.deepEqual([touch.player, touch.hand, touch.region, touch.manner], ['ada', 'right', 'upper_back', 'stroking']);
  assert.ok(touch.normal[2] > 0.8 && touch.radius > 0.01 && touch.palm > 0.5 && !touch.declined);
  assert.equal(touch.fingertips.length, 5);
  assert.deepEqual(trace[4].characters.kai.touches, []);

  const events = trace.flatMap((frame) => frame.events);
  const only = (type) => events.filter((event) => event.type === type);
  const story = [...only('touch_began'), ...only('touch_ended')];
  assert.deepEqual(
    story.map(({ character, player, manner, strength }) => [character, player, manner, strength]),
    [
      ['kai', 'ada', 'resting', 'gentle'],
      ['kai', 'ada', 'stroking', 'gentle'],
    ],
  );
  assert.ok(only('startled')[0].strength > 0.5);
  assert.ok(only('felt').some(({ text }) => text === 'ada is gently stroking your upper back'));
});

test('boundaries come from the scene, and a command replaces them', () => {
  const declined = (trace) => trace[3].characters.kai.touches[0].declined;
  assert.equal(declined(strokeBack({ decline: ['upper_back'] })), true);
  const reset = [{ do: 'set_boundaries', character: 'kai' }];
  assert.equal(declined(strokeBack({ decline: ['upper_back'] }, reset)), undefined);
  const { stderr } = tactus(['run', scene({ allow: ['lipz'] }), '--seconds', '0.1'], { status: 1 });
  assert.match(stderr, /boundaries\.allow\[0\].*"lipz".*"lips"/);
});
