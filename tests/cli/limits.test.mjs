// Input past each limit is refused with its cause, under a cap of 1 GB. The benchmark `limits` times it.
// TACTUS_LARGEST=1 adds the cases that are slow to make, and the dearest input that is inside the limits.
import '../server/plain-program.mjs';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startCapped } from '../support/capped.mjs';
import { connect } from '../support/client.mjs';
import { LARGEST } from '../support/largest.mjs';
import { MESSAGES, REPLIES, askOverflowing, sendOverflowing } from '../support/overflowing.mjs';
import { OVERSIZED, runCase } from '../support/oversized.mjs';
import { folder, program } from './program.mjs';

const every = Boolean(process.env.TACTUS_LARGEST);
const chosen = (cases) => cases.filter(({ large }) => every || !large);

test('a file or a pipe that is past a limit is refused', async () => {
  for (const each of chosen(OVERSIZED)) {
    const { status, stderr } = await runCase(program, folder, each);
    assert.match(stderr, each.message, `${each.kind}, ${each.name}: ${stderr}`);
    assert.equal(status, 1, `${each.kind}, ${each.name}`);
  }
});

test("a model's reply that is past a limit fails", async () => {
  for (const each of chosen(REPLIES)) {
    const { answer } = await askOverflowing(program, folder, each);
    assert.match(answer, each.message, `${each.name}: ${answer}`);
  }
});

test('the server refuses what is past a limit, and then takes a full room with their microphones on', async (t) => {
  const server = await startCapped(program);
  t.after(() => server.stop());
  for (const each of chosen(MESSAGES)) {
    const { answer } = await sendOverflowing(server, each);
    assert.match(answer, each.message, `${each.name}: ${answer}`);
  }
  const clients = [];
  while (clients.length < 32) {
    const client = await connect(server, { packed: true, receipts: false });
    client.send({ type: 'microphone', mode: 'people' });
    assert.equal((await client.next('microphone', ({ mode, error }) => mode === 'people' || error)).error, undefined);
    client.socket.pause();
    clients.push(client);
  }
  await assert.rejects(connect(server), /1013/);
  for (const client of clients) client.socket.terminate();
});

test('the dearest input inside the limits is taken', { skip: !every && 'TACTUS_LARGEST is not set' }, async (t) => {
  for (const each of LARGEST) {
    const { status, stderr, seconds } = await runCase(program, folder, each);
    assert.equal(status, 0, `${each.kind}, ${each.name}: ${stderr}`);
    t.diagnostic(`${each.kind}, ${each.name}: ${seconds.toFixed(1)} s`);
  }
});
