// How soon input past a limit is refused, under a cap of 1 GB: the slowest case of each kind, starting included.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startCapped } from '../../tests/support/capped.mjs';
import { MESSAGES, REPLIES, askOverflowing, sendOverflowing } from '../../tests/support/overflowing.mjs';
import { OVERSIZED, runCase } from '../../tests/support/oversized.mjs';
import { BUILD } from '../support/programs.mjs';

const program = join(BUILD, 'tactus');

async function slowest(kind, cases, run) {
  let worst = { seconds: -1 };
  for (const each of cases) {
    const { stderr, answer = stderr, seconds } = await run(each);
    if (!each.message.test(answer)) throw new Error(`${kind}, ${each.name} wasn't refused as it should be: ${answer}`);
    if (seconds > worst.seconds) worst = { seconds, name: each.name };
  }
  const from = { cases: cases.length, slowest: worst.name };
  return { work: `refusing ${kind} past a limit`, value: worst.seconds, unit: 's', atMost: 1, from };
}

export default async function measure() {
  const folder = mkdtempSync(join(tmpdir(), 'tactus-'));
  const server = await startCapped(program);
  try {
    const rows = [];
    for (const kind of new Set(OVERSIZED.map((each) => each.kind))) {
      const cases = OVERSIZED.filter((each) => each.kind === kind);
      rows.push(await slowest(kind, cases, (each) => runCase(program, folder, each)));
    }
    rows.push(await slowest("a model's replies", REPLIES, (each) => askOverflowing(program, folder, each)));
    rows.push(await slowest('messages and uploads', MESSAGES, (each) => sendOverflowing(server, each)));
    return rows;
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}
