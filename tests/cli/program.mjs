// Runs the real program, on files in a folder that is removed afterwards.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { program } from '../support/server.mjs';

export { program };
export const folder = mkdtempSync(join(tmpdir(), 'tactus-é手 '));
process.once('exit', () => rmSync(folder, { recursive: true, force: true }));

export const toLines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');
export const fromLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Writes text as it is, an array as JSON Lines, and an object as JSON. Returns the path. */
export function file(name, content) {
  const path = join(folder, name);
  if (typeof content === 'string' || Buffer.isBuffer(content)) writeFileSync(path, content);
  else writeFileSync(path, Array.isArray(content) ? toLines(content) : JSON.stringify(content));
  return path;
}

/** A sanitizer's report also exits with 1, so it is looked for by name. */
export function tactus(args, { input, status = 0 } = {}) {
  const result = spawnSync(program, args, { input, encoding: 'utf8', maxBuffer: 1 << 28 });
  assert.doesNotMatch(result.stderr ?? '', /Sanitizer|runtime error/);
  assert.equal(result.status, status, result.stderr ?? String(result.error));
  return result;
}

export const frames = (args, options) => fromLines(tactus(['run', ...args, '--trace', '-'], options).stdout);

/** The path of a file of other people's data. If it is absent the test is skipped, or fails when CI is set. */
export function dataPath(t, relative) {
  const data = process.env.TACTUS_TEST_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));
  const path = join(data, relative);
  if (existsSync(path)) return path;
  assert.ok(!process.env.CI, `${path} is missing`);
  t.skip(`${path} is missing`);
  return null;
}

export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
