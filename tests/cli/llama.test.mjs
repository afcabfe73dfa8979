// `tactus chat` against llama.cpp's own server, with a model of random weights. It shows that the requests are accepted
// and the replies understood, and nothing of what a real model would say.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text as readAll } from 'node:stream/consumers';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chat } from '../support/talk.mjs';
import { CALL_OPENING, makeTinyModel, tokenOf } from '../support/tiny-model.mjs';
import { file, folder } from './program.mjs';

const CONTEXT = 5120;
const KEY = 'sk-llama-90c1e7b2';
const installed = fileURLToPath(new URL('../../.deps/llama/bin/llama-server', import.meta.url));

// Random weights never choose to call a tool, so for one request the relay tilts them until they do.
const TILT = { [CALL_OPENING]: 100, '<|endoftext|>': 80, '<0x22>': 60, '<0x7D>': 50, '<0x5D>': 40 };
const tilted = {
  presence_penalty: 30,
  repeat_last_n: 512,
  logit_bias: Object.entries(TILT).map(([text, bias]) => [tokenOf(text), bias]),
};

let llama, relay, origin;
let exchanges = [];

before(async () => {
  const options = `--host 127.0.0.1 --port 0 -c ${CONTEXT} -np 1 -t 1 --seed 1 --jinja --no-warmup --api-key ${KEY}`;
  const args = ['-m', file('tiny.gguf', makeTinyModel()), ...options.split(' ')];
  llama = spawn(existsSync(installed) ? installed : 'llama-server', args, { stdio: ['ignore', 'ignore', 'pipe'] });
  process.once('exit', () => llama.kill('SIGKILL'));
  origin = await new Promise((resolve, reject) => {
    let log = '';
    llama.stderr.setEncoding('utf8').on('data', (text) => {
      const found = /listening on (http\S+)\s/.exec((log += text));
      if (found) resolve(found[1]);
    });
    llama.on('error', reject).on('close', () => reject(new Error(`llama-server ended:\n${log}`)));
  });
  await once((relay = createServer(pass).listen(0, '127.0.0.1')), 'listening');
});

after(() => {
  llama.kill('SIGKILL');
  relay?.close();
});

/** Records each exchange, and passes its bytes on as they come. */
async function pass(request, response) {
  const sent = await readAll(request);
  const exchange = { path: request.url, body: sent ? JSON.parse(sent) : {}, reply: '' };
  exchanges.push(exchange);
  const tilts = exchange === turns()[0] && sent.includes('Use a tool.');
  const body = tilts ? JSON.stringify({ ...exchange.body, ...tilted }) : sent || undefined;
  const headers = { authorization: request.headers.authorization };
  const answer = await fetch(origin + request.url, { method: request.method, headers, body });
  response.writeHead((exchange.status = answer.status), { 'content-type': answer.headers.get('content-type') });
  for await (const bytes of answer.body) {
    exchange.reply += Buffer.from(bytes);
    response.write(bytes);
  }
  response.end();
}

async function talk(name, lines, { env, status } = {}) {
  exchanges = [];
  const address = { OPENAI_BASE_URL: `127.0.0.1:${relay.address().port}`, OPENAI_API_KEY: KEY };
  return chat(join(folder, name), lines, { env: { ...address, ...env }, status });
}

const chunks = ({ reply }) => [...reply.matchAll(/^data: (\{.*)$/gm)].map((found) => JSON.parse(found[1]));
const deltas = (exchange) => chunks(exchange).flatMap(({ choices }) => choices.map(({ delta }) => delta));
const textOf = (exchange) => deltas(exchange).reduce((text, { content }) => text + (content ?? ''), '');
const turns = () => exchanges.filter(({ body }) => body.messages && !body.response_format);
const refusals = () => exchanges.filter(({ status, reply }) => status !== 200 || /^data: \{"error"/m.test(reply));

test("a streamed reply, the director's JSON and a tool call with its result are all accepted", async () => {
  const { stdout } = await talk('plain', ['What a day it has been. Use a tool.']);
  assert.deepEqual(refusals(), []);
  const directed = exchanges.find(({ body }) => body.response_format?.json_schema);
  assert.equal(directed.body.model, 'tiny.gguf');
  assert.equal(typeof JSON.parse(textOf(directed)).action, 'string');

  const [asked, answered] = turns();
  const pieces = deltas(asked).flatMap((delta) => delta.tool_calls?.filter(({ index }) => index === 0) ?? []);
  const [call] = answered.body.messages.find((message) => message.tool_calls).tool_calls;
  const written = pieces.map((piece) => piece.function.arguments ?? '').join('');
  assert.ok(pieces.length > 1);
  assert.deepEqual(call.function, { name: pieces[0].function.name, arguments: written });
  assert.equal(answered.body.messages.find(({ role }) => role === 'tool').tool_call_id, pieces[0].id);
  assert.ok(stdout.includes(textOf(answered).trim().slice(0, 12)), stdout);
});

test('a prompt that overflows the context is shortened, and the next fits', async () => {
  await talk('long', [`I counted ${'1234567890'.repeat(390)}`, 'And you?'], { env: { TACTUS_CONTEXT: '100000' } });
  assert.ok(refusals().length > 0);
  for (const { reply } of refusals()) assert.match(reply, /exceed_context_size_error/);
  const last = turns().at(-1);
  assert.match(last.body.messages.at(-1).content, /And you\?$/);
  assert.ok(turns().filter(({ status }) => status !== 200).length <= 2);
  assert.ok(chunks(last).at(-1).usage.total_tokens <= CONTEXT);
});

test('a wrong key is named as the cause, and not shown', async () => {
  const { stderr } = await talk('locked', ['Hello?'], { env: { OPENAI_API_KEY: 'sk-wrong-5d3a' }, status: 1 });
  assert.match(stderr, /127\.0\.0\.1:\d+\/v1\/chat\/completions answered 401: Invalid API Key/);
  assert.doesNotMatch(stderr, /sk-wrong/);
});
