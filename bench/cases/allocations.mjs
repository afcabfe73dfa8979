// Allocations in the usual scene's ticks, by any means.
import { dataFile, runProgram } from '../support/programs.mjs';

export default function measure() {
  const recording = dataFile('tracks/vive_table.jsonl');
  const counts = runProgram('allocations', recording ?? '');
  if (counts.setting_up === 0) throw new Error("allocations aren't being counted");
  if (counts.touched < 0.9 * counts.ticks) throw new Error("the character isn't being touched");
  return [
    {
      work: `the usual scene's steady ticks${recording ? '' : ', on scripted input'}`,
      value: counts.steady,
      unit: 'allocations',
      atMost: 0,
      from: { ticks: counts.ticks, 'allocations in as many ticks before them': counts.warming },
    },
  ];
}
