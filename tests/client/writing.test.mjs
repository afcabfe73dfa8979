// Writing on the playground's whiteboard with the mouse, judged by where the simulated nib goes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';
import { gapBetween } from '../support/writer.mjs';
import { sitAtDesk } from './desk.mjs';

const { fieldOfView } = await importSource('input/desktop.ts');
const { compose, relative, scenePose } = await importSource('pose.ts');

/** Metres: within which the server begins a line, and beyond which it ends one. */
const [TOUCHING, LIFTED] = [0.0015, 0.004];

test('the mouse takes a pen from the tray, writes where the cursor goes, and puts it back', async (t) => {
  const { desktop, room, run, send, events } = sitAtDesk(t);
  const board = room.find('whiteboard').pose;
  const pointAt = (point) => {
    const [x, y, z] = relative(room.self.head, compose(board, scenePose(point)));
    const slope = -z * Math.tan((fieldOfView(1) * Math.PI) / 360);
    desktop.point(x / slope, y / slope, 1);
  };
  const click = () => (desktop.press(), desktop.release(true));
  send({ do: 'remove_character', character: 'kai' });
  send({ do: 'teleport', player: 'player', to: [2.1, 0, -0.9] });
  await run(0.1);
  desktop.look(-Math.PI / 2, 0.1);
  await run(0.3);
  pointAt([-0.21, -0.555, 0.1]);
  click();
  await run(1.6);
  assert.equal(room.self.right.holding, 'red pen');

  const lines = [];
  let down = false;
  async function watch(seconds) {
    for (let left = seconds; left > 0; left -= 1 / 90) {
      const { bodies } = await run(0.001);
      const [x, y, z] = relative(board, compose(bodies.get('red pen'), scenePose([0, 0, -0.082])));
      const touches = z - 0.003 < (down ? LIFTED : TOUCHING) && Math.abs(y) < 0.5;
      if (touches && !down) lines.push([]);
      if ((down = touches)) lines.at(-1).push([x, y]);
    }
  }
  const shapes = [
    // An N, a dot that is clicked at once after it, and lines in the far corners.
    [[0, 0], [0, 0.1], [0.07, 0], [0.07, 0.1]],
    [[0.11, 0]],
    [[-0.7, 0.45], [-0.6, 0.45]],
    [[0.6, -0.45], [0.7, -0.45]],
  ];
  pointAt([0, 0, 0]);
  await watch(0.5);
  for (const [first, ...rest] of shapes) {
    pointAt([...first, 0]);
    desktop.press();
    for (const point of rest) {
      pointAt([...point, 0]);
      await watch(0.1);
    }
    desktop.release(rest.length === 0);
  }
  await watch(1.5);

  assert.equal(lines.length, shapes.length, JSON.stringify(lines));
  const misses = shapes.map((shape, i) => gapBetween(shape, lines[i]));
  t.diagnostic(`mm from the cursor's path: ${misses.map((miss) => (1000 * miss).toFixed(1))}`);
  assert.ok(Math.max(...misses) < 0.01);

  pointAt([-0.21, -0.572, 0.1]);
  await run(0.6);
  click();
  await run(0.4);
  assert.equal(events.findLast(({ type }) => type === 'socketed').body, 'red pen');
});
