// What an avatar, a scan or a recording ten times the size costs to load. Each load is a process of its own, and what
// one that loads nothing costs is taken off.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withMorphs, withStrands, withTriangles } from '../support/grown/avatars.mjs';
import { iwer, jsonLines } from '../support/grown/recordings.mjs';
import { hall, house } from '../support/grown/scans.mjs';
import { BUILD, runProgram } from '../support/programs.mjs';

const REPEATS = { avatar: 2, scan: 4, recording: 3, program: 2 };
const grid = (times, small, large) => (times === 1 ? small : large);

/** [what grows, how it is loaded, the file at so many times the size] */
const LOADS = [
  ["an avatar's triangles, from 50,000", 'avatar', (times) => withTriangles(50_000 * times)],
  ["an avatar's meshes and spring bones, from 140 and 840", 'avatar', (times) => withStrands(140 * times)],
  ["an avatar's morphs, from 30", 'avatar', (times) => withMorphs(30 * times)],
  ["a scan's mesh, from 80,000 triangles", 'scan', (times) => house([1, 1], 80_000 * times)],
  ["a scan's furniture, from 98 pieces", 'scan', (times) => hall(grid(times, [7, 2], [14, 10]))],
  ["a scan's rooms, from 6 with 102 surfaces", 'scan', (times) => house(grid(times, [3, 2], [10, 6]))],
  ['the same with a mesh, from 60,000 triangles', 'scan', (times) => house(grid(times, [3, 2], [10, 6]), 60_000 * times)],
  ['a recording, from 1 minute', 'recording', (times) => jsonLines(60 * times)],
  ['an IWER recording, from 1 minute', 'recording', (times) => iwer(60 * times)],
  ['a recording in tactus run, from 20 s', 'program', (times) => jsonLines(20 * times)],
];

/** The least of each measure, over runs that take turns. */
function leastOf(commands, repeats) {
  const rounds = Array.from({ length: repeats }, () => commands.map((command) => runProgram('loads', ...command)));
  const least = (index, key) => Math.min(...rounds.map((round) => round[index][key]));
  return rounds[0].map(({ count }, i) => ({ count, seconds: least(i, 'seconds'), bytes: least(i, 'bytes') }));
}

function commandsFor(kind, paths, folder) {
  if (kind !== 'program') return [['nothing'], ...paths.map((path) => [kind, path])];
  const scene = join(folder, 'scene.json');
  writeFileSync(scene, JSON.stringify({ players: [{ name: 'player' }] }));
  const run = ['program', join(BUILD, 'tactus'), 'run', scene];
  return [[...run, '--seconds', 0], ...paths.map((path) => [...run, '--input', path])];
}

function measure([work, kind, make], folder) {
  const files = [1, 10].map((times) => ({ path: join(folder, `${times}`), ...make(times) }));
  for (const { path, content } of files) writeFileSync(path, content);
  const [empty, ...loads] = leastOf(commandsFor(kind, files.map(({ path }) => path), folder), REPEATS[kind]);
  if (kind !== 'program') assert.deepEqual(loads.map(({ count }) => count), files.map(({ count }) => count), work);

  const ratio = (what, unit, [small, large]) => ({
    work: `10 times ${work}: ${what}`,
    value: large / small,
    unit: 'times',
    atMost: 12,
    from: { [`small ${unit}`]: small, [`large ${unit}`]: large },
  });
  const time = ratio('time', 'ms', loads.map(({ seconds }) => 1e3 * (seconds - empty.seconds)));
  if (kind === 'avatar' || kind === 'scan')
    return [time, ratio('memory', 'MB', loads.map(({ bytes }) => (bytes - empty.bytes) / 1e6))];
  // What streams has too little above an empty run to divide by.
  const [small, large] = loads.map(({ bytes }) => bytes / 1e6);
  const from = { 'small MB': small, 'large MB': large, 'large file MB': files[1].content.length / 1e6 };
  return [time, { work: `10 times ${work}: more memory`, value: large - small, unit: 'MB', atMost: 0.5, from }];
}

export default function loads() {
  const folder = mkdtempSync(join(tmpdir(), 'tactus-loads-'));
  try {
    return LOADS.flatMap((load) => measure(load, folder));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
