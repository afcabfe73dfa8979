// Runs the plain program with its address space capped at 1 GB, which no sanitizer can start under.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { startServer, testEnvironment } from './server.mjs';

const CAP = `ulimit -v ${Math.floor(1e9 / 1024)}`;
const PATIENCE = 60; // seconds of processor time, after which a program is ended

/** Resolves to its `status`, `stderr` and processor `seconds`. `feed` is a shell command whose output it reads. */
export async function runCapped(program, args, { feed = 'true', env = {} } = {}) {
  const timed = `${CAP} -t ${PATIENCE}; TIMEFORMAT='%U %S'; time "$@" >/dev/null`;
  const child = spawn('bash', ['-c', `{ ${feed}; } 2>/dev/null | { ${timed}; }`, 'bash', program, ...args], {
    env: { ...testEnvironment(), LC_ALL: 'C', ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let output = '';
  child.stderr.setEncoding('utf8').on('data', (text) => (output += text));
  const [status] = await once(child, 'close');
  const [, stderr, user, system] = /^([^]*?)(\d+\.\d+) ([\d.]+)\n$/.exec(output);
  return { status, stderr, seconds: Number(user) + Number(system) };
}

/** A server with an empty scene, whose `seconds()` are the processor time that it has used. */
export async function startCapped(program) {
  const server = await startServer({
    scene: { bodies: [] },
    launcher: ['bash', '-c', `${CAP}; exec "$@"`, 'bash', program],
  });
  const fields = () => readFileSync(`/proc/${server.child.pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return { ...server, seconds: () => (Number(fields()[11]) + Number(fields()[12])) / 100 };
}
