// What the server has acknowledged outlasts SIGKILL. TACTUS_KILLS asks for more of them.
import './plain-program.mjs';
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { temporaryFolder } from '../support/folder.mjs';
import { digest, start, tactus, Writers } from './writers.mjs';

const KILLS = Number(process.env.TACTUS_KILLS ?? 50);

test(`killed at ${KILLS} moments during writes, the server loses nothing that it had acknowledged`, async (t) => {
  const folder = await temporaryFolder(t);
  const data = join(folder, 'data');
  let user = await start(data);
  t.after(() => user.server.stop());
  const writers = await new Writers().prepare(user);
  await writers.write(user, 'scan');
  let midway = 0;
  for (let round = 0; round < KILLS; round++) {
    const [count, delay] = digest(`kill ${round}`);
    let killed = false;
    const writing = writers.keepWriting(user, () => killed, Number(round % Math.ceil(KILLS / 10) === 0));
    await Promise.race([writers.afterMore(1 + (count % 10)), writing]);
    await sleep(delay % 6);
    killed = true;
    await assert.rejects(user.server.stop('SIGKILL'), /SIGKILL/);
    await writing;
    midway += existsSync(join(data, 'tactus.db-journal'));
    user = await start(data);
    await writers.assertSettingKept(user);
  }
  await writers.assertKept(user);
  t.diagnostic(`${writers.count} acknowledged; ${midway} kills left a journal`);

  // A restore runs SQLite's integrity_check, on a copy of every page.
  const { stdout } = await tactus(['backup', '-', '--data', data]);
  await tactus(['restore', '-', '--data', join(folder, 'copy')], { input: stdout });
});
