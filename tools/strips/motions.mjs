// The motions that a strip can show, each simulated by `tactus run`.
import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { program } from '../../tests/support/server.mjs';

/** Seconds that they are left to settle before the command. */
const START = 1;
const RATE = 30;

const SIDE = 0;
const FRONT = 90;

/** The time of the last frame that passes, or of the first. */
const last = (frames, test) => frames.findLast(test)?.time;
const first = (frames, test) => frames.find(test)?.time;

const isStepping = ({ balance }) => !balance?.left.planted || !balance.right.planted;
const isMoving = ({ velocity }) => Math.hypot(...velocity) > 0.05;

const stumble = (way, view) => ({
  way,
  speed: 1,
  view,
  seconds: 4,
  span: (frames) => [START, Math.min(last(frames, isStepping) ?? Infinity, START + 1.3) + 0.1],
});

/** They face -Z. `way` is that of a push on the chest, and `span` finds the seconds worth showing. */
export const MOTIONS = {
  forward: stumble([0, 0, -1], SIDE),
  backward: stumble([0, 0, 1], SIDE),
  sideways: stumble([1, 0, 0], FRONT),
  walk: { act: { action: 'walk_to', target: [0, 0, -3] }, seconds: 4, span: () => [START + 1.5, START + 2.55] },
  kneel: posture('kneel'),
  fall: {
    way: [1, 0, 0],
    speed: 4,
    view: FRONT,
    seconds: 6,
    span: () => [START, START + 0.7],
  },
  rise: {
    way: [1, 0, 0],
    speed: 4,
    seconds: 16,
    span: (frames) => [first, last].map((end) => end(frames, ({ mode }) => mode === 'getting_up')),
  },
};

function posture(action) {
  return { act: { action }, seconds: 14, span: (frames) => [START, last(frames, isMoving)] };
}

/** The view from their right if they are on their feet, which after a fall may face anywhere. */
function sideOf({ balance, joints }) {
  return balance ? (2 * Math.atan2(joints.hips[4], joints.hips[6]) * 180) / Math.PI : SIDE;
}

/** The first character in each frame, with its time. */
export function parseTrace(text) {
  const frames = text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
    .map(({ time, characters = {} }) => ({ ...Object.values(characters)[0], time }))
    .filter(({ joints }) => joints);
  if (frames.length === 0) throw new Error('the trace has no character');
  return frames;
}

export async function perform(scene, name, speed) {
  const motion = MOTIONS[name] ?? posture(name);
  const character = scene.characters[0].name;
  const folder = await mkdtemp(join(tmpdir(), 'tactus-'));
  const run = async (lines) => {
    const [scenePath, inputPath] = [join(folder, 'scene.json'), join(folder, 'input.jsonl')];
    await writeFile(scenePath, JSON.stringify(scene));
    await writeFile(inputPath, lines.map((line) => `${JSON.stringify(line)}\n`).join(''));
    const args = ['run', scenePath, '--input', inputPath, '--trace', '-'];
    const { stdout, stderr } = await promisify(execFile)(program, args, { maxBuffer: 2 ** 28 });
    if (/Refused commands: [1-9]/.test(stderr)) throw new Error(`${name}: ${stderr}`);
    return parseTrace(stdout);
  };
  try {
    const mass = motion.way && (await run([{ time: 0.1 }]))[0].mass;
    const command = motion.way
      ? { do: 'push', character, bone: 'chest', impulse: motion.way.map((x) => x * mass * (speed ?? motion.speed)) }
      : { do: 'act', character, ...motion.act };
    const frames = await run(
      Array.from({ length: (START + motion.seconds) * RATE }, (_, i) => ({
        time: (i + 1) / RATE,
        commands: i === START * RATE ? [command] : [],
      })),
    );
    const [from, to] = motion.span(frames);
    return { frames, from, to, view: motion.view ?? sideOf(frames.at(-1)) };
  } finally {
    await rm(folder, { recursive: true });
  }
}
