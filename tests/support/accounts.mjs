// People with accounts, for a test of the server.
//
//   const { server, owner, admin, ada, ben, guest, stranger } = await startWithAccounts({ scene });
//   const { status, json } = await ada.post('/rooms', { title: 'Den' });
//   const client = await connect(server, ada.socket(json.id));
//   await context.addCookies([ada.cookie]);
//
// Each password costs the server a tenth of a second, so ask only for those whom the test needs.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { startServer } from './server.mjs';

export const PASSWORD = 'correct horse battery';

/** A browser's cookie, and whose it is. A new one is a stranger. After a restart, set `server` to the new one. */
export class Person {
  /** `headers` go with every request, and a cookie that the server sets is kept in them. */
  constructor(server, headers = {}) {
    this.server = server;
    this.headers = { ...headers };
  }

  /** A `body` that is a string or bytes is sent as it is, and any other as JSON. `json` is null unless JSON came. */
  async ask(method, path, body, headers = {}) {
    const bytes =
      body === undefined || typeof body === 'string' || ArrayBuffer.isView(body) ? body : JSON.stringify(body);
    const length = bytes === undefined ? {} : { 'content-length': Buffer.byteLength(bytes) };
    const { request } = this.server.url.startsWith('https:') ? https : http;
    const { port, ca } = this.server;
    const sent = request({
      host: '127.0.0.1',
      port,
      ca,
      method,
      path,
      headers: { ...this.headers, ...length, ...headers },
    });
    const [response] = await once(sent.end(bytes), 'response');
    sent.on('error', () => {});
    const reply = {
      status: response.statusCode,
      headers: response.headers,
      bytes: Buffer.concat(await response.toArray()),
    };
    reply.text = reply.bytes.toString();
    reply.json = reply.text && reply.headers['content-type'] === 'application/json' ? JSON.parse(reply.text) : null;
    if (reply.headers['set-cookie']) {
      this.headers.cookie = reply.headers['set-cookie'][0].split(';')[0];
      if (reply.json?.id) Object.assign(this, { id: reply.json.id, name: reply.json.name });
    }
    return reply;
  }

  get = (path, headers) => this.ask('GET', path, undefined, headers);
  post = (path, body, headers) => this.ask('POST', path, body, headers);
  delete = (path, body, headers) => this.ask('DELETE', path, body, headers);

  /** The JSON of a request that must succeed. */
  async must(method, path, body) {
    const { status, text, json } = await this.ask(method, path, body);
    assert.ok(status >= 200 && status < 300, `${method} ${path} gave ${status}: ${text}`);
    return json;
  }

  /** The options of `connect`, `openSocket` and `socketStatus` in client.mjs. */
  socket(room, query = '') {
    const search = [room && `room=${room}`, query].filter(Boolean).join('&');
    return { path: search ? `/ws?${search}` : '/ws', headers: { ...this.headers }, ca: this.server.ca };
  }

  /** For Playwright's `addCookies`. */
  get cookie() {
    const [name, value] = this.headers.cookie.split('=');
    return { name, value, url: new URL(this.server.url).origin, httpOnly: true };
  }
}

async function enter(server, path, body) {
  const person = new Person(server);
  await person.must('POST', path, body);
  return person;
}

/** Turns accounts on, for a server that is used alone. */
export function makeOwner(server, name = 'olive') {
  return enter(server, '/setup', { name, password: PASSWORD });
}

/** In a session of its own. */
export function signIn(server, name, password = PASSWORD) {
  return enter(server, '/login', { name, password });
}

export async function addMember(admin, name, role = 'member') {
  const { token } = await admin.must('POST', '/invitations', { kind: 'member' });
  const person = await enter(admin.server, '/join', { token, name, password: PASSWORD });
  if (role !== 'member') await admin.must('POST', `/admin/users/${person.id}`, { role });
  return person;
}

/** `terms` adds to the invitation, such as `{ stay: 1 }`. A guest costs no password. */
export async function addGuest(host, name, room = 'main', terms = {}) {
  const { token } = await host.must('POST', '/invitations', { kind: 'guest', room, ...terms });
  return enter(host.server, '/join', { token, name });
}

/**
 * Takes the options of `startServer`, and gives `server`, `stranger`, `owner` (olive) and those named in `people`: `admin`
 * (adam), `guest` (gus, of the main room), and a member for any other name. The caller stops the server.
 */
export async function startWithAccounts({ people = ['admin', 'ada', 'ben', 'guest'], ...options } = {}) {
  const server = await startServer(options);
  try {
    const owner = await makeOwner(server);
    const cast = { server, owner, stranger: new Person(server) };
    for (const key of people) {
      if (key === 'guest') cast.guest = await addGuest(owner, 'gus');
      else cast[key] = await (key === 'admin' ? addMember(owner, 'adam', 'admin') : addMember(owner, key));
    }
    return cast;
  } catch (error) {
    await server.stop();
    throw error;
  }
}
