// What the server has acknowledged outlasts a full disk, and a backup and restore.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { readFolder } from './data-folder.mjs';
import { digest, start, tactus, Writers } from './writers.mjs';

test('a full disk is a clear error for every kind of write, which works again once there is space', async (t) => {
  const data = await temporaryFolder(t);
  const user = await start(data);
  t.after(() => user.server.stop());
  const writers = await new Writers().prepare(user);
  const limit = (bytes) => execFileSync('prlimit', ['--pid', String(user.server.child.pid), `--fsize=${bytes}:`]);
  const kinds = Object.keys(writers.kinds);
  for (const kind of kinds) await writers.write(user, kind);

  limit(statSync(join(data, 'tactus.db')).size);
  const grown = await user.post(`${writers.posts}/posts`, { text: 'long '.repeat(3000) });
  assert.deepEqual([grown.status, /the disk is full/.test(grown.json.error)], [507, true]);
  limit(0);
  for (const kind of kinds)
    await assert.rejects(writers.write(user, kind), kind === 'text' ? /disk is full/ : /gave 507.*disk is full/, kind);
  await writers.assertKept(user);
  await connect(user.server);

  limit('unlimited');
  for (const kind of kinds) await writers.write(user, kind);
  await writers.assertKept(user);
  assert.equal((await user.must('GET', '/search?q=long')).posts.length, 0);
});

test('backups', async (t) => {
  const folder = await temporaryFolder(t);
  const at = (name) => join(folder, name);
  const [data, file] = [at('data'), at('é backup')];
  const restore = (bytes, into, args = [], options) =>
    tactus(['restore', '-', '--data', at(into), ...args], { input: bytes, ...options });
  const files = {
    'mcp.json': '{"mcpServers": {}}',
    'videos/a': Buffer.alloc(200_000, digest(1)),
    'users/2/skins/é b': '',
  };
  const user = await start(data);
  t.after(() => user.server.stop());
  const writers = await new Writers().prepare(user);
  for (const [name, bytes] of Object.entries(files)) {
    mkdirSync(join(data, name, '..'), { recursive: true });
    writeFileSync(join(data, name), bytes);
  }
  const besideDatabase = (where) => ({ ...readFolder(where), 'tactus.db': null });

  await t.test('one taken under load restores whole', async (t) => {
    for (const kind of Object.keys(writers.kinds)) await writers.write(user, kind);
    let ended = false;
    const writing = writers.keepWriting(user, () => ended, 0);
    await writers.afterMore(10);
    const before = structuredClone(writers.acknowledged);
    await tactus(['backup', file, '--data', data]);
    ended = true;
    await writing;
    assert.equal(statSync(file).mode & 0o777, 0o600);

    await tactus(['restore', file, '--data', at('copy')]);
    assert.deepEqual(besideDatabase(at('copy')), besideDatabase(data));
    const copy = await start(at('copy'));
    t.after(() => copy.server.stop());
    await writers.assertKept(copy, before);
  });

  await t.test('a running server and a folder with data are refused, and what is replaced is kept', async () => {
    const bytes = readFileSync(file);
    assert.match((await restore(bytes, 'data', ['--replace'], { status: 1 })).stderr, /is running/);
    await user.server.stop();
    const old = readFolder(data);
    assert.match((await restore(bytes, 'data', [], { status: 1 })).stderr, /already has data/);
    assert.match((await restore(bytes.subarray(0, -1), 'data', ['--replace'], { status: 1 })).stderr, /truncated/);
    assert.match(
      (await tactus(['backup', join(data, 'tactus.db'), '--data', data], { status: 1 })).stderr,
      /isn't a backup/,
    );
    assert.deepEqual(readFolder(data), old);

    const [, aside] = /is now in (.*)/.exec((await restore(bytes, 'data', ['--replace'])).stderr);
    assert.deepEqual({ ...readFolder(aside), 'tactus.lock': old['tactus.lock'] }, old);
    assert.deepEqual(readdirSync(data), readdirSync(at('copy')));
  });

  await t.test(
    'a sealed one opens only with its passphrase, and a key that is kept apart goes back there',
    async () => {
      writeFileSync(at('right'), 'a long passphrase\n');
      writeFileSync(at('wrong'), 'another\n');
      const { stdout } = await tactus(['backup', '-', '--data', data, '--passphrase-file', at('right')]);
      assert.doesNotMatch(stdout.toString('latin1'), /tactus-key|SQLite|mcp\.json/);
      assert.match((await restore(stdout, 'new', [], { status: 1 })).stderr, /needs a passphrase/);
      assert.match(
        (await restore(stdout, 'new', ['--passphrase-file', at('wrong')], { status: 1 })).stderr,
        /passphrase doesn't open/,
      );
      assert.ok(!existsSync(at('new')));

      await restore(stdout, 'new', ['--passphrase-file', at('right')], { env: { TACTUS_KEY_FILE: at('key') } });
      assert.deepEqual(
        { ...readFolder(at('new')), 'tactus.key': readFileSync(at('key')), 'tactus.db': null },
        besideDatabase(data),
      );
      await assert.rejects(start(at('new')), /ended with 1:.*tactus\.key is missing/s);
      },
  );
});
