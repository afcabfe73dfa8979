// What many props cost: at rest, and in a pile with a hand in it. bench/resting.c and bench/pile.c have the scenes.
import { dataFile, runProgram } from '../support/programs.mjs';

const HALF_SECOND = 45;

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

function ratioRow(work, atMost, from) {
  const [measured, baseline] = Object.values(from);
  return { work, value: measured / baseline, unit: 'times', atMost, from };
}

function dearestRow(work, ticks, usual) {
  return ratioRow(work, 5, { 'dearest µs': Math.max(...ticks), 'median µs': median(usual) });
}

function restingRows(characters) {
  const recording = dataFile('tracks/vive_table.jsonl');
  const { few, many, eventful, dozing } = runProgram('resting', recording ?? '', characters);
  const scene = `${characters ? '' : ', with no character'}${recording ? '' : ' (scripted input)'}`;
  const rows = [
    ratioRow(`2,000 resting props instead of 20${scene}`, 1.5, { '2,000 µs': mean(many), '20 µs': mean(few) }),
    dearestRow(`A spawn, grab, drop or removal among them: the dearest tick${scene}`, eventful, many),
  ];
  const together = `All 2,000 wake and fall asleep: the dearest tick, to the median while awake${scene}`;
  return characters ? [...rows, dearestRow(together, dozing, dozing)] : rows;
}

// A pile that has been knocked down has fewer contacts, so the mean alone could flatter.
function worstHalfSecond(ticks, alone) {
  const starts = ticks.slice(HALF_SECOND - 1).map((_, start) => start);
  const from = (all, start) => mean(all.slice(start, start + HALF_SECOND));
  return Math.max(...starts.map((start) => from(ticks, start) / from(alone, start)));
}

function pileRows(pile) {
  const [alone, hand, rod] = runProgram('pile', pile);
  return Object.entries({ 'A hand': hand, 'A held rod': rod }).map(([what, { ticks, pushing, path }]) => {
    if (pushing < ticks.length / 2) throw new Error(`${what} touched the ${pile} in only ${pushing} ticks`);
    return ratioRow(`${what} pushed into a ${pile} of 200 props`, 2, {
      'pushed µs': mean(ticks),
      'alone µs': mean(alone.ticks),
      'worst half second, times': worstHalfSecond(ticks, alone.ticks),
      'in contact %': (100 * pushing) / ticks.length,
      'moved in contact m': path,
    });
  });
}

export default () => [...restingRows(1), ...restingRows(0), ...pileRows('heap'), ...pileRows('stack')];
