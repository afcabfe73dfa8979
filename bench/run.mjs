// Runs the benchmarks, prints a table, and writes the same as JSON: node bench/run.mjs [--json FILE] [CASE...]
//
// Each bench/cases/NAME.mjs exports a function that gives rows, as bench/support/rows.mjs describes them.
import { readdirSync, writeFileSync } from 'node:fs';
import { cpus, totalmem } from 'node:os';
import { parseArgs } from 'node:util';
import { isMet, table } from './support/rows.mjs';

const folder = new URL('cases/', import.meta.url);
const known = readdirSync(folder).flatMap((file) => file.match(/^(.*)\.mjs$/)?.[1] ?? []);
const { values, positionals } = parseArgs({ options: { json: { type: 'string' } }, allowPositionals: true });
const unknown = positionals.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark called "${unknown}". There are: ${known.join(', ')}.`);
  process.exit(2);
}

const rows = [];
for (const name of positionals.length > 0 ? positionals : known) {
  console.error(`Measuring: ${name}`);
  const { default: measure } = await import(new URL(`${name}.mjs`, folder));
  for (const row of await measure()) rows.push({ case: name, ...row, met: isMet(row) });
}

const machine = { cpu: cpus()[0].model, cores: cpus().length, gigabytes: Math.round(totalmem() / 2 ** 30) };
const json = JSON.stringify({ format: 'tactus bench', version: 1, machine, rows });
console.log(`\n${machine.cpu}, ${machine.cores} cores\n\n${table(rows)}\n\n${json}`);
if (values.json) writeFileSync(values.json, `${json}\n`);
