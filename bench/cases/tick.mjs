// The usual scene: its tick beside the engine's steps, its dearest ticks, and ten characters.
import { join } from 'node:path';
import { dataFile, ROOT, runProgram } from '../support/programs.mjs';

const SECONDS = 6;
const RUNS = 3;
const HAPPENINGS = {
  nothing: 'of the usual scene',
  spawn: 'of a spawn and a removal',
  grab: 'of a grab and a throw',
  stumble: 'of a stumble',
  fall: 'of a fall, and getting up',
  wave: 'of a gesture',
  route: 'of a new route in a scanned room',
  sit: 'of choosing a seat, and sitting',
};

const microseconds = (seconds) => seconds * 1e6;
const ratio = (work, value, atMost, from) => ({ work, value, unit: 'times', atMost, from });

function besideEngine(work, { tick, engine, touched }) {
  const from = { 'tick µs': microseconds(tick), 'engine µs': microseconds(engine), 'ticks touched %': 100 * touched };
  return ratio(`${work}, to the engine's steps in it`, tick / engine, 1.25, from);
}

export default function measure() {
  const recording = dataFile('tracks/vive_table.jsonl') ?? '';
  const scan = dataFile('rooms/living_room.json') ?? join(ROOT, 'tests/data/flat.scan.json');
  const scene = recording ? "The usual scene's tick" : "The usual scene's tick (scripted: no recording was found)";
  const usual = runProgram('tick', recording, 1, 0, SECONDS, RUNS);
  const crowd = runProgram('tick', recording, 10, 0, SECONDS, RUNS);
  const spikes = runProgram('spikes', recording, scan, RUNS);
  const median = spikes.nothing.median;
  return [
    besideEngine(scene, usual),
    besideEngine('The same with both hands as recorded', runProgram('tick', recording, 1, 1, SECONDS, RUNS)),
    ratio('10 characters, to 1', crowd.tick / usual.tick, 8, {
      'ten µs': microseconds(crowd.tick),
      'one µs': microseconds(usual.tick),
    }),
    ...Object.entries(spikes).map(([name, { dearest }]) =>
      ratio(`The dearest tick ${HAPPENINGS[name]}, to the usual median`, dearest / median, 5, {
        'dearest µs': microseconds(dearest),
        'median µs': microseconds(median),
      }),
    ),
  ];
}
