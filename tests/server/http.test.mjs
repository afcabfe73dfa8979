import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { test } from 'node:test';
import { connect, request, socketStatus } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { startServer } from '../support/server.mjs';
import { serve } from './fixture.mjs';

const TYPES = {
  'index.html': 'text/html; charset=utf-8',
  'assets/main-a1b2.js': 'text/javascript; charset=utf-8',
  'assets/main-a1b2.css': 'text/css; charset=utf-8',
  'hand.glb': 'model/gltf-binary',
  'two words é.png': 'image/png',
  'icon.svg': 'image/svg+xml',
  'decoder.wasm': 'application/wasm',
  'list.json': 'application/json',
};

async function serveFiles(t) {
  const folder = await temporaryFolder(t);
  const web = join(folder, 'web');
  await mkdir(join(web, 'assets'), { recursive: true });
  for (const name of Object.keys(TYPES)) await writeFile(join(web, name), name);
  return { folder, web, server: await serve(t, { env: { TACTUS_WEB: web } }) };
}

test('files come with their types, and only hashed ones are cached', async (t) => {
  const { server } = await serveFiles(t);
  for (const [name, type] of Object.entries(TYPES)) {
    const { status, headers, text } = await request(server, encodeURI(`/${name}?v=1`));
    assert.deepEqual([status, headers['content-type'], text], [200, type, name]);
    assert.equal(headers['cache-control'].includes('immutable'), name.startsWith('assets/'));
  }
  const page = await request(server, '/');
  assert.equal(page.text, 'index.html');
  assert.match(page.headers['content-security-policy'], /default-src 'self';.*img-src 'self' blob: data:;/);
  assert.equal(page.headers['x-content-type-options'], 'nosniff');
});

test('a compressed copy is sent to a client that takes its coding, and the best that it takes', async (t) => {
  const { server, web, folder } = await serveFiles(t);
  const name = 'assets/main-a1b2.js';
  await writeFile(join(web, `${name}.br`), 'as br');
  await writeFile(join(web, `${name}.gz`), 'as gzip');
  const get = (path, accepted) => request(server, path, { headers: accepted ? { 'accept-encoding': accepted } : {} });
  for (const [accepted, coding] of [
    ['gzip, deflate, br, zstd', 'br'],
    ['gzip, deflate', 'gzip'],
    ['GZip', 'gzip'],
    ['br;q=0.5 , gzip ; Q=0.8', 'gzip'],
    ['br;q=0, *', 'gzip'],
    ['*', 'br'],
    ['gzip;q=0.5, identity', undefined],
    ['gzip;q=0, br;q=0.000', undefined],
    ['brotli, gz, ;;,q=1', undefined],
    ['gzip, '.repeat(100), undefined],
    [undefined, undefined],
  ]) {
    const { headers, text } = await get(`/${name}`, accepted);
    assert.deepEqual([headers['content-encoding'], text], [coding, coding ? `as ${coding}` : name], accepted);
    assert.deepEqual([headers.vary, headers['content-type']], ['Accept-Encoding', TYPES[name]]);
  }

  await writeFile(join(folder, 'private.br'), 'private');
  await symlink(join(folder, 'private.br'), join(web, 'list.json.br'));
  assert.equal((await get('/list.json', 'br, gzip')).text, 'list.json');
  assert.equal((await get(`/${name}.br`, 'br')).status, 404);
});

test('a large file and an empty one arrive whole, and HEAD gives only the size', async (t) => {
  const { server, web } = await serveFiles(t);
  for (const bytes of [randomBytes(5_000_001), Buffer.alloc(0)]) {
    await writeFile(join(web, 'hand.glb'), bytes);
    assert.ok((await request(server, '/hand.glb')).bytes.equals(bytes));
    const head = await request(server, '/hand.glb', { method: 'HEAD' });
    assert.deepEqual([head.status, head.headers['content-length']], [200, String(bytes.length)]);
  }
  assert.equal((await request(server, '/', { method: 'POST' })).status, 405);
});

test('nothing hidden, of an unknown type or outside the folder is served', async (t) => {
  const { server, folder, web } = await serveFiles(t);
  await mkdir(`${web}-old`);
  await mkdir(join(web, 'folder.json'));
  for (const name of ['private.json', 'web-old/a.json', 'web/.hidden.json', 'web/key.pem']) {
    await writeFile(join(folder, name), 'private');
  }
  await symlink(join(folder, 'private.json'), join(web, 'link.json'));
  await symlink(`${web}-old`, join(web, 'old'));

  const outside = ['/../private.json', '/%2e%2e/private.json', '/assets/..%2f..%2fprivate.json', '/..\\private.json'];
  const inside = ['/link.json', '/old/a.json', '/.hidden.json', '/key.pem', '/folder.json'];
  for (const path of [...outside, ...inside, `/${folder}/private.json`, '/missing.js']) {
    const { status } = await request(server, path);
    assert.ok([403, 404].includes(status), `${path} gave ${status}`);
  }

  // libwebsockets hangs up on a path that it can't decode or hold.
  for (const path of ['/key.pem%00.json', '/%zz', `/${'a'.repeat(5000)}.js`, `/${'a'.repeat(50_000)}.js`]) {
    const { status } = await request(server, path).catch(() => ({ status: 403 }));
    assert.ok([403, 404].includes(status), `${path.slice(0, 60)} gave ${status}`);
  }
  assert.equal((await request(server, '/healthz')).status, 200);
});

test('odd, broken and abandoned requests leave it serving', async (t) => {
  const { server, web } = await serveFiles(t);
  await writeFile(join(web, 'hand.glb'), Buffer.alloc(20_000_000));
  const head = (line, more = '') => `${line} HTTP/1.1\r\nHost: 127.0.0.1:${server.port}\r\n${more}\r\n`;
  const open = () => createConnection(server.port, '127.0.0.1').on('error', () => {});
  const closed = (socket) => new Promise((resolve) => socket.on('close', resolve));

  for (const [text, status] of [
    [head('GET /recording') + head('GET /recording'), 200],
    [head('GET /hand.glb') + head('GET /recording'), 200],
    [head('GET /recording', 'Content-Length: 5\r\n') + 'hello', 200],
    [head('POST /recording', 'Content-Length: 5\r\n') + 'hello', 405],
    [head('GET /', 'Connection: Upgrade\r\nUpgrade: h2c\r\n'), 400],
    ['GET /healthz HTTP/1.0\r\n\r\n', 403],
  ]) {
    let answer = '';
    const socket = open().on('data', (piece) => (answer ||= piece.toString('latin1', 0, 12)));
    socket.write(text);
    await closed(socket);
    assert.equal(answer, `HTTP/1.1 ${status}`, text);
  }
  for (const text of [head('GET /recording'), head('GET /hand.glb'), 'GET /heal', '\0\x01\r\n\r\n']) {
    const socket = open();
    socket.write(text, () => socket.destroy());
    await closed(socket);
  }
  assert.equal((await request(server, '/recording')).status, 200);
});

test('it answers only its own host names and origin', async (t) => {
  const server = await serve(t);
  const { port } = server;
  const status = async (headers) => (await request(server, '/healthz', { headers })).status;
  for (const host of [`127.0.0.1:${port}`, `LocalHost:${port}`, `[::1]:${port}`]) {
    assert.equal(await status({ host, origin: `http://${host}` }), 200);
    assert.equal(await socketStatus(server, { headers: { host }, origin: `http://${host}` }), 101);
  }
  for (const host of [`other.test:${port}`, `localhost.other.test:${port}`, 'localhost', `localhost:${port}0`]) {
    assert.equal(await status({ host }), 403, host);
    assert.equal(await socketStatus(server, { headers: { host }, origin: `http://${host}` }), 403, host);
  }
  const own = `127.0.0.1:${port}`;
  for (const origin of ['http://other.test', 'null', `https://${own}`, `http://${own}0`, 'x'.repeat(500)]) {
    assert.equal(await status({ origin }), 403, origin);
    assert.equal(await socketStatus(server, { origin }), 403, origin);
  }
  assert.equal(await socketStatus(server, { origin: undefined }), 403);
  assert.equal(await socketStatus(server, { path: '/elsewhere' }), 400);
});

test('another site may link to the page, but not to the recording', async (t) => {
  const { server } = await serveFiles(t);
  const from = (site, path) => request(server, path, { headers: { 'Sec-Fetch-Site': site } });
  assert.equal((await from('cross-site', '/')).status, 200);
  assert.equal((await from('cross-site', '/recording')).status, 403);
  assert.equal((await from('same-site', '/recording')).status, 403);
  assert.equal((await from('none', '/recording')).status, 200);
  const { status, headers } = await from('same-origin', '/recording');
  assert.deepEqual([status, headers['cross-origin-resource-policy']], [200, 'same-origin']);
});

test("a client that isn't built is named in the terminal and on the page", async (t) => {
  const server = await serve(t, { env: { TACTUS_WEB: await temporaryFolder(t) } });
  const page = await request(server, '/');
  assert.equal(page.status, 503);
  assert.match(page.text, /make build/);
  await server.stop();
  assert.match(server.output.stderr, /client isn't built.*make build/);
});

test('a busy port and a missing scene each get a clear message', async (t) => {
  const { port } = await serve(t);
  await assert.rejects(startServer({ port }), new RegExp(`with 1:.*port ${port} is in use`, 's'));
  await assert.rejects(startServer({ scene: 'missing.json' }), /with 1:.*missing\.json/s);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} stops the playground cleanly, and frees its port at once`, async (t) => {
    const server = await serve(t, { scene: undefined });
    const client = await connect(server);
    assert.ok(client.welcome.bodies.length > 5);
    await server.stop(signal);
    await client.closed;
    assert.equal((await request(await serve(t, { port: server.port }), '/healthz')).status, 200);
  });
}

test('more connections than it holds at once wait their turn, and none is reset', async (t) => {
  const server = await serve(t);
  const answers = await Promise.all(Array.from({ length: 800 }, () => request(server, '/recording')));
  assert.ok(answers.every(({ status }) => status === 200 || status === 503));
  assert.equal((await request(server, '/recording')).status, 200);
});
