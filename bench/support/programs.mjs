// Where the benchmarks find their programs and data.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const BUILD = resolve(process.env.TACTUS_BUILD ?? join(ROOT, 'build'));

/** One of other people's recordings and models, or undefined where they are absent. */
export function dataFile(name) {
  const path = resolve(process.env.TACTUS_TEST_DATA ?? join(ROOT, '../shared/data'), name);
  return existsSync(path) ? path : undefined;
}

/** Runs bench/NAME.c, and gives the JSON that it prints. */
export function runProgram(name, ...args) {
  const options = { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'], maxBuffer: 2 ** 28 };
  return JSON.parse(execFileSync(join(BUILD, 'bench', name), args.map(String), options));
}
