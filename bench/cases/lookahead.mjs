// The balance lookahead: AVX2 against the portable path.
import { runProgram } from '../support/programs.mjs';

export default function measure() {
  const { avx2, best, portable } = runProgram('lookahead');
  const from = { 'portable µs': portable * 1e6, 'AVX2 µs': best * 1e6 };
  if (!avx2) return [];
  return [{ work: 'The balance lookahead: portable, to AVX2', value: portable / best, unit: 'times', from }];
}
