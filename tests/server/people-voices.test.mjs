// Who hears a person's voice. tests/speech/test_transmitter.c decodes it, and so does a page in tests/browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startWithAccounts } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { scene } from './fixture.mjs';

const TONE = Int16Array.from({ length: 4800 }, (_, i) => 8000 * Math.sin(0.17 * i));
const PACKETS = TONE.length / 320;

test("people's voices", async (t) => {
  const { server, owner, ada, guest } = await startWithAccounts({ scene, people: ['ada', 'guest'] });
  t.after(() => server.stop());
  const { id } = await ada.must('POST', '/rooms', { title: 'Elsewhere' });
  const [host, speaker, elsewhere] = [
    await connect(server, owner.socket()),
    await connect(server, guest.socket()),
    await connect(server, ada.socket(id)),
  ];
  const name = speaker.welcome.player;
  const heard = (client) => client.received.filter(({ type }) => type === 'person');

  async function settle(client) {
    const seq = client.input({});
    await client.next('frame', ({ input }) => input === seq);
  }

  /** Its packets are numbered in turn, so the first that comes tells whether any sound was taken before it. */
  async function speak() {
    speaker.send({ type: 'microphone', mode: 'people' });
    speaker.sendSound(TONE);
    const first = await host.next('person');
    await host.next('person', ({ word }) => word % PACKETS === PACKETS - 1);
    return first;
  }

  await t.test('the others in the room hear it, and not the speaker or another room', async () => {
    await settle(speaker);
    assert.equal((await speak()).name, name);
    await Promise.all([settle(speaker), settle(elsewhere)]);
    assert.deepEqual([heard(speaker), heard(elsewhere)], [[], []]);
    assert.deepEqual(speaker.received.filter(({ hearing }) => hearing), [], 'no recogniser ran');
  });

  await t.test('nobody hears one who is muted, or whose microphone is off, or sound that is marked late', async () => {
    speaker.socket.send(Buffer.concat([Buffer.of(1, 0x81), Buffer.from(TONE.buffer)]));
    await settle(speaker);
    for (const verb of ['mute', 'unmute']) {
      host.send({ type: 'moderate', do: verb, who: name });
      await speaker.next('people', ({ people }) => people.some(({ muted }) => muted) === (verb === 'mute'));
      if (verb === 'unmute') speaker.send({ type: 'microphone', mode: 'off' });
      speaker.sendSound(TONE);
      await settle(speaker);
    }
    await speak();
    assert.equal(heard(host).at(-1).word, 2 * PACKETS - 1);
  });

  await t.test("one who ignores them doesn't, while the rest do", async () => {
    await owner.must('POST', '/rooms/main/entry', { name: 'ada' });
    const third = await connect(server, ada.socket());
    third.send({ type: 'ignore', who: name, on: true });
    await third.next('people', ({ people }) => people.some(({ ignored }) => ignored));
    await speak();
    await settle(third);
    assert.deepEqual(heard(third), []);
  });

  await t.test('a receipt for frames that never came gets an error', async () => {
    speaker.socket.send(Buffer.of(5, 0, 0, 0, 1));
    assert.match((await speaker.next('error')).message, /receipt/);
  });
});
