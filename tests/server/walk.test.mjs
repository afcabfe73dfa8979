// Asks every route, by every method, as everybody, and compares with walk-table.mjs. A null there isn't asked.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { addGuest, addMember, PASSWORD, Person, signIn } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { den } from '../support/den.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { program, startServer } from '../support/server.mjs';
import { cubeGlb } from './model.mjs';
import { exportedWren } from './personas.mjs';
import { COLUMNS, TABLE, VIDEO } from './walk-table.mjs';
import { named, scene } from './wardrobe.mjs';

const METHODS = ['GET', 'POST', 'DELETE'];
const UNUSED_METHODS = ['PUT', 'PATCH', 'OPTIONS'];

/** Who may be sent text that starts with each. */
const READERS = {
  PRIVATE: ['ada'],
  MEMBERS: ['ada', 'ben', 'admin', 'owner'],
  TITLE: ['ada', 'admin', 'owner'],
  MANAGED: ['admin', 'owner'],
  SECRET: [],
};
const MARK = /(PRIVATE|MEMBERS|TITLE|MANAGED|SECRET)_[a-z]+/g;
const planted = new Set();
const mark = (text) => (planted.add(text), text);

/** The server's own routes in its order, with one for each word of a choice. */
function listRoutes() {
  const expand = (path) => {
    const [choice, words] = /\((.*?)\)/.exec(path) ?? [];
    return choice ? words.split('|').flatMap((word) => expand(path.replace(choice, word))) : [path];
  };
  const toExpression = (path) =>
    new RegExp(
      `^${path.replace('{...}', '[^]*').replaceAll('.', '\\.').replaceAll('#', '\\d+').replaceAll('{}', '[^/]+')}$`,
    );
  const lines = execFileSync(program, ['serve', '--routes'], { encoding: 'utf8' }).trim().split('\n');
  return lines
    .map((line) => JSON.parse(line))
    .flatMap(({ method, path }) => expand(path).map((one) => ({ method, path: one, fits: toExpression(one) })));
}

async function gather(server) {
  while (!server.output.stdout.includes('#setup=')) await sleep(10);
  const owner = new Person(server);
  await owner.must('POST', '/join', {
    token: /#setup=(\w+)/.exec(server.output.stdout)[1],
    name: 'olive',
    password: PASSWORD,
  });
  const [admin, ada, ben] = await Promise.all([
    addMember(owner, 'adam', 'admin'),
    addMember(owner, 'ada'),
    addMember(owner, 'ben'),
  ]);
  return { stranger: new Person(server), owner, admin, ada, ben };
}

async function furnishPersona({ ada, ben }) {
  const wren = exportedWren();
  wren.persona.personality = mark('PRIVATE_personality');
  wren.animations[0].name = mark('PRIVATE_animation');
  for (const list of ['memories', 'facts', 'journal', 'conversation']) wren[list][0].text = mark(`PRIVATE_${list}`);
  const things = { persona: (await ada.must('POST', '/personas/import', wren)).id };
  for (const list of ['memories', 'facts', 'journal', 'habits', 'animations', 'conversation']) {
    things[list] = (await ada.must('GET', `/personas/${things.persona}/${list}`)).items[0].id;
  }
  await ada.must('POST', '/person', { name: mark('PRIVATE_name') });
  things.journalThread = (await ada.must('GET', '/threads?kind=journal')).threads[0].id;
  things.ownPersona = (await ben.must('POST', '/personas', { name: 'Own' })).id;
  return things;
}

async function furnishRooms(server, people) {
  const { ada } = people;
  const room = async (title) => (await ada.must('POST', '/rooms', { title })).id;
  const things = { den: await room(mark('TITLE_den')), porch: await room('Porch') };
  things.spareRoom = { admin: await room('Spare'), owner: await room('Spare'), ada: await room('Spare') };
  await ada.must('POST', `/rooms/${things.porch}/entry`, { name: 'ben' });
  people.guest = await addGuest(ada, 'gus', things.porch);
  things.invitation = (await ada.must('POST', '/invitations', { room: things.den, note: mark('PRIVATE_note') })).id;

  for (const id of [things.porch, things.den]) {
    const client = await connect(server, ada.socket(id));
    things.skin = (await client.frame()).characters.kai.skin;
    client.send({ type: 'text', text: mark(id === things.den ? 'PRIVATE_text' : 'PRIVATE_earlier') });
    things.message = (await client.next('text')).id;
    if (id === things.den) {
      client.send({ type: 'save', name: mark('PRIVATE_scene') });
      while (!things.scene) things.scene = /saved:(\d+)/.exec((await ada.get('/places')).text)?.[1];
    }
    await client.close();
  }
  for (const [key, query, title, audience] of [
    ['thread', `?room=${things.den}`, mark('PRIVATE_thread'), 'room'],
    ['openThread', '', mark('MEMBERS_thread'), 'members'],
  ]) {
    const { id } = await ada.must('POST', `/threads${query}`, { title, text: title, audience });
    things[key] = id;
    things[key === 'thread' ? 'post' : 'openPost'] = (
      await ada.must('POST', `/threads/${id}/posts`, { text: title })
    ).id;
  }
  return things;
}

/** Everything that the table names. One that each person uses up is an object, by person. */
async function furnish(server, people, endpoint) {
  const { ada, admin, ben, owner } = people;
  const things = {
    ben: ben.id,
    admin: admin.id,
    endpoint,
    ...(await furnishPersona(people)),
    ...(await furnishRooms(server, people)),
  };
  things.scan = (await ada.must('POST', `/scans?name=${mark('PRIVATE_scan')}.json`, den())).id.replace('scan:', '');
  things.avatar = (await ada.must('POST', '/avatars?name=a.vrm', named({ name: mark('PRIVATE_avatar') }))).asset;
  things.video = (await ada.must('POST', `/videos?name=${mark('PRIVATE_video')}.webm`, VIDEO)).id;
  await new Person(server, { 'user-agent': mark('PRIVATE_device') }).must('POST', '/pair', {
    code: (await ada.must('POST', '/me/pairing')).code,
  });
  things.session = (await ada.must('GET', '/me/sessions')).sessions[1].id;

  const character = async () => (await admin.must('POST', '/admin/characters', { name: 'Listed' })).id;
  things.character = await character();
  things.spareCharacter = { admin: await character(), owner: await character() };
  things.spareGuest = { admin: (await addGuest(owner, 'spare')).id, owner: (await addGuest(owner, 'spare')).id };
  await admin.must('POST', '/admin/instructions', { text: mark('MANAGED_instructions') });
  await admin.must('POST', '/providers/transcription', {
    url: `${endpoint}/${mark('MANAGED_url')}`,
    key: 'SECRET_key',
  });
  return things;
}

/** What is only in memory, and so goes with a restart. */
async function addModels({ ada }, things) {
  const add = async (room, size) =>
    (await ada.must('POST', `/models?name=box.glb&at=0,1,0&room=${room}`, cubeGlb({ size }))).asset;
  Object.assign(things, { denModel: await add(things.den, 0.2), porchModel: await add(things.porch, 0.3) });
}

/** A request for each status in the table. */
function listRequests(things) {
  return TABLE.flatMap(([line, statuses, body]) =>
    COLUMNS.map((who, i) => {
      const thing = (name) =>
        typeof things[name] === 'object' ? (things[name][who] ?? things[name].admin) : things[name];
      const [method, path] = line.replace(/:(\w+)/g, (_, name) => thing(name) ?? assert.fail(name)).split(' ');
      const fill = (_, value) => (typeof value === 'string' && value[0] === ':' ? thing(value.slice(1)) : value);
      return {
        line,
        who,
        method,
        path,
        status: statuses[i],
        body: Buffer.isBuffer(body) ? body : JSON.stringify(body, fill),
      };
    }).filter(({ status }) => status !== null),
  );
}

/** The last of each row's. */
const oncePerRow = (requests) => [...new Map(requests.map((asked) => [asked.line, asked])).values()];

async function hashFiles(folder) {
  const hashes = {};
  for (const name of await readdir(folder, { recursive: true })) {
    const path = join(folder, name);
    if ((await stat(path)).isFile())
      hashes[name] = createHash('sha256')
        .update(await readFile(path))
        .digest('hex');
  }
  return hashes;
}

test('every route answers each kind of person as the table says', { timeout: 300_000 }, async (t) => {
  const folder = await temporaryFolder(t);
  const [data, web] = [join(folder, 'data'), join(folder, 'web')];
  await mkdir(web);
  for (const page of ['index', 'home', 'join', 'admin']) await writeFile(join(web, `${page}.html`), page);
  const endpoint = createServer((_, response) => response.end('{"data": []}')).listen(0, '127.0.0.1');
  t.after(() => endpoint.close());
  await once(endpoint, 'listening');

  const args = ['--data', data, '--public-url', 'https://tactus.test'];
  const start = (shown) => startServer({ scene: shown, args, env: { TACTUS_WEB: web } });
  let server = await start(scene);
  t.after(() => server.stop());
  const people = await gather(server);
  const things = await furnish(server, people, `http://127.0.0.1:${endpoint.address().port}`);
  COLUMNS.forEach((who, i) => (people[who].headers['x-forwarded-for'] = `192.0.2.${i}`));
  await addModels(people, things);
  const requests = listRequests(things);

  const seen = new Set();
  let count = 0;
  async function ask({ who, method, path, body, headers }) {
    count++;
    const reply = await people[who].ask(method, path, body, headers);
    return reply.status === 429 ? sleep(1000 * reply.headers['retry-after']).then(() => ask(...arguments)) : reply;
  }
  async function walk(chosen) {
    const faults = [];
    for (const asked of chosen) {
      const { status, text } = await ask(asked);
      const what = `${asked.who}: ${asked.method} ${asked.line.split(' ')[1]}`;
      if (status !== asked.status) faults.push(`${what} gave ${status}, not ${asked.status}: ${text.slice(0, 100)}`);
      if (asked.who === 'ada' && asked.path.startsWith('/search?q=PRIVATE')) assert.match(text, /PRIVATE_/);
      for (const [found, kind] of text.matchAll(MARK)) {
        if (READERS[kind].includes(asked.who)) seen.add(found);
        else faults.push(`${what} gave away ${found}`);
      }
    }
    assert.deepEqual(faults, []);
  }

  const routes = listRoutes();
  const routeOf = ({ method, path }) =>
    routes.find((route) => route.method === method && route.fits.test(path.split('?')[0]));

  await t.test('the table has every route that the server has', () => {
    const walked = new Set(requests.map(routeOf));
    assert.deepEqual(
      routes.filter((route) => !walked.has(route)).map(({ method, path }) => `${method} ${path}`),
      [],
    );
  });

  const reads = requests.filter(({ method, status }) => method === 'GET' && status < 400);
  await t.test('each reads what is theirs, and nothing that is another’s', async () => {
    await walk(reads);
    assert.deepEqual(
      [...planted].filter((text) => !seen.has(text)),
      [],
    );
  });

  await t.test('what is refused, comes from another site or has the wrong method changes nothing', async () => {
    const steady = reads.filter(
      ({ who, path }) => ['ada', 'admin'].includes(who) && !/export|metrics|recording/.test(path),
    );
    async function survey() {
      const state = {};
      for (const asked of steady) state[`${asked.who}: ${asked.path}`] = (await ask(asked)).text;
      return { ...state, ...(await hashFiles(data)) };
    }
    const before = await survey();
    const refusals = requests.filter(({ status }) => status >= 400);
    await walk(refusals);
    await walk(
      oncePerRow(refusals.filter(({ method }) => method === 'GET')).map((asked) => ({ ...asked, method: 'HEAD' })),
    );

    const changes = requests.filter(({ method, status }) => method !== 'GET' && status < 400);
    const forged = [{ origin: 'https://other.test' }, { 'sec-fetch-site': 'cross-site' }, { host: 'other.test' }];
    await walk(oncePerRow(changes).map((asked, i) => ({ ...asked, headers: forged[i % forged.length], status: 403 })));

    const paths = new Set(requests.filter(({ who }) => who === 'ada').map(({ path }) => path.split('?')[0]));
    const isFile = (asked) => routeOf(asked)?.path === '/{...}';
    const others = [...paths]
      .filter(
        (path) => !isFile({ method: 'GET', path }) || ['POST', 'DELETE'].some((method) => routeOf({ method, path })),
      )
      .flatMap((path, i) =>
        [...METHODS, UNUSED_METHODS[i % UNUSED_METHODS.length]].map((method) => ({
          line: `${method} ${path}`,
          who: 'ada',
          method,
          path,
          status: 405,
        })),
      );
    await walk(others.filter((asked) => !routeOf(asked) || isFile(asked)));
    assert.deepEqual(await survey(), before);
  });

  await t.test('what is allowed works, and what others change leaves ada’s things for her to change', async () => {
    // Sessions outlast a restart, and allowances are whole again. Nothing from here on needs a character.
    await server.stop();
    server = await start({ version: 1 });
    for (const person of Object.values(people)) person.server = server;
    const changes = requests.filter(({ method, status }) => method !== 'GET' && status < 400);
    const isLast = ({ line }) => line === 'DELETE /me' || line === 'POST /logout';
    await walk(changes.filter((asked) => asked.who !== 'ada' && !isLast(asked)));
    await walk(changes.filter((asked) => asked.who === 'ada' && !isLast(asked)));
    await walk(changes.filter(isLast));
    await assert.rejects(signIn(server, 'ada'), /401/);
  });
  t.diagnostic(`${routes.length} routes, ${TABLE.length} rows, ${count} requests`);
});
