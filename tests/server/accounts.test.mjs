// One server stands as if behind a proxy, so that each check can come from an address of its own.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { addGuest, addMember, makeOwner, PASSWORD, Person, signIn } from '../support/accounts.mjs';
import { connect, socketStatus } from '../support/client.mjs';
import { program, testEnvironment } from '../support/server.mjs';
import { serve } from './fixture.mjs';

const PUBLIC = 'https://tactus.test';
const SESSION_ENDED = 4401;

const statusOf = async (reply) => (await reply).status;
const roleOf = async (person) => (await person.get('/me')).json.role;
const statuses = async (count, ask) =>
  (await Promise.all(Array.from({ length: count }, (_, i) => statusOf(ask(i))))).sort();

function account(data, args, input = '') {
  return spawnSync(program, ['account', ...args, '--data', data], { input, encoding: 'utf8', env: testEnvironment() });
}

async function until(isSo) {
  while (!(await isSo())) await sleep(20);
}

/** Writes `text` and keeps the connection open. `answer` is all that comes before it closes. */
function sendRaw(server, text) {
  const socket = createConnection(server.port, '127.0.0.1').on('error', () => {});
  let heard = '';
  socket.on('data', (piece) => (heard += piece)).write(text);
  return { socket, answer: new Promise((resolve) => socket.on('close', () => resolve(heard))) };
}

const head = (server, line, ...more) =>
  [`${line} HTTP/1.1`, `Host: 127.0.0.1:${server.port}`, ...more, '', ''].join('\r\n');

test('a server that is used alone', { timeout: 120_000 }, async (t) => {
  const server = await serve(t);
  const data = join(server.folder, 'data');
  const local = new Person(server);

  await t.test('is its owner’s, with no account', async () => {
    const { accounts, role, id } = await local.must('GET', '/me');
    assert.deepEqual([accounts, role, id], [false, 'owner', 1]);
    assert.equal(await statusOf(local.post('/invitations', { kind: 'member' })), 409);
  });

  await t.test('takes nothing that came through a proxy for its owner’s, and says what to do', async () => {
    const signs = ['Forwarded', 'X-Forwarded-For', 'X-Forwarded-Host', 'X-Forwarded-Proto', 'X-Real-IP', 'Via'];
    for (const headers of signs.map((name) => ({ [name]: '127.0.0.1' }))) {
      for (const reply of [await local.get('/personas', headers), await local.post('/setup', {}, headers)]) {
        assert.equal(reply.status, 403, Object.keys(headers)[0]);
        assert.match(reply.text, /proxy.*--public-url/);
      }
      assert.equal(await socketStatus(server, { headers }), 403);
      assert.equal(await statusOf(local.get('/healthz', headers)), 200);
    }
    assert.match(await sendRaw(server, head(server, 'GET /me').replace('1.1\r', '1.0\r')).answer, /403.*proxy/s);
  });

  await t.test(
    'asks everybody to sign in once `tactus account` has made the owner, and keeps their things',
    async () => {
      await local.must('POST', '/personas', { name: 'Kept' });
      const client = await connect(server);
      assert.match(account(data, ['owner', 'olive'], 'short\n').stderr, /at least 8/);
      assert.equal(account(data, ['owner', 'Olive'], `${PASSWORD}\n`).status, 0);
      assert.equal(await client.closed, SESSION_ENDED);
      assert.equal(await statusOf(local.get('/personas')), 401);
      assert.equal((await local.get('/?room=den')).headers.location, '/join?next=%2F%3Froom%3Dden');

      const { headers } = await local.post('/login', { name: 'OLIVE', password: PASSWORD });
      assert.match(
        headers['set-cookie'][0],
        /^tactus-session-\d+=\w{32}; Path=\/; Max-Age=\d+; HttpOnly; SameSite=Lax$/,
      );
      assert.match((await local.get('/personas')).text, /Kept/);
      assert.equal(await statusOf(local.post('/setup', { name: 'other', password: PASSWORD })), 409);
    },
  );

  await t.test('believes no X-Forwarded-For without --public-url', async () => {
    const guess = (i) => new Person(server, { 'X-Forwarded-For': `192.0.2.${i}` }).post('/join/look', { token: 'x' });
    assert.ok((await statuses(80, guess)).includes(429));
  });

  await t.test('lets `tactus account` invite, list, and replace a forgotten password', async () => {
    assert.match(account(data, ['invite', '--room', 'main', '--uses', '3']).stdout, /^http:\S+\/join#invite=\w{32}\n$/);
    assert.equal((await local.must('GET', '/invitations')).invitations[0].uses, 3);
    assert.match(account(data, ['list']).stdout, /1 +olive +owner/);
    assert.equal(account(data, ['password', 'olive'], 'another password').status, 0);
    assert.equal(await statusOf(local.get('/me/sessions')), 401);
  });
});

test('a server behind a proxy', { timeout: 120_000 }, async (t) => {
  const server = await serve(t, { args: ['--public-url', 'HTTPS://Tactus.test:443/'] });
  const data = join(server.folder, 'data');
  let addresses = 0;
  const newcomer = (address = `198.51.100.${++addresses}`) =>
    new Person(server, { host: 'tactus.test', origin: PUBLIC, 'x-forwarded-for': `10.0.0.${++addresses}, ${address}` });
  const invite = async (from, terms) => (await from.must('POST', '/invitations', terms)).token;
  const owner = newcomer();
  let admin, ada;

  await t.test('has no owner until the link that it prints is used, once', async () => {
    assert.equal(await roleOf(new Person(server)), 'stranger');
    await assert.rejects(makeOwner(server), /401/);
    await until(() => server.output.stdout.includes('#setup='));
    const [, token] = / https:\/\/tactus\.test\/join#setup=(\w+)\n/.exec(server.output.stdout);
    const { json, headers } = await owner.post('/join', { token, name: 'olive', password: PASSWORD });
    assert.deepEqual([json.id, json.role, json.needs_owner], [1, 'owner', false]);
    assert.match(headers['set-cookie'][0], /^__Host-tactus-session=\w+; Path=\/; .*HttpOnly; SameSite=Lax; Secure$/);
    assert.equal(await statusOf(newcomer().post('/join', { token, name: 'late', password: PASSWORD })), 404);
    admin = await addMember(owner, 'adam', 'admin');
    ada = await addMember(admin, 'ada');
  });

  await t.test('takes no change from another site, even with the cookie', async () => {
    for (const headers of [
      { origin: 'https://other.test' },
      { origin: 'http://tactus.test' },
      { origin: `${PUBLIC}.other.test` },
      { host: 'tactus.test.other.test' },
      { 'sec-fetch-site': 'same-site' },
    ]) {
      assert.equal(await statusOf(owner.post('/me', { display_name: 'Forged' }, headers)), 403);
    }
    assert.equal((await owner.must('GET', '/me')).display_name, 'olive');
    assert.equal(await socketStatus(server, { ...owner.socket(), origin: PUBLIC }), 101);
    assert.equal(await socketStatus(server, { ...owner.socket(), origin: 'https://other.test' }), 403);
  });

  await t.test('an invitation admits as many as it says, however they race, and then says why not', async () => {
    const token = await invite(owner, { kind: 'guest', uses: 2 });
    const look = () => newcomer().post('/join/look', { token });
    assert.deepEqual([(await look()).json.title, (await look()).json.from], ['Main room', 'olive']);
    const name = '<b>Ada</b> 😀';
    assert.deepEqual(
      await statuses(6, () => newcomer().post('/join', { token, name })),
      [201, 201, 410, 410, 410, 410],
    );
    assert.match((await look()).json.error, /has been used/);
    const guests = (await admin.must('GET', '/admin/users')).users.filter(({ role }) => role === 'guest');
    assert.deepEqual(
      guests.map((guest) => `${guest.name} ${guest.display_name}`),
      [`b-ada-b ${name}`, `b-ada-b-2 ${name}`],
    );
  });

  await t.test('a refused form names its field and spends nothing, and a revoked link is dead', async () => {
    const { token, id } = await admin.must('POST', '/invitations', { kind: 'member' });
    for (const [field, value, status] of [
      ['name', 'two words', 400],
      ['name', 'x'.repeat(33), 400],
      ['name', 'local', 400],
      ['name', 'ADA', 409],
      ['display_name', 'one\ntwo', 400],
      ['password', 'sévën77', 400],
      ['password', 'x'.repeat(257), 400],
    ]) {
      const reply = await newcomer().post('/join', { token, name: 'ben', password: PASSWORD, [field]: value });
      assert.deepEqual([reply.status, reply.json.field], [status, field], value);
    }
    assert.equal(await statusOf(newcomer().post('/join/look', { token })), 200);
    await admin.must('DELETE', `/invitations/${id}`);
    assert.equal(await statusOf(newcomer().post('/join/look', { token })), 404);
  });

  await t.test('a member who opens a guest’s link is let in as themselves', async () => {
    const room = await admin.must('POST', '/rooms', { title: 'Den' });
    const token = await invite(admin, { kind: 'guest', room: room.id });
    assert.equal(await statusOf(ada.get(`/rooms/${room.id}`)), 404);
    const me = await ada.must('POST', '/join', { token });
    assert.deepEqual([me.name, me.room], ['ada', room.id]);
    assert.equal((await ada.must('GET', `/rooms/${room.id}`)).standing, 'visitor');
  });

  // These run out while the next checks run.
  const shortLink = await invite(owner, { kind: 'guest', seconds: 1 });
  const shortGuest = await addGuest(owner, 'brief', 'main', { stay: 2 });
  const shortVisit = connect(server, shortGuest.socket()).then((client) => client.closed, String);

  async function pair(person) {
    const { code } = await person.must('POST', '/me/pairing');
    const headset = newcomer();
    await headset.must('POST', '/pair', {
      code: `${code.slice(0, 4)} ${code.slice(4)}`.toUpperCase().replace('0', 'O'),
    });
    assert.equal(await statusOf(newcomer().post('/pair', { code })), 404);
    return headset;
  }

  await t.test('a code signs a headset in once, and ending that session closes its socket', async () => {
    const headset = await pair(ada);
    const client = await connect(server, { ...headset.socket(), origin: PUBLIC });
    const { code } = await headset.must('POST', '/me/pairing');
    const { sessions } = await ada.must('GET', '/me/sessions');
    assert.deepEqual(
      sessions.map(({ current }) => current),
      [true, false],
    );
    await ada.must('DELETE', `/me/sessions/${sessions[1].id}`);
    assert.equal(await client.closed, SESSION_ENDED);
    assert.equal(await statusOf(newcomer().post('/pair', { code })), 404);

    const other = await pair(ada);
    const copy = new Person(server, other.headers);
    await other.must('POST', '/logout');
    assert.deepEqual([await roleOf(copy), await roleOf(ada)], ['stranger', 'member']);
  });

  await t.test('a new password ends the other sessions, and a call whose body was still coming', async () => {
    const other = await pair(ada);
    const body = '{"display_name": "Stale"}';
    const slow = sendRaw(
      server,
      head(server, 'POST /me', `Cookie: ${other.headers.cookie}`, `Content-Length: ${body.length}`),
    );
    assert.equal(await statusOf(ada.post('/me/password', { current: 'wrong one', password: 'a new password' })), 403);
    await ada.must('POST', '/me/password', { current: PASSWORD, password: 'a new password' });
    slow.socket.write(body);
    assert.match(await slow.answer, /^HTTP\/1.1 401/);
    assert.deepEqual([await roleOf(other), await roleOf(ada)], ['stranger', 'member']);
  });

  await t.test('a reset link works once, signs the member out, and dies if they are promoted', async () => {
    const reset = async () => (await admin.must('POST', `/admin/users/${ada.id}/reset`)).token;
    const stale = await reset();
    await owner.must('POST', `/admin/users/${ada.id}`, { role: 'admin' });
    const hers = await invite(ada, { kind: 'member' });
    await owner.must('POST', `/admin/users/${ada.id}`, { role: 'member' });
    assert.equal(await statusOf(ada.get('/admin/users')), 403);
    for (const token of [stale, hers]) assert.equal(await statusOf(newcomer().post('/join/look', { token })), 404);

    const [token, before] = [await reset(), ada];
    await (ada = newcomer()).must('POST', '/join', { token, password: PASSWORD });
    assert.deepEqual([await roleOf(before), ada.name], ['stranger', 'ada']);
    assert.equal(await statusOf(newcomer().post('/join', { token, password: PASSWORD })), 404);
  });

  await t.test('suspending somebody turns them out at once, until they are let back', async () => {
    const client = await connect(server, { ...ada.socket(), origin: PUBLIC });
    await admin.must('POST', `/admin/users/${ada.id}`, { suspended: true });
    assert.equal(await client.closed, SESSION_ENDED);
    await assert.rejects(signIn(server, 'ada'), /403.*suspended/);
    await admin.must('POST', `/admin/users/${ada.id}`, { suspended: false });
    assert.equal(await roleOf(ada), 'stranger');
    const { token } = await newcomer().must('POST', '/login', { name: 'ada', password: PASSWORD, bearer: true });
    ada = new Person(server, { authorization: `Bearer ${token}` });
    assert.equal(await socketStatus(server, { ...ada.socket(), origin: undefined }), 101);
  });

  await t.test('guesses at a password are cut off, tell no names, and don’t shut its owner out', async () => {
    const guess = (name) =>
      newcomer('2001:db8::' + addresses.toString(16)).post('/login', { name, password: 'a guess' });
    const [known, unknown] = [await guess('olive'), await guess('nemo')];
    assert.deepEqual([known.status, known.text], [401, unknown.text]);
    assert.deepEqual(await statuses(11, () => guess('olive')), [...Array(9).fill(401), 429, 429]);
    assert.ok((await guess('olive')).headers['retry-after'] > 0);
    await owner.must('POST', '/login', { name: 'olive', password: PASSWORD });
  });

  await t.test('each kind of request has its rate, and one person’s flood costs no other', async () => {
    const guesser = newcomer();
    const guesses = await statuses(80, () => guesser.post('/join/look', { token: 'x' }));
    assert.deepEqual([guesses[39], guesses[79]], [404, 429]);
    assert.equal(await statusOf(newcomer().post('/join/look', { token: 'x' })), 404);

    const guest = await addGuest(owner, 'busy');
    assert.ok((await statuses(99, () => guest.post('/me/pairing'))).includes(429));
    assert.equal(await statusOf(guest.get('/me')), 200);
    assert.equal(await statusOf(ada.post('/me/pairing')), 201);

    const kinds = [
      [10, 200, () => guest.get('/me/export')],
      [20, 422, () => ada.post('/videos', 'no video')],
    ];
    for (const [allowed, status, ask] of kinds) {
      // In turn, since only two uploads may be in progress. On a slow machine one more may be earned meanwhile.
      for (let i = 0; i < allowed; i++) assert.equal(await statusOf(ask()), status);
      assert.ok([await statusOf(ask()), await statusOf(ask())].includes(429));
    }
  });

  await t.test('a full disk is named to everybody, and its path only in the log', async () => {
    const limit = (bytes) => execFileSync('prlimit', ['--pid', String(server.child.pid), `--fsize=${bytes}:`]);
    limit(0);
    const replies = [
      await newcomer().post('/login', { name: 'olive', password: PASSWORD }),
      await owner.post('/videos', 'no video'),
      await owner.get('/me/export'),
    ];
    limit('unlimited');
    for (const { status, text } of replies) {
      assert.equal(status, 507, text);
      assert.match(text, /^[^/]*the disk is full[^/]*$/);
    }
    assert.match(server.output.stderr, /\/tactus\.db: /);
  });

  await t.test('a body that is too large or of no stated size is refused, in words that arrive', async () => {
    const reply = await newcomer().post('/login', Buffer.alloc(8 << 20));
    assert.deepEqual([reply.status, reply.text], [413, 'A body may have at most 16 KiB.\n']);
    const chunked = sendRaw(server, head(server, 'POST /login', 'Transfer-Encoding: chunked') + '0\r\n\r\n');
    assert.match(await chunked.answer, /^HTTP\/1.1 411/);

    const polite = sendRaw(server, head(server, 'POST /logout', 'Content-Length: 2', 'Expect: 100-continue'));
    await once(polite.socket, 'data');
    polite.socket.write('{}');
    assert.match(await polite.answer, /^HTTP\/1.1 100 Continue\r\n\r\nHTTP\/1.1 200/);
  });

  await t.test('a link and a guest’s stay both run out, also for a guest who is in the room', async () => {
    assert.match(String(await shortVisit), /401/, 'closed with 4401, or on a slow machine refused with 401');
    assert.equal(await roleOf(shortGuest), 'stranger');
    assert.match((await newcomer().post('/join', { token: shortLink, name: 'late' })).json.error, /expired/);
  });

  await t.test('the file holds no token or password', async () => {
    const token = await invite(owner, { kind: 'member' });
    const file = await readFile(join(data, 'tactus.db'), 'latin1');
    for (const secret of [token, owner.cookie.value, PASSWORD]) assert.ok(!file.includes(secret), secret);
    assert.match(file, /\$argon2id\$v=19\$m=65536,t=2,p=1\$/);
  });

  const skip = !process.env.TACTUS_SWEEP && 'it takes half a minute: set TACTUS_SWEEP';

  await t.test('guesses from many addresses shut out only new ones', { skip }, async () => {
    await owner.must('POST', '/login', { name: 'olive', password: PASSWORD });
    assert.ok(
      (await statuses(40, () => newcomer().post('/login', { name: 'olive', password: 'a guess' }))).includes(429),
    );
    await owner.must('POST', '/login', { name: 'olive', password: PASSWORD });
  });

  await t.test('idle and slow connections are dropped, and others are served meanwhile', { skip }, async () => {
    const slow = sendRaw(server, head(server, 'POST /login', 'Content-Length: 1000'));
    const idle = Array.from({ length: 700 }, (_, i) => sendRaw(server, i % 2 ? '' : 'GET / HTTP/1.1\r\nX: '));
    const dribble = setInterval(() => [slow, ...idle.slice(0, 300)].forEach(({ socket }) => socket.write('a')), 500);
    await once(idle.at(-1).socket, 'connect');
    const began = performance.now();
    assert.equal(await roleOf(owner), 'owner');
    t.diagnostic(`answered in ${Math.round(performance.now() - began)} ms, behind 700 idle connections`);
    assert.match(await slow.answer, /^HTTP\/1.1 408/);
    await Promise.all(idle.map(({ answer }) => answer));
    clearInterval(dribble);
  });
});
