// Writes of several kinds to a server that is used alone, and the check that it has kept them.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { Person } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { den } from '../support/den.mjs';
import { program, startServer } from '../support/server.mjs';
import { scene, sendText } from './data-folder.mjs';

export const digest = (seed) => createHash('sha256').update(String(seed)).digest();

export async function tactus(args, { input, status = 0, env } = {}) {
  const child = spawn(program, args, { env: { ...process.env, ...env }, detached: true });
  child.stdin.on('error', () => {}).end(input);
  const [out, err, [code]] = await Promise.all([child.stdout.toArray(), child.stderr.toArray(), once(child, 'close')]);
  const stderr = Buffer.concat(err).toString();
  assert.doesNotMatch(stderr, /Sanitizer|runtime error/);
  assert.equal(code, status, stderr);
  return { stdout: Buffer.concat(out), stderr };
}

export async function start(data) {
  const server = await startServer({ scene, args: ['--data', data] });
  return Object.assign(new Person(server), { client: await connect(server) });
}

async function allPages(user, path, key, from) {
  const items = [];
  for (let page = { more: true }; page.more; items.push(...page[key]))
    page = await user.must('GET', `${path}?limit=200${page[key] ? `&${from(page[key])}` : ''}`);
  return items.map((item) => item.text);
}

/** Writes of several kinds, which remembers each that is acknowledged. */
export class Writers {
  acknowledged = { text: [], post: [], deletion: [], memory: [], setting: [], scan: [] };
  count = 0;
  onAcknowledged = () => {};
  #made = 0;
  #scans = 0;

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
    scan: (user, name) => user.must('POST', `/scans?name=${name}`, den(0, [++this.#scans, 0, 0])),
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
