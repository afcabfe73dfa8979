// Speech in and out over the socket. All of the speech is synthesised, and the sentences are model-written.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { EchoingRoom, RATE, sayAloud, silence, synthesise, utterance } from '../support/speech.mjs';
import { startMindModel } from '../support/talk.mjs';
import { scene, serve } from './fixture.mjs';

const REPLY = 'Computer, make it rain. That is all you have to say.';
const LONG_REPLY = 'The garden is at its best in the early morning, when the grass is wet and nobody else is about yet.';

async function visit(t, { main = 'I see.', env, ...options } = {}) {
  const model = await startMindModel(t, { main });
  const withKai = { ...scene, characters: [{ name: 'kai', pose: [0, 0, -2] }] };
  const server = await serve(t, { scene: withKai, env: { ...model.env, ...env }, ...options });
  return { model, server, ada: await connect(server), guest: await connect(server) };
}

function listen(client, mode, more) {
  client.send({ type: 'microphone', mode, ...more });
  return client.next('microphone', (message) => message.mode === mode);
}

const chat = (client, text) => client.command({ do: 'say', player: 'ada', character: 'kai', text, typed: true });
const all = (client, type, test = () => true) => client.received.filter((each) => each.type === type && test(each));
const computerVoice = (client) => all(client, 'voice', ({ kind }) => kind === 3);

/** Until everything that the server had for this client has come. */
async function catchUp(client) {
  const seq = client.input({});
  await client.next('frame', ({ input }) => input === seq);
}

async function logged(server, pattern) {
  while (!pattern.test(server.output.stderr)) await once(server.child.stderr, 'data', { signal: AbortSignal.timeout(60e3) });
}

describe('voice', { concurrency: true }, () => {
  test('talking', { concurrency: false }, async (t) => {
    const { server, model, ada, guest } = await visit(t);
    await listen(ada, 'talk');

    await t.test('a spoken command is obeyed, and answered aloud to that player alone', async () => {
      const { settled } = await sayAloud(ada, 'Computer, make it rain.');
      assert.equal((await guest.event({ type: 'command', player: 'ada' })).weather, 'rain');
      await ada.next('voice', ({ kind }) => kind === 3);
      assert.ok(settled > 1.5 && settled < 4.5, `${settled} s`);
      await catchUp(guest);
      assert.deepEqual([all(guest, 'voice'), all(guest, 'microphone', ({ heard }) => heard), model.chats], [[], [], []]);
    });

    await t.test("the computer's voice can be turned off", async () => {
      ada.send({ type: 'microphone', mode: 'talk', answers: false });
      await sayAloud(ada, 'Computer, show the skeleton.');
      await ada.event({ type: 'command', name: 'skeleton' });
      ada.received.length = 0;
    });

    await t.test('an ordinary sentence is no command: the character answers it, aloud and to everybody', async () => {
      ada.events.length = 0;
      const { heard } = await sayAloud(ada, 'I think it is going to rain in the morning.');
      await model.turn(heard);
      for (const client of [ada, guest]) await client.next('voice', ({ character }) => character === 'kai');
      assert.deepEqual([ada.events.filter(({ type }) => type === 'command'), computerVoice(ada)], [[], []]);
    });

    await t.test('sound that comes too fast is dropped, and both the page and the log are told', async () => {
      ada.sendSound(silence(60));
      assert.match((await ada.next('microphone', ({ error }) => error)).error, /dropped/);
      await logged(server, /ada's microphone: .*dropped/);
    });

    await t.test("a page's failures reach the log as plain lines, and can't flood it", async () => {
      for (let i = 0; i < 200; i++) guest.send({ type: 'microphone', mode: 'off', failure: `No\u001b[2J\n%s ${'é'.repeat(300)}` });
      await catchUp(guest);
      await server.stop();
      const lines = server.output.stderr.split('\n').filter((line) => line.includes('guest-1'));
      assert.ok(lines.length >= 10 && lines.length < 40, `${lines.length} lines`);
      for (const line of lines) assert.match(line, /microphone: No \[2J %s é+$/);
    });
  });

  test('a loudspeaker beside the microphone', { concurrency: false }, async (t) => {
    const { model, ada, guest } = await visit(t, { main: REPLY });
    const rooms = [new EchoingRoom(ada), new EchoingRoom(guest, { tells: false })];
    const play = () => rooms.forEach((room) => room.waiting > 0 && room.pass(silence(room.waiting)));
    for (const client of [ada, guest]) await listen(client, 'talk');

    await t.test("the character's own voice, 120 ms late, draws no reply, with a reference or without", async () => {
      for (const client of [ada, guest]) client.socket.on('message', play);
      chat(ada, 'How do I change the weather?');
      await ada.next('line', ({ kind, status }) => kind === 'character' && status !== 'streaming');
      await ada.next('minds', ({ characters }) => characters.kai.state === 'idle');
      for (const client of [ada, guest]) client.socket.off('message', play);
      assert.deepEqual(all(ada, 'hush'), []);
      assert.ok(all(guest, 'voice').reduce((sum, { samples }) => sum + samples.length, 0) > 2 * 24000);

      for (const room of rooms) {
        room.pass(silence(room.waiting + 2));
        room.pass(utterance('Computer, status.'));
        assert.match((await room.client.next('microphone', (message) => 'heard' in message)).heard, /status/i);
      }
      assert.equal(model.turns().length, 1);
    });

    await t.test('a fifth of a second of speech over them stops them, for everybody', async () => {
      model.main = LONG_REPLY;
      ada.send({ type: 'microphone', mode: 'talk', answers: false });
      const [room] = rooms;
      chat(ada, 'Tell me about the garden.');
      await ada.next('voice', ({ character, lead }) => character === 'kai' && lead > 0.6);
      const hushes = all(ada, 'hush').length;
      room.pass(silence(0.5));
      await guest.next('voice', ({ character }) => character === 'kai');
      await catchUp(ada);
      assert.equal(all(ada, 'hush').length, hushes);

      room.pass(synthesise('Hold on a moment.').subarray(0, 0.2 * RATE));
      for (const client of [ada, guest]) await client.next('hush', ({ voice }) => voice === 'character');
      const pieces = all(ada, 'voice').length;
      await ada.frame(({ characters }) => !characters.kai.speaking);
      await catchUp(ada);
      assert.equal(all(ada, 'voice').length, pieces);
      assert.ok(all(ada, 'line', ({ status }) => status === 'interrupted').length > 0);
    });
  });

  test('passive listening', { concurrency: false }, async (t) => {
    // An endpoint that isn't loopback, though it is this machine's own.
    const own = Object.values(networkInterfaces()).flat().find(({ family, internal }) => family === 'IPv4' && !internal);
    const uploads = [];
    const endpoint = createServer((asked, reply) => {
      uploads.push(asked.url);
      asked.resume().on('end', () => reply.end('{"text": "Good morning."}'));
    });
    if (own) await once(endpoint.listen(0, own.address), 'listening');
    t.after(() => endpoint.close().closeAllConnections());
    const remote = own && { TACTUS_TRANSCRIPTION_URL: `http://${own.address}:${endpoint.address().port}/v1`, no_proxy: '*' };
    const data = await temporaryFolder(t);
    const env = { ...remote, HOME: data, TMPDIR: data };
    const { server, model, ada, guest } = await visit(t, { env, args: ['--data', data] });
    const written = async () => Number(/wchar: (\d+)/.exec(await readFile(`/proc/${server.child.pid}/io`, 'utf8'))[1]);
    let overheard;

    await t.test('everybody sees it, whenever they came', async () => {
      await listen(ada, 'passive', { answers: false });
      for (const client of [guest, await connect(server)])
        assert.deepEqual((await client.next('microphone', ({ passive }) => passive.length > 0)).passive, ['ada']);
    });

    await t.test('what is overheard is said to nobody, and its sound is written nowhere', async () => {
      const before = await written();
      overheard = (await sayAloud(ada, 'We should go to the market on Saturday.')).heard;
      assert.ok(overheard.length > 10, overheard);
      assert.ok((await written()) - before < RATE, 'less than half a second of sound would take');
      await model.waitFor(({ prompt }) => prompt.includes(overheard));
      await catchUp(ada);
      assert.deepEqual(ada.events.filter(({ type }) => type === 'said'), []);
    });

    await t.test('the wake word still works: alone, and for a report', async () => {
      await sayAloud(ada, 'Computer.');
      await sayAloud(ada, 'Bug report.');
      await ada.event({ type: 'command', name: 'bug_report' });
      const { heard } = await sayAloud(ada, 'The table is too low.');
      await sayAloud(ada, 'End bug report.');
      await ada.frame(({ events }) => events.some(({ text }) => text?.includes('bug-001')));
      const report = await readFile(join(data, 'reports', 'bug-001.jsonl'), 'utf8');
      assert.ok(JSON.parse(report.trim().split('\n').at(-1)).report.words.includes(heard));
      assert.ok(!(await request(server, '/recording')).text.includes(overheard));
      for (const name of await readdir(data, { recursive: true })) {
        const bytes = await readFile(join(data, name)).catch(() => Buffer.of());
        assert.ok(!bytes.includes(overheard) && !bytes.includes('WAVEfmt'), name);
      }
    });

    await t.test('no sound goes to an endpoint off loopback, as it does when talking', { skip: !own }, async () => {
      assert.deepEqual(uploads, []);
      await listen(ada, 'talk');
      assert.match((await sayAloud(ada, 'Hello there.')).heard, /Good morning/);
      assert.equal(uploads.length, 1);
      await guest.next('microphone', ({ passive }) => passive.length === 0);
    });
  });
});
