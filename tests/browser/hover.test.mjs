// The mouse's hands against the real simulation, through `tactus run` on pipes and with no browser.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { program } from '../support/server.mjs';
import { importSource } from './source.mjs';

const { Desktop } = await importSource('input/desktop.ts');
const { Room } = await importSource('state/room.ts');

const scene = fileURLToPath(new URL('../../scenes/playground.json', import.meta.url));
const bodies = JSON.parse(await readFile(scene, 'utf8')).bodies.map((body, id) => ({ id, body }));
const NO_KEYS = { right: 0, forward: 0, pitch: 0, roll: 0 };

for (const rate of [90, 20]) {
  test(`a cursor that darts all over the table moves no prop, with input at ${rate} Hz`, async (t) => {
    const child = spawn(program, ['run', scene, '--input', '-', '--trace', '-'], { stdio: ['pipe', 'pipe', 'ignore'] });
    t.after(() => child.stdin.end());
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const room = new Room({ player: 'player', floor: true, bodies });
    const desktop = new Desktop();

    let time = 0;
    async function run(seconds) {
      for (const end = time + seconds; time < end;) {
        time += 1 / rate;
        desktop.step(room, NO_KEYS, 1 / rate);
        child.stdin.write(`${JSON.stringify({ time, players: { player: desktop.input } })}\n`);
        room.timeline.add(JSON.parse((await lines.next()).value), time);
      }
      return room.timeline.newest.bodies;
    }

    const start = await run(1);
    for (let i = 1; i <= 80; i++) {
      if (i % 20 === 0) desktop.swapHands();
      // Irrational strides cover the table evenly, and the same way each time.
      desktop.point(1.6 * ((i * 0.7549) % 1) - 0.8, 1.1 * ((i * 0.5698) % 1) - 0.5, 16 / 9);
      for (const [name, pose] of await run([0.9, 0.15, 0.5][i % 3])) {
        const moved = Math.hypot(...[0, 1, 2].map((axis) => pose[axis] - start.get(name)[axis]));
        assert.ok(moved < 0.002, `move ${i} shifted ${name} by ${moved} m`);
      }
    }
  });
}
