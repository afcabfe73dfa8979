// What a model or a client sends that is past a limit. Each case resolves to the `answer` that its `message` must
// match, and the processor `seconds` that the program took.
import { once } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { join } from 'node:path';
import { runCapped } from './capped.mjs';
import { connect } from './client.mjs';
import { startModelServer } from './model-server.mjs';
import { MIB, glb, gltf, repeated } from './oversized.mjs';

const delta = (fields) => `data: ${JSON.stringify({ choices: [{ delta: fields }] })}\n\n`;
const call = (text) => delta({ tool_calls: [{ index: 0, function: { name: 'a', arguments: text } }] });
const filling = (text, size) => text.repeat(Math.ceil(size / text.length));
const TOO_LARGE = /sent too large a reply/;

export const REPLIES = [
  ['an event over 16 MiB', TOO_LARGE, () => `data: ${'a'.repeat(16 * MIB)}`],
  ['an event of too many objects', TOO_LARGE, () => `data: {"choices": ${repeated('{}', 1e5)}}\n\n`],
  ['five million objects, not streamed', TOO_LARGE, () => `{"choices": ${repeated('{}', 5e6)}}`, true],
  ['calls over 1 MiB', TOO_LARGE, () => filling(call(`{"a":${'[{},'.repeat(50)}{}`), 3 * MIB)],
  [
    'calls that always seem whole',
    TOO_LARGE,
    () => call('{"a":"') + filling(call(`${'a'.repeat(99)}}`), 3 * MIB),
    true,
  ],
  ['32 MiB of white space', TOO_LARGE, () => ' '.repeat(33 * MIB), true],
  ['32 MiB of comments', TOO_LARGE, () => filling(': waiting\n\n', 33 * MIB), true],
  ['32 MiB of reasoning', TOO_LARGE, () => filling(delta({ reasoning_content: 'Hm. '.repeat(50) }), 33 * MIB), true],
].map(([name, message, make, large]) => ({ name, message, make, large }));

/** `tactus chat` asks a scripted model once. The time includes starting. */
export async function askOverflowing(program, folder, { make }) {
  const raw = Buffer.from(make());
  const model = await startModelServer({ reply: ({ json }) => (json ? { json: { action: 'none' } } : { raw }) });
  const scene = join(folder, 'alone.json');
  writeFileSync(scene, '{"characters": [{"name": "kai"}]}');
  const args = ['chat', scene, '--data', mkdtempSync(join(folder, 'data-'))];
  const { stderr, seconds } = await runCapped(program, args, { feed: 'echo Hello', env: model.env });
  await model.stop();
  return { answer: stderr, seconds };
}

async function send(server, content) {
  const client = await connect(server);
  if (typeof content === 'object' && !Buffer.isBuffer(content)) client.send(content);
  else client.socket.send(content);
  const answer = await client.next('error').then(
    ({ message }) => message,
    () => client.closed.then(String),
  );
  await client.close();
  return answer;
}

/** A number is a length that is only announced. */
async function post(server, path, body) {
  const headers = { 'Content-Length': typeof body === 'number' ? body : Buffer.byteLength(body) };
  const request = http.request({ host: '127.0.0.1', port: server.port, path, method: 'POST', headers, agent: false });
  request.on('error', () => {}).write(typeof body === 'number' ? '' : body);
  const [response] = await once(request, 'response');
  const text = Buffer.concat(await response.toArray());
  request.destroy();
  return `${response.statusCode} ${text}`;
}

const MODEL = '/models?name=a.glb&at=0,0,0';

export const MESSAGES = [
  ['a message of 64 KiB and a byte', /at most 64 KiB/, (server) => send(server, ' '.repeat(65537))],
  ['the same in binary', /at most 64 KiB/, (server) => send(server, Buffer.alloc(65537, 1))],
  ['a message of 200 MiB', /^4429$|at most 64 KiB/, (server) => send(server, Buffer.alloc(200 * MIB, 1)), true],
  ['a message of nothing but brackets', /must be JSON/, (server) => send(server, '['.repeat(65536))],
  ['a text of 2,001 bytes', /2,?000/, (server) => send(server, { type: 'text', text: 'a'.repeat(2001) })],
  ['a model of 64 MiB and a byte', /^413/, (server) => post(server, MODEL, 64 * MIB + 1)],
  ['an avatar of a terabyte', /^413/, (server) => post(server, '/avatars?name=a.vrm', 2 ** 40)],
  [
    'a model of too many triangles',
    /^422.*2000000 triangles/,
    (server) => post(server, MODEL, glb(gltf({ vertices: 3e9 }))),
  ],
  [
    'a scan of too many objects',
    /^422.*lists and objects/,
    (server) => post(server, '/scans?name=a', repeated('{}', 1e6)),
  ],
  [
    'a persona of too many objects',
    /^4.*lists and objects/,
    (server) => post(server, '/personas/import', repeated('{}', 1e6)),
  ],
  [
    'the same in 63 MiB',
    /^4.*lists and objects/,
    (server) => post(server, '/personas/import', repeated('{}', 21 * MIB)),
    true,
  ],
].map(([name, message, ask, large]) => ({ name, message, ask, large }));

/** `server` is from `startCapped`. */
export async function sendOverflowing(server, { ask }) {
  const before = server.seconds();
  const answer = await ask(server);
  return { answer, seconds: server.seconds() - before };
}
