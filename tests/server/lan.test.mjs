// These reach the server through 127.0.0.1 alone.
import assert from 'node:assert/strict';
import { X509Certificate } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { PASSWORD, Person } from '../support/accounts.mjs';
import { connect, request, socketStatus } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { serve } from './fixture.mjs';

async function serveLan(t, data) {
  data ??= join(await temporaryFolder(t), 'new', 'données');
  const server = await serve(t, { args: ['--lan', '--data', data] });
  const ca = await readFile(join(data, 'lan-certificate.pem'), 'utf8');
  return { server, data, ca, token: new URL(server.url).searchParams.get('token') };
}

test('the token buys a cookie, which every route but /healthz needs', async (t) => {
  const { server, ca, token } = await serveLan(t);
  const welcome = await request(server, `/?token=${token}`, { ca });
  assert.deepEqual([welcome.status, welcome.headers.location], [303, '/']);
  const [cookie, ...attributes] = welcome.headers['set-cookie'][0].split('; ');
  assert.deepEqual(attributes.sort(), ['HttpOnly', 'Path=/', 'SameSite=Lax', 'Secure']);

  const headers = { cookie: `other=1; ${cookie}; last=2` };
  assert.equal((await request(server, '/recording', { ca, headers })).status, 200);
  assert.equal((await request(server, '/missing.js', { ca, headers })).status, 404);
  const client = await connect(server, { ca, headers });
  assert.ok((await client.frame()).bodies.cube);
  assert.equal(await socketStatus(server, { ca, headers, origin: 'https://other.test' }), 403);

  for (const wrong of ['', cookie.slice(0, -1), `${cookie.slice(0, -1)}u`, `${cookie}0`, `x${cookie}`]) {
    const options = { ca, headers: { cookie: wrong } };
    for (const path of ['/', '/index.html', '/recording', '/?token=', `/?token=${token.slice(0, -1)}u`]) {
      const refusal = await request(server, path, options);
      assert.deepEqual([refusal.status, refusal.headers['set-cookie']], [403, undefined], `${path} with "${wrong}"`);
    }
    assert.equal((await request(server, '/models/0', options)).status, 403);
    assert.equal((await request(server, '/models?name=a.glb&at=0,1,0', { ...options, method: 'POST' })).status, 403);
    assert.equal(await socketStatus(server, options), 403);
    assert.equal((await request(server, '/healthz', options)).status, 200);
  }

  const owner = new Person({ ...server, ca }, headers);
  const made = await owner.post('/setup', { name: 'olive', password: PASSWORD });
  assert.match(made.headers['set-cookie'][0], /^__Host-tactus-session-\d+=.*; Secure$/);
  assert.equal((await owner.get('/recording')).status, 200);
  assert.equal((await request(server, '/recording', { ca, headers })).status, 401, 'the token no longer admits');
});

test('it speaks nothing but TLS', async (t) => {
  const { server, ca } = await serveLan(t);
  await assert.rejects(request({ ...server, url: 'http:' }, '/healthz'));
  assert.equal((await request(server, '/healthz', { ca })).status, 200);
});

test('a restart keeps the certificate and changes the token, and the key is private', async (t) => {
  const first = await serveLan(t);
  await first.server.stop();
  const second = await serveLan(t, first.data);
  assert.equal(second.ca, first.ca);
  assert.match(second.token, /^[0-9a-z]{16}$/);
  assert.notEqual(second.token, first.token);
  assert.equal((await stat(join(first.data, 'lan-key.pem'))).mode & 0o777, 0o600);
});

test("the headset's address is printed with a QR code, and is in the certificate", async (t) => {
  const { server, ca, token } = await serveLan(t);
  await server.stop();
  const { stdout } = server.output;
  if (stdout.includes('on no network')) return t.skip('this computer has only loopback');

  const certificate = new X509Certificate(ca);
  const url = new URL(/In a headset.* (https:\S+)/.exec(stdout)[1]);
  assert.equal(url.searchParams.get('token'), token);
  assert.equal(certificate.checkIP(url.hostname), url.hostname);
  assert.ok(stdout.includes(certificate.fingerprint256));
  assert.match(stdout, /^ {4}█▀▀▀▀▀█ .* █▀▀▀▀▀█ {4}$/m);
});
