// One further room on the server, with the usual scene: its memory once its recording is full, and its whole tick.
import { dataFile, runProgram } from '../support/programs.mjs';

const FULL_SECONDS = 345; // the recording then drops as much as it gains
const BARE_FULL_SECONDS = 125;

const ratio = (work, atMost, [name, seconds], [baseName, base]) => ({
  work,
  value: seconds / base,
  unit: 'times',
  atMost,
  from: { [`${name} µs`]: 1e6 * seconds, [`${baseName} µs`]: 1e6 * base },
});

const memory = (work, { bytes, touched }) => ({
  work,
  value: bytes / 1e6,
  unit: 'MB',
  atMost: 25,
  from: { 'ticks touched %': 100 * touched },
});

export default function measure() {
  const recording = dataFile('tracks/vive_table.jsonl') ?? '';
  const note = recording ? '' : ' (scripted: no recording was found)';
  const usual = runProgram('serving', recording, 20, FULL_SECONDS);
  const [few, many] = [20, 2000].map((props) => runProgram('serving', recording, props, 21));
  const median = ['median', usual.median];
  return [
    memory(`A further room, with its recording full${note}`, usual),
    memory('The same with bare hands', runProgram('serving', recording, 20, BARE_FULL_SECONDS, 'bare')),
    {
      work: "A room's steady ticks that allocate",
      value: usual.allocating,
      unit: 'ticks',
      atMost: 0,
      from: { 'steady ticks': usual.ticks - usual.acting, 'ticks with a command, a new mood or new arm lengths': usual.acting },
    },
    ratio("A room's tick that copies the world for its recording, to the median", 5, ['copying', usual.copying], median),
    ratio('The same with 2,000 resting props', undefined, ['copying', many.copying], ['median', many.median]),
    ratio('The dearest tick for a late joiner to a full whiteboard', 5, ['dearest', usual.median + usual.ink], median),
    ratio("A room's tick with 2,000 resting props, to that with 20", 1.5, ['2,000', many.median], ['20', few.median]),
    ratio('Its frame alone', undefined, ['2,000', many.frame], ['20', few.frame]),
  ];
}
