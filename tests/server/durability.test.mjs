// What the server has acknowledged outlasts a kill, a full disk, and a backup and restore.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { Person } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { den } from '../support/den.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { program, startServer } from '../support/server.mjs';
import { readFolder, scene, sendText } from './data-folder.mjs';

const KILLS = Number(process.env.TACTUS_KILLS ?? 50);

const digest = (seed) => createHash('sha256').update(String(seed)).digest();

async function tactus(args, { input, status = 0, env } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true });
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [code]] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')]);
  const stderr = Buffer.concat(err).toString();
  assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
  assert.equal(code, status, stderr);
  return { stdout: Buffer.concat(out), stderr };
}

async function start(data, env) {
  const server = await startServer({ scene, args: ['--data', data], env });
  return Object.assign(new Person(server), { client: await connect(server) });
}

async function allPages(user, path, key, from) {
  const items = [];
  for (let page = { more: true }; page.more; items.push(...page[key]))
    page = await user.must('GET', `${path}?limit=200${page[key] ? `&${from(page[key])}` : ''}`);
  return items.map((item) => item.text);
}

/** Writes of several kinds, which remembers each that is acknowledged. */
class Writers {
  acknowledged = { text: [], post: [], deletion: [], memory: [], setting: [], scan: [] };
  count = 0;
  onAcknowledged = () => {};
  #made = 0;

  async prepare(user) {
    this.posts = `/threads/${(await user.must('POST', '/threads', { title: 'Log', text: 'First' })).id}`;
    this.memories = `/personas/${(await user.must('POST', '/personas', { name: 'Wren' })).id}/memories`;
    return this;
  }

  /** Each resolves once it is acknowledged. `words` are unlike any others, and sort after them. */
  kinds = {
    text: async (user, words) => {
      const answer = await sendText(user.client, words);
      assert.equal(answer.type, 'text', answer.message);
    },
    post: (user, text) => user.must('POST', `${this.posts}/posts`, { text }),
    deletion: async (user, text) =>
      user.must('DELETE', `${this.posts}/posts/${(await this.kinds.post(user, text)).id}`),
    memory: (user, text) => user.must('POST', this.memories, { text }),
    setting: (user, name) => user.must('POST', '/person', { name }),
    scan: (user, name) => user.must('POST', `/scans?name=${name}`, den(0, [this.#made, 0, 0])),
  };

  async write(user, kind) {
    const words = `w${String(++this.#made).padStart(6, '0')}x${digest(this.#made).toString('hex', 0, 8)}`;
    await this.kinds[kind](user, words);
    this.acknowledged[kind].push(words);
    this.count++;
    this.onAcknowledged();
  }

  /** All kinds at once, until `hasEnded()`. Text and scans have limits of their own, and stop short of them. */
  keepWriting(user, hasEnded, scans) {
    const most = { text: 5, scan: scans };
    const loops = Object.keys(this.kinds).map(async (kind) => {
      try {
        for (let i = 0; i < (most[kind] ?? Infinity) && !hasEnded(); i++) await this.write(user, kind);
      } catch (error) {
        if (!hasEnded() || error instanceof assert.AssertionError) throw error;
      }
    });
    return Promise.all(loops);
  }

  afterMore(count) {
    const wanted = this.count + count;
    return new Promise((resolve) => (this.onAcknowledged = () => this.count >= wanted && resolve()));
  }

  async assertSettingKept(user, { setting } = this.acknowledged) {
    const { name } = await user.must('GET', '/person');
    assert.ok(name >= (setting.at(-1) ?? ''), `${name} is older than ${setting.at(-1)}`);
  }

  async assertKept(user, wanted = this.acknowledged) {
    const found = {
      text: await allPages(user, '/history', 'messages', (page) => `before=${page[0].id}`),
      post: await allPages(user, this.posts, 'posts', (page) => `after=${page.at(-1).id}`),
      memory: (await user.must('GET', `${this.memories}?limit=1000`)).items.map((item) => item.text),
      scan: (await user.must('GET', '/places')).places.map((place) => place.name),
    };
    for (const [kind, kept] of Object.entries(found)) {
      assert.ok(wanted[kind].length > 0, `no ${kind} was written`);
      assert.deepEqual(
        wanted[kind].filter((words) => !kept.includes(words)),
        [],
        `lost: ${kind}`,
      );
    }
    assert.deepEqual(
      wanted.deletion.filter((words) => found.post.includes(words)),
      [],
    );
    assert.equal((await user.must('GET', `/search?q=${wanted.post.at(-1)}`)).posts.length, 1);
    await this.assertSettingKept(user, wanted);
  }
}

test(`killed at ${KILLS} moments during writes, the server loses nothing that it had acknowledged`, async (t) => {
  const folder = await temporaryFolder(t);
  const data = join(folder, 'data');
  let user = await start(data);
  t.after(() => user.server.stop());
  const writers = await new Writers().prepare(user);
  await writers.write(user, 'scan');
  let midway = 0;
  for (let round = 0; round < KILLS; round++) {
    const [count, delay] = digest(`kill ${round}`);
    let killed = false;
    const writing = writers.keepWriting(user, () => killed, Number(round % Math.ceil(KILLS / 10) === 0));
    await Promise.race([writers.afterMore(1 + (count % 10)), writing]);
    await sleep(delay % 6);
    killed = true;
    await assert.rejects(user.server.stop('SIGKILL'), /SIGKILL/);
    await writing;
    midway += existsSync(join(data, 'tactus.db-journal'));
    user = await start(data);
    await writers.assertSettingKept(user);
  }
  await writers.assertKept(user);
  t.diagnostic(`${writers.count} acknowledged; ${midway} kills left a journal`);

  // A restore runs SQLite's integrity_check, on a copy of every page.
  const { stdout } = await tactus(['backup', '-', '--data', data]);
  await tactus(['restore', '-', '--data', join(folder, 'copy')], { input: stdout });
});

test('a full disk is a clear error for every kind of write, which works again once there is space', async (t) => {
  const data = await temporaryFolder(t);
  let user = await start(data);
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
  await assert.rejects(user.server.stop('SIGKILL'));
  user = await start(data);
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
      await (await start(at('new'), { TACTUS_KEY_FILE: at('key') })).server.stop();
    },
  );
});
