// A scripted OpenAI-compatible server on loopback.
//
//   const model = await startModelServer({ reply: ({ json }) => (json ? { json: { action: 'none' } } : 'Hi.') });
//   t.after(() => model.stop());
//   await startServer({ env: model.env });
//   const { prompt } = await model.waitFor((request) => request.said === 'Hello');
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const BYTES_PER_TOKEN = 4;
const SOURCES = {
  '/v1/chat/completions': 'reply',
  '/v1/audio/speech': 'speech',
  '/v1/audio/transcriptions': 'transcription',
};

/**
 * Options, which can be changed later on the object that it returns:
 * - `reply(request)` gives, or resolves to, a chat completion's script. An array of scripts is used in order, and its
 *   last again.
 * - `speech(request)` gives a WAV Buffer, and `transcription(request)` a string. Either may refuse or stall.
 * - `other(request)` may give the JSON for any other path.
 * - `models` are listed by /models, as ids or objects; null answers 404.
 * - `key` must be the bearer token, if it is set. A wrong one is quoted back, as real servers do.
 * - `context` refuses a longer prompt as llama.cpp does, counting a token for every four bytes.
 *
 * A request has `path`, `method`, `headers`, `body` and `time`, and `closed` once the client has hung up. A chat's
 * also has `system` (the system messages), `said` (the last user message), `prompt` (every message), `tokens`, and
 * `json` (whether JSON was asked for). A transcription's body has the form's fields, with `file` a Buffer.
 *
 * A script is a string, or an object with:
 * - `text`: a string, sent word by word, or an array of pieces, in which a promise holds the stream until it resolves
 * - `json`: a value to send as the text; `reasoning`: text to send as reasoning_content
 * - `tools`: `[{name, arguments, id}]`, sent in pieces; `finish`: the finish_reason
 * - `status`, with `message`, `retryAfter`, `headers` or a whole `body`: a refusal
 * - `end`, after the text: 'stall', 'die' (the connection is cut), 'close' (it ends with no finish) or 'error'
 * - `stall`: never answer at all; `whole`: one JSON reply, even if a stream was asked for
 * - `raw`: bytes, or an array of them, to send in place of all that, with `type` as their Content-Type
 * - `split`: the bytes in each write; `delay`: milliseconds between writes
 */
export async function startModelServer(options = {}) {
  const arrivals = new EventEmitter().setMaxListeners(0);
  const model = {
    reply: 'Hello there.',
    speech: () => tone(0.3),
    transcription: () => '',
    models: ['scripted'],
    ...options,
    /** Every request, and only the chat completions. */
    requests: [],
    chats: [],
    /** The first chat, past or to come, that passes the test. `list` may be `model.requests`. */
    async waitFor(test = () => true, { list = model.chats, seconds = 30 } = {}) {
      const signal = AbortSignal.timeout(seconds * 1000);
      while (!list.some(test)) {
        await once(arrivals, 'change', { signal }).catch(() => {
          throw new Error(`none of the model's ${list.length} requests passed ${test}`);
        });
      }
      return list.find(test);
    },
    async stop() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };

  const server = createServer(async (incoming, response) => {
    const request = await readRequest(incoming).catch(() => null);
    if (!request) return;
    model.requests.push(request);
    if (request.prompt !== undefined) model.chats.push(request);
    response.on('close', () => {
      request.closed = !response.writableFinished;
      arrivals.emit('change');
    });
    arrivals.emit('change');
    await answer(model, request, response);
  });
  await once(server.listen(options.port ?? 0, '127.0.0.1'), 'listening');
  model.port = server.address().port;
  model.url = `http://127.0.0.1:${model.port}/v1`;
  model.env = { OPENAI_BASE_URL: model.url, OPENAI_API_KEY: model.key ?? '', TACTUS_MODEL: 'scripted' };
  return model;
}

/** A WAV file of a 220 Hz tone. */
export function tone(seconds, rate = 24000) {
  const count = Math.round(seconds * rate);
  const wav = Buffer.alloc(44 + 2 * count);
  wav.write('RIFF----WAVEfmt --------------------data');
  const words = { 4: 36 + 2 * count, 16: 16, 20: 0x10001, 24: rate, 28: 2 * rate, 32: 0x100002, 40: 2 * count };
  for (const [at, value] of Object.entries(words)) wav.writeUInt32LE(value, Number(at));
  for (let i = 0; i < count; i++) wav.writeInt16LE(8000 * Math.sin((2 * Math.PI * 220 * i) / rate), 44 + 2 * i);
  return wav;
}

async function readRequest(incoming) {
  const chunks = [];
  for await (const chunk of incoming) chunks.push(chunk);
  const bytes = Buffer.concat(chunks);
  const { method, headers, url } = incoming;
  const request = { method, headers, url, path: url.split('?')[0], time: performance.now(), body: {} };
  const type = headers['content-type'] ?? '';
  if (type.startsWith('multipart/')) {
    for (const [name, value] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
      request.body[name] = typeof value === 'string' ? value : Buffer.from(await value.arrayBuffer());
    }
  } else if (bytes.length > 0) {
    request.body = JSON.parse(bytes);
  }
  return request.path === '/v1/chat/completions' ? { ...request, ...describeChat(request.body) } : request;
}

function describeChat({ messages, tools, response_format: format }) {
  const contents = (role) => messages.filter((each) => !role || each.role === role).map((each) => each.content ?? '');
  const prompt = contents().join('\n');
  const tokens = countTokens(prompt + (tools ? JSON.stringify(tools) : ''));
  return { prompt, tokens, system: contents('system').join('\n'), said: contents('user').at(-1), json: !!format };
}

function countTokens(text) {
  return Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);
}

async function answer(model, request, response) {
  const given = request.headers.authorization?.replace('Bearer ', '');
  if (model.key && given !== model.key) return refuse(response, { status: 401, message: `Incorrect key: ${given}` });
  if (request.path === '/v1/models' && model.models) {
    const data = model.models.map((each) => (typeof each === 'string' ? { id: each, object: 'model' } : each));
    return sendJson(response, 200, { object: 'list', data });
  }
  const source = SOURCES[request.path];
  if (!source) {
    const body = await model.other?.(request);
    return body ? sendJson(response, 200, body) : refuse(response, { status: 404, message: 'Not found' });
  }
  if (request.tokens > model.context) return refuse(response, overflow(request.tokens, model.context));

  const script = await chooseScript(model[source], request);
  if (script.stall) return;
  if (script.status) return refuse(response, script);
  if (script.raw) return sendPieces(response, [script.raw].flat(), script);
  if (source === 'speech') return response.writeHead(200, { 'content-type': 'audio/wav' }).end(script);
  if (source === 'transcription') return sendJson(response, 200, script);
  if (request.body.stream && !script.whole) return sendPieces(response, streamOf(script, request), script);
  return sendJson(response, 200, await wholeOf(script, request));
}

async function chooseScript(source, request) {
  let script = typeof source === 'function' ? source(request) : source;
  if (Array.isArray(source)) script = source.length > 1 ? source.shift() : source[0];
  script = (await script) ?? '';
  if (typeof script === 'string') return { text: script };
  return script.json === undefined ? script : { ...script, text: JSON.stringify(script.json) };
}

function overflow(tokens, context) {
  const message = 'the request exceeds the available context size';
  const error = { code: 400, message, type: 'exceed_context_size_error', n_prompt_tokens: tokens, n_ctx: context };
  return { status: 400, body: { error } };
}

function refuse(response, { status, message = 'Scripted failure', retryAfter, headers, body }) {
  if (retryAfter !== undefined) response.setHeader('retry-after', retryAfter);
  sendJson(response, status, body ?? { error: { message, code: status } }, headers);
}

function sendJson(response, status, body, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers });
  response.end(typeof body === 'string' ? body : JSON.stringify(body));
}

function piecesOf({ text = [] }) {
  return typeof text === 'string' ? (text.match(/\s*\S+|\s+/g) ?? []) : text;
}

function callsOf({ tools = [] }) {
  return tools.map(({ name, id, arguments: given = {} }, index) => ({
    id: id ?? `call_${index}`,
    type: 'function',
    function: { name, arguments: typeof given === 'string' ? given : JSON.stringify(given) },
  }));
}

function endingOf(script, request) {
  const text = piecesOf(script).filter((piece) => typeof piece === 'string');
  const usage = { prompt_tokens: request.tokens, completion_tokens: countTokens(text.join('')) };
  return { usage, finish: script.finish ?? (script.tools ? 'tool_calls' : 'stop') };
}

async function wholeOf(script, request) {
  const { usage, finish } = endingOf(script, request);
  const content = (await Promise.all(piecesOf(script))).join('');
  const message = { role: 'assistant', content, reasoning_content: script.reasoning };
  if (script.tools) message.tool_calls = callsOf(script);
  return { object: 'chat.completion', choices: [{ index: 0, message, finish_reason: finish }], usage };
}

function* streamOf(script, request) {
  const event = (value) => `data: ${JSON.stringify(value)}\n\n`;
  const chunk = (delta, finish = null) =>
    event({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason: finish }] });

  yield chunk({ role: 'assistant', content: null });
  if (script.reasoning) yield chunk({ reasoning_content: script.reasoning });
  for (const piece of piecesOf(script)) yield typeof piece === 'string' ? chunk({ content: piece }) : piece;
  for (const [index, call] of callsOf(script).entries()) {
    yield chunk({ tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] });
    for (const piece of call.function.arguments.match(/.{1,5}/gsu) ?? []) {
      yield chunk({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
  }
  if (script.end === 'error') yield event({ error: { message: script.message ?? 'Scripted failure', code: 500 } });
  if (script.end) return;
  const { usage, finish } = endingOf(script, request);
  yield chunk({}, finish);
  if (request.body.stream_options?.include_usage) yield event({ choices: [], usage });
  yield 'data: [DONE]\n\n';
}

async function sendPieces(response, pieces, { type = 'text/event-stream', split = Infinity, delay = 0, end }) {
  response.writeHead(200, { 'content-type': type }).flushHeaders();
  const gone = new Promise((resolve) => response.once('close', resolve));
  for (const piece of pieces) {
    if (piece instanceof Promise) {
      await piece;
      continue;
    }
    const bytes = Buffer.from(piece);
    for (let at = 0; at < bytes.length && !response.destroyed; at += split) {
      const written = new Promise((resolve) => response.write(bytes.subarray(at, at + split), resolve));
      await Promise.race([written, gone]);
      if (delay > 0) await sleep(delay);
    }
  }
  if (end === 'die') response.destroy();
  else if (end !== 'stall') response.end();
}
