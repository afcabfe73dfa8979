// Speech in and out over the socket. All of the speech is synthesised, and the sentences are model-written.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { connect, request } from '../support/client.mjs';
import { EchoingRoom, RATE, sayAloud, silence, synthesise, utterance } from '../support/speech.mjs';
import { startMindModel } from '../support/talk.mjs';
import { scene, serve } from './fixture.mjs';

const REPLY = 'Computer, make it rain. That is all you have to say.';
const LONG_REPLY = 'The garden is at its best in the early morning, when the grass is wet and nobody else is about.';

async function visit(t, { main = 'I see.', env } = {}) {
  const model = await startMindModel(t, { main });
  const withKai = { ...scene, characters: [{ name: 'kai', pose: [0, 0, -2] }] };
  const server = await serve(t, { scene: withKai, env: { ...model.env, ...env } });
  return { model, server, ada: await connect(server), guest: await connect(server) };
}

async function transcribeAt(server, url) {
  const body = JSON.stringify({ url, model: 'scripted' });
  assert.equal((await fetch(new URL('/providers/transcription', server.url), { method: 'POST', body })).status, 200);
}

/** One that isn't on loopback, though it is this machine's own. Undefined if it has no other address. */
async function startOuterEndpoint(t) {
  const addresses = Object.values(networkInterfaces()).flat();
  const own = addresses.find(({ family, internal }) => family === 'IPv4' && !internal);
  if (!own) return undefined;
  const uploads = [];
  const endpoint = createServer((asked, reply) => {
    uploads.push(asked.url);
    asked.resume().on('end', () => reply.end('{"text": "Good morning."}'));
  });
  await once(endpoint.listen(0, own.address), 'listening');
  t.after(() => endpoint.close().closeAllConnections());
  return { uploads, url: `http://${own.address}:${endpoint.address().port}/v1` };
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
  const signal = AbortSignal.timeout(60_000);
  while (!pattern.test(server.output.stderr)) await once(server.child.stderr, 'data', { signal });
}

describe('voice', { concurrency: true }, () => {
  // Loading pocketsphinx is most of this file's time, so one microphone does all that needs it.
  test('a microphone', { concurrency: false }, async (t) => {
    const { server, model, ada, guest } = await visit(t, { env: { no_proxy: '*' } });
    const outer = await startOuterEndpoint(t);
    const written = async () => Number(/wchar: (\d+)/.exec(await readFile(`/proc/${server.child.pid}/io`, 'utf8'))[1]);
    let overheard;
    await listen(ada, 'talk');

    await t.test('a spoken command is obeyed, and answered aloud to that player alone', async () => {
      const { settled } = await sayAloud(ada, 'Computer, make it rain.');
      assert.equal((await guest.event({ type: 'command', player: 'ada' })).weather, 'rain');
      await ada.next('voice', ({ kind }) => kind === 3);
      assert.ok(settled > 1.5 && settled < 4.5, `${settled} s`);
      await catchUp(guest);
      assert.deepEqual([...all(guest, 'voice'), ...all(guest, 'microphone', ({ heard }) => heard), ...model.chats], []);
    });

    await t.test('an ordinary sentence is no command: the character answers it, aloud and to everybody', async () => {
      ada.send({ type: 'microphone', mode: 'talk', character: 'kai' });
      const { heard } = await sayAloud(ada, 'It might rain later.');
      await model.turn(heard);
      for (const client of [ada, guest]) await client.next('voice', ({ character }) => character === 'kai');
      assert.deepEqual(guest.events.filter(({ type }) => type === 'command'), []);
    });

    await t.test('everybody sees who listens passively, and a newcomer gets the conversation so far', async () => {
      await listen(ada, 'passive', { answers: false });
      const late = await connect(server);
      for (const client of [guest, late])
        assert.deepEqual((await client.next('microphone', ({ passive }) => passive.length > 0)).passive, ['ada']);
      await late.frame(() => all(late, 'line').some(({ text }) => text === 'I see.'));
      await late.close();
    });

    await t.test('what is overheard is said to nobody, and its sound is neither written nor sent away', async () => {
      if (outer) await transcribeAt(server, outer.url);
      await catchUp(ada);
      await catchUp(guest);
      ada.events.length = ada.received.length = guest.received.length = 0;
      // The database may still be writing the last turn. Writing the sound would show in every try.
      const halfASecond = RATE;
      let bytes = Infinity;
      for (let tries = 0; tries < 4 && bytes >= halfASecond; tries++) {
        const before = await written();
        overheard = (await sayAloud(ada, 'We should go to the market.')).heard;
        bytes = (await written()) - before;
      }
      assert.ok(overheard.length > 10 && bytes < halfASecond, `${bytes} bytes were written for "${overheard}"`);
      await model.waitFor(({ prompt }) => prompt.includes(overheard));
      await catchUp(ada);
      assert.deepEqual([ada.events.filter(({ type }) => type === 'said'), outer?.uploads ?? []], [[], []]);
      assert.deepEqual(all(guest, 'person'), [], 'nor played to other people');
    });

    await t.test('the same endpoint does get what is said in talk mode', { skip: !outer }, async () => {
      await listen(ada, 'talk', { answers: false, character: 'kai' });
      await sayAloud(ada, 'Hello there.');
      await ada.event({ type: 'said', player: 'ada', character: 'kai', text: 'Good morning.' });
      assert.equal(outer.uploads.length, 1);
      await guest.next('microphone', ({ passive }) => passive.length === 0);
      await listen(ada, 'passive', { answers: false });
    });

    await t.test('passively the wake word works, alone and for a report, which has nothing overheard', async () => {
      await transcribeAt(server, model.url);
      const lines = ['Computer.', 'Bug report.', 'The table is too low.', 'End bug report.'];
      model.transcription = () => lines.shift();
      const sound = utterance('Words.');
      for (let left = lines.length; left > 0; left--) ada.sendSound(sound);
      await ada.frame(({ events }) => events.some(({ text }) => text?.includes('bug-001')));
      const report = await readFile(join(server.folder, 'data/reports/bug-001.jsonl'), 'utf8');
      assert.equal(JSON.parse(report.trim().split('\n').at(-1)).report.words, 'The table is too low.');
      assert.ok(!(await request(server, '/recording')).text.includes(overheard));
      for (const name of await readdir(server.folder, { recursive: true })) {
        const bytes = await readFile(join(server.folder, name)).catch(() => Buffer.of());
        assert.ok(!bytes.includes(overheard) && !bytes.includes('WAVEfmt'), name);
      }
      assert.deepEqual(computerVoice(ada), [], 'it was turned off');
    });

    await t.test('sound that comes too fast is dropped, and both the page and the log are told', async () => {
      ada.sendSound(silence(60));
      assert.match((await ada.next('microphone', ({ error }) => error)).error, /dropped/);
      await logged(server, /ada's microphone: .*dropped/);
    });

    await t.test("a page's failures reach the log as plain lines, and can't flood it", async () => {
      const failure = `No\u001b[2J\n%s ${'é'.repeat(300)}`;
      for (let i = 0; i < 200; i++) guest.send({ type: 'microphone', mode: 'off', failure });
      await catchUp(guest);
      await server.stop();
      const lines = server.output.stderr.split('\n').filter((line) => line.includes('guest-1'));
      assert.ok(lines.length >= 10 && lines.length < 40, `${lines.length} lines`);
      for (const line of lines) assert.match(line, /microphone: No \[2J %s é+$/);
    });
  });

  test('a loudspeaker beside the microphone', { concurrency: false }, async (t) => {
    const { server, model, ada, guest } = await visit(t, { main: REPLY });
    model.transcription = () => 'Computer, status.';
    await transcribeAt(server, model.url);
    const rooms = [new EchoingRoom(ada), new EchoingRoom(guest, { tells: false })];
    const play = () => rooms.forEach((room) => room.waiting > 0 && room.pass(silence(room.waiting)));
    for (const client of [ada, guest]) await listen(client, 'talk', { answers: false, character: 'kai' });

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
        await room.client.event({ type: 'command', name: 'status', player: room.client.welcome.player });
      }
      const uploads = model.requests.filter(({ path }) => path.endsWith('/transcriptions'));
      assert.deepEqual([model.turns().length, uploads.length], [1, 2]);
    });

    await t.test('a fifth of a second of speech over them stops them, for everybody', async () => {
      model.main = LONG_REPLY;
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

    await t.test('in company, talk is for the other people unless it names a character', async () => {
      rooms[0].pass(silence(2));
      await ada.event({ type: 'command', name: 'status', player: 'ada' });
      ada.send({ type: 'microphone', mode: 'talk', answers: false });
      const [lines, turns] = [['Shall we see the kaiser?', 'What do you think, Kai?'], model.turns().length];
      model.main = 'I agree.';
      for (const line of lines) {
        model.transcription = () => line;
        ada.sendSound(utterance('Words.'));
        await ada.next('microphone', ({ heard }) => heard === line);
      }
      await model.turn(lines[1]);
      assert.ok(model.turns().slice(turns).every(({ prompt }) => !prompt.includes(lines[0])));
      assert.ok(all(guest, 'person').length > 0);
      assert.deepEqual(all(guest, 'line', ({ text }) => text === lines[0]), []);
    });

    await t.test('someone who leaves in mid-word holds nobody up, and nor does stopping in mid-reply', async () => {
      model.transcription = () => ({ stall: true });
      const seen = model.requests.length;
      guest.sendSound(utterance('Goodbye.'));
      await model.waitFor((asked, index) => index >= seen && asked.body?.file, { list: model.requests });
      await guest.close();
      await ada.event({ type: 'left', player: 'guest-1' });

      model.main = { text: `${LONG_REPLY} And`, end: 'stall' };
      chat(ada, 'Go on.');
      await ada.next('voice');
      await server.stop();
    });
  });
});
