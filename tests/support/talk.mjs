// Conversations with the character: a scripted model that tells their calls apart, and `tactus chat`.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { temporaryFolder } from './folder.mjs';
import { startModelServer } from './model-server.mjs';
import { program, testEnvironment } from './server.mjs';

let skins;

/** A new one, which shares its cache of skins with the others: making a skin is most of the program's start. */
export async function dataFolder(t) {
  if (!skins) {
    skins = mkdtempSync(join(tmpdir(), 'tactus-'));
    process.once('exit', () => rmSync(skins, { recursive: true, force: true }));
  }
  const data = await temporaryFolder(t);
  symlinkSync(skins, join(data, 'skins'));
  return data;
}

/** What the strictest chat templates demand. */
function assertWellFormed({ messages }) {
  const roles = messages.map(({ role, tool_calls }) => (tool_calls ? 'C' : role[0])).join('');
  assert.match(roles, /^su(Ct+)*(au(Ct+)*)*$/);
  const calls = messages.flatMap(({ tool_calls = [] }) => tool_calls);
  const results = messages.filter(({ role }) => role === 'tool');
  assert.deepEqual(
    results.map((result) => result.tool_call_id),
    calls.map((call) => call.id),
  );
  for (const call of calls) JSON.parse(call.function.arguments);
}

const isTurn = (request) => request.system.includes('<now>');

/**
 * `main`, `director` and `summary` are each a script, an array of them or a function, and can be changed later. A
 * turn's request also has `words`, which follow its senses, and `result`, of the last tool. `turns()` lists those
 * requests, and each is checked when the test ends.
 */
export async function startMindModel(t, options = {}) {
  const model = await startModelServer({
    main: 'Hello there.',
    director: { json: { action: 'none' } },
    summary: 'We talked.',
    ...options,
    reply(request) {
      const role = isTurn(request) ? 'main' : request.system.includes('Sum up') ? 'summary' : 'director';
      const last = request.body.messages.at(-1);
      Object.assign(request, { role, words: request.said.split('</now>').at(-1).trim() });
      if (last.role === 'tool') request.result = last.content;
      const script = model[role];
      if (Array.isArray(script)) return script.length > 1 ? script.shift() : script[0];
      return typeof script === 'function' ? script(request) : script;
    },
  });
  model.turns = () => model.chats.filter(isTurn);
  model.turn = (words) => model.waitFor((request) => isTurn(request) && request.said.endsWith(words));
  t.after(async () => {
    await model.stop();
    for (const { body } of model.turns()) assertWellFormed(body);
  });
  return model;
}

/** `end(status)` closes its input, and resolves to what it printed. `until(pattern)` waits for either stream. */
export function startChat(data, { env = {}, args = [], wrap = (command) => command } = {}) {
  const [command, ...rest] = wrap([program, 'chat', '--data', data, ...args]);
  const child = spawn(command, rest, { env: { ...testEnvironment(), ...env } });
  const output = { stdout: '', stderr: '' };
  let wake = () => {};
  for (const name of Object.keys(output)) {
    child[name].setEncoding('utf8').on('data', (text) => ((output[name] += text), wake()));
  }
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const timer = setTimeout(kill, 120_000);
  let ended = false;
  const closed = once(child, 'close').finally(() => {
    ended = true;
    clearTimeout(timer);
    process.off('exit', kill);
    wake();
  });
  child.stdin.on('error', () => {});
  return {
    child,
    output,
    closed,
    write: (text) => child.stdin.write(text),
    async until(pattern) {
      while (!pattern.test(output.stdout + output.stderr)) {
        assert.ok(!ended, `it ended without ${pattern}:\n${output.stdout}${output.stderr}`);
        await new Promise((resolve) => (wake = resolve));
      }
    },
    async end(status = 0) {
      child.stdin.end();
      const [code] = await closed;
      assert.doesNotMatch(output.stdout + output.stderr, /Sanitizer|runtime error/);
      assert.equal(code, status, output.stdout + output.stderr);
      return output;
    },
  };
}

/** Pipes the lines in, or the bytes. */
export function chat(data, input, { status, ...options } = {}) {
  const running = startChat(data, options);
  running.write(Array.isArray(input) ? input.map((line) => `${line}\n`).join('') : input);
  return running.end(status);
}

export const occurrences = (text, pattern) => text.match(new RegExp(pattern, 'gi'))?.length ?? 0;
