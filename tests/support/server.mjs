// Runs `tactus serve` for a test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const program = process.env.TACTUS_BIN ?? fileURLToPath(new URL('../../build/tactus', import.meta.url));

const PROVIDER_VARIABLE = /^(OPENAI_|TACTUS_(MODEL$|CONTEXT$|TIMEOUT$|FAST_|SPEECH_|TRANSCRIPTION_))/;

/** This process's, without what names a model or its key: no test may call the developer's own. */
export function testEnvironment() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !PROVIDER_VARIABLE.test(name)));
}

/**
 * Starts the server on a free port, with temporary data and home folders, and resolves once it has printed its address.
 * `scene` is a path or a scene object; without one the server shows the playground. `env` adds to the environment.
 * `launcher` is the command that the server's arguments follow. `folder` is its home, and has `data` in it.
 * `stop()` may be called again, and rejects unless the server exits cleanly, so a sanitizer's report fails the test.
 */
export async function startServer({ scene, port = 0, args = [], env = {}, launcher = [program] } = {}) {
  const folder = await mkdtemp(join(tmpdir(), 'tactus-'));
  const command = ['serve', '--port', String(port)];
  if (!args.includes('--data')) command.push('--data', join(folder, 'data'));
  if (typeof scene === 'object') {
    await writeFile(join(folder, 'scene.json'), JSON.stringify(scene));
    command.push(join(folder, 'scene.json'));
  } else if (scene) {
    command.push(scene);
  }

  const child = spawn(launcher[0], [...launcher.slice(1), ...command, ...args], {
    env: { ...testEnvironment(), HOME: folder, XDG_DATA_HOME: folder, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const output = { stdout: '', stderr: '' };
  for (const name of Object.keys(output)) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  const kill = () => child.kill('SIGKILL');
  process.once('exit', kill);
  const ended = once(child, 'close').finally(() => {
    process.off('exit', kill);
    return rm(folder, { recursive: true, force: true });
  });
  const failure = (code, signal) => new Error(`tactus serve ended with ${signal ?? code}:\n${output.stderr}`);

  const url = await new Promise((resolve, reject) => {
    child.stdout.on('data', () => {
      const found = /(https?:\/\/\S+)\n/.exec(output.stdout);
      if (found) resolve(found[1]);
    });
    ended.then(([code, signal]) => reject(failure(code, signal)), reject);
  });

  async function stop(signal = 'SIGTERM') {
    child.kill(signal);
    const [code, endedBy] = await ended;
    if (code !== 0) throw failure(code, endedBy);
  }
  return { url, port: Number(new URL(url).port), folder, output, child, stop };
}
