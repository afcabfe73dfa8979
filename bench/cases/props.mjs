// What many props cost: at rest, and in a pile with a hand in it. bench/resting.c and bench/pile.c have the scenes.
import { dataFile, runProgram } from '../support/programs.mjs';

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function restingRows(characters) {
  const recording = dataFile('tracks/vive_table.jsonl');
  const { few, many, eventful } = runProgram('resting', recording ?? '', characters);
  const scene = `${characters ? '' : ', with no character'}${recording ? '' : ' (scripted input)'}`;
  const dearest = Math.max(...eventful);
  return [
    {
      work: `2,000 resting props instead of 20${scene}`,
      value: mean(many) / mean(few),
      unit: 'times',
      atMost: 1.5,
      from: { '2,000 µs': mean(many), '20 µs': mean(few) },
    },
    {
      work: `The dearest tick of a spawn, a grab, a drop and a removal among them${scene}`,
      value: dearest / median(many),
      unit: 'times',
      atMost: 5,
      from: { 'dearest µs': dearest, 'median µs': median(many) },
    },
  ];
}

function pileRows(pile) {
  const [alone, hand, rod] = runProgram('pile', pile);
  return Object.entries({ 'A hand': hand, 'A held rod': rod }).map(([what, { ticks, pushing }]) => {
    if (pushing < ticks.length / 2) throw new Error(`${what} touched the ${pile} in only ${pushing} ticks`);
    return {
      work: `${what} pushed into a ${pile} of 200 props`,
      value: mean(ticks) / mean(alone.ticks),
      unit: 'times',
      atMost: 2,
      from: { 'pushed µs': mean(ticks), 'alone µs': mean(alone.ticks), 'in contact %': (100 * pushing) / ticks.length },
    };
  });
}

export default () => [...restingRows(1), ...restingRows(0), ...pileRows('heap'), ...pileRows('stack')];
