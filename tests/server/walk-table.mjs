// What every route answers to whom. It is written from the docs, and never from the server's own tables.
//
// Unless a row says otherwise, what it names is ada's. `den` is her private room. `porch` is hers too, and there the guest
// and ben are visitors. Rows that succeed run in this order, so what deletes comes after what reads.
import { readFileSync } from 'node:fs';
import { PASSWORD } from '../support/accounts.mjs';
import { den } from '../support/den.mjs';
import { cubeGlb } from './model.mjs';
import { exportedWren, NOD } from './personas.mjs';
import { named } from './wardrobe.mjs';

export const COLUMNS = ['stranger', 'guest', 'ben', 'admin', 'owner', 'ada'];
export const VIDEO = readFileSync(new URL('../data/clip.webm', import.meta.url));

const anybody = (status) => [status, status, status, status, status, status];
const signedIn = (status) => [401, status, status, status, status, status];
const members = (status) => [401, 403, status, status, status, status];
const admins = (status) => [401, 403, 403, status, status, 403];
const theOwner = (status) => [401, 403, 403, 403, status, 403];
/** Not even an admin learns that it exists. */
const hers = (status) => [401, 403, 404, 404, 404, status];
/** The same, on a route that a guest may use. */
const hersAlone = (status) => [401, 404, 404, 404, 404, status];
const inPorch = (status) => [401, status, status, 404, 404, status];
/** For the porch's host, and seen by its visitors. */
const porchHost = (status) => [401, 403, 403, 404, 404, status];

const text = { text: 'Walked' };
const each = (words, rows) => words.split(' ').flatMap(rows);

/** Each row is the request, its statuses, and its body. A `:name` is one of the test's things, in either. */
export const TABLE = [
  ...each('/healthz /home /join /pair /admin /index.html /me', (path) => [[`GET ${path}`, anybody(200)]]),
  ['GET /', [303, 200, 200, 200, 200, 200]],
  ['GET /tactus.db', anybody(404)],
  ['GET /ws', signedIn(426)],

  ['POST /setup', theOwner(409), { name: 'usurper', password: PASSWORD }],
  ['POST /login', anybody(400), { name: ['ada'] }],
  ['POST /pair', anybody(404), { code: '' }],
  ['POST /join/look', anybody(404), { token: '' }],
  ['POST /join', anybody(404), { token: '', name: 'usurper', password: PASSWORD }],
  ['POST /me', signedIn(200), { display_name: 'Walker' }],
  ['POST /me', signedIn(400), { role: 'owner' }],
  ['POST /me/password', members(400), { name: 'ada', password: PASSWORD }],
  ['POST /me/pairing', signedIn(201)],
  ['GET /me/sessions', signedIn(200)],
  ['DELETE /me/sessions/:session', hersAlone(200)],
  ['DELETE /me/sessions', signedIn(200)],
  ['GET /me/export', signedIn(200)],

  ['GET /invitations', members(200)],
  ['POST /invitations', admins(201), { kind: 'member' }],
  ['POST /invitations', hers(201), { kind: 'guest', room: ':den' }],
  ['POST /invitations', porchHost(201), { kind: 'guest', room: ':porch' }],
  ['POST /invitations', members(400), { kind: 'setup' }],
  ['DELETE /invitations/:invitation', hers(200)],

  ['GET /admin/users', admins(200)],
  ['POST /admin/users/:ben', admins(200), { role: 'member' }],
  ['POST /admin/users/:ben', admins(400), { role: 'owner' }],
  ['POST /admin/users/:admin', theOwner(200), { role: 'admin' }],
  ['POST /admin/users/1', signedIn(403), { suspended: true }],
  ['POST /admin/users/:ben/reset', admins(201)],
  ['POST /admin/users/:admin/reset', signedIn(403)],
  ['POST /admin/users/1/reset', signedIn(403)],
  ['DELETE /admin/users/:spareGuest/sessions', admins(200)],
  ['DELETE /admin/users/1/sessions', signedIn(403)],
  ['DELETE /admin/users/:spareGuest', admins(200)],
  ['DELETE /admin/users/1', signedIn(403)],

  ['GET /rooms', signedIn(200)],
  ['GET /rooms?all=1', admins(200)],
  ['POST /rooms', members(201), { title: 'Walked' }],
  ['GET /rooms/:den', [401, 404, 404, 200, 200, 200]],
  ['GET /rooms/:porch', signedIn(200)],
  ['GET /rooms/main', [401, 404, 200, 200, 200, 200]],
  ['POST /rooms/:den', [401, 403, 404, 403, 403, 200], { open: false }],
  ['POST /rooms/:porch', [401, 403, 403, 403, 403, 200], { open: false }],
  ['GET /rooms/:den/entry', [401, 403, 404, 200, 200, 200]],
  ['GET /rooms/:porch/entry', [401, 403, 403, 200, 200, 200]],
  ['POST /rooms/:den/entry', [401, 403, 404, 403, 403, 200], { name: 'adam' }],
  ['POST /rooms/:den/entry/ben', [401, 403, 404, 200, 200, 200], { muted: true }],
  ['DELETE /rooms/:den/entry/ben', [401, 403, 404, 403, 403, 200]],
  ['DELETE /rooms/:spareRoom', [401, 403, 404, 200, 200, 200]],
  ['DELETE /rooms/main', admins(409)],

  ['GET /recording?room=:den', hers(200)],
  ['GET /recording?room=:porch', porchHost(200)],
  ['GET /models/:denModel?room=:den', hersAlone(200)],
  ['GET /models/:denModel?room=:porch', signedIn(404)],
  ['GET /models/:porchModel?room=:porch', inPorch(200)],
  ['POST /models?name=a.glb&at=0,1,0&room=:den', hers(201), cubeGlb()],
  ['POST /models?name=a.glb&at=0,1,0&room=:porch', porchHost(201), cubeGlb()],
  ['GET /skins/:skin?room=:den', hersAlone(200)],
  ['GET /skins/:skin?room=:porch', inPorch(200)],

  ['GET /places', members(200)],
  ['GET /scans', members(200)],
  ['POST /scans?name=a.json', members(201), den()],
  ['POST /scans?live=ada&room=:porch', [401, 403, 403, 404, 404, null], den()],
  ['GET /scans/:scan', hers(200)],
  ['GET /scans/:scan.svg', hers(200)],
  ...each('scans/:scan scenes/:scene', (path) => [
    [`POST /${path}?name=Walked`, hers(200)],
    [`DELETE /${path}`, hers(200)],
  ]),

  ['GET /avatars', signedIn(200)],
  ['GET /avatars/:avatar', hersAlone(200)],
  ['GET /avatars/:avatar.json?room=:porch', hersAlone(200)],
  ['GET /avatars/:avatar/thumbnail', signedIn(404)],
  ['POST /avatars?name=a.vrm', members(201), named({ name: 'Walked' })],
  ['GET /admin/avatars', admins(200)],
  ['POST /admin/avatars/:avatar', admins(404), { everybody: true }],
  ['DELETE /admin/avatars/:avatar', admins(404)],
  ['DELETE /avatars/:avatar', hers(200)],

  ['GET /person', members(200)],
  ['POST /person', members(200), { name: 'Walker' }],
  ['GET /personas', members(200)],
  ['POST /personas', members(201), { name: 'Walked' }],
  ['POST /personas/import', members(201), exportedWren()],
  ['GET /personas/:persona', hers(200)],
  ['GET /personas/:persona/export', hers(200)],
  ['POST /personas/:persona', hers(200), { pronouns: 'they/them' }],
  ['GET /threads/:journalThread', hersAlone(200)],
  ...[
    ['memories', text, text],
    ['facts', text, text],
    ['journal', text, text],
    ['habits', { name: 'cross_legs', weight: 1 }, { weight: 2 }],
    ['animations', { name: 'Walked', keyframes: NOD }, { name: 'Renamed' }],
    ['conversation', null, text],
  ].flatMap(([list, added, changed]) => [
    [`GET /personas/:persona/${list}`, hers(200)],
    ...(added ? [[`POST /personas/:persona/${list}`, hers(201), added]] : []),
    [`POST /personas/:persona/${list}/:${list}`, hers(200), changed],
    [`DELETE /personas/:persona/${list}/:${list}`, hers(200)],
    [`DELETE /personas/:persona/${list}`, hers(200)],
  ]),
  // Her item, by way of the asker's own persona.
  ['DELETE /personas/:ownPersona/memories/:memories', [401, 403, 404, null, null, null]],
  ['POST /personas/:ownPersona/conversation/:conversation', [401, 403, 404, null, null, null], text],
  ['DELETE /personas/:persona/everything', hers(200)],
  ['DELETE /personas/:persona', hers(200)],
  ['DELETE /personas', members(200)],

  ['GET /characters', members(200)],
  ['POST /characters/:character/adopt', members(201)],
  ['POST /admin/characters', admins(201), { name: 'Walked' }],
  ['POST /admin/characters/:character', admins(200), { pronouns: 'they/them' }],
  ['DELETE /admin/characters/:spareCharacter', admins(200)],
  ['GET /admin/instructions', admins(200)],
  ['POST /admin/instructions', admins(200), text],

  ['GET /providers', members(200)],
  ['POST /providers/passive', members(200), { gate: 'quiet' }],
  ['GET /providers/voices', members(200)],
  ['POST /providers/voices/try', members(400), { url: ':endpoint' }],
  ...each('main fast speech transcription', (role) => [
    [`POST /providers/${role}`, admins(200), { timeout: 30 }],
    [`POST /providers/${role}/try`, admins(200), { url: ':endpoint' }],
  ]),
  ['GET /tools', theOwner(200)],
  ['POST /tools', theOwner(404), { server: 'none', on: true }],

  ['GET /history?room=:den', hersAlone(200)],
  ['GET /history?room=:porch', inPorch(200)],
  ['GET /search?q=PRIVATE&room=:den', hersAlone(200)],
  ['GET /search?q=PRIVATE&room=:porch', inPorch(200)],
  ['GET /search?q=PRIVATE', signedIn(200)],
  ['GET /search?q=MEMBERS', signedIn(200)],
  ['GET /search?q=MEMBERS&room=main', [401, 404, 200, 200, 200, 200]],
  ['DELETE /history/:message?room=:den', hersAlone(200)],
  ['DELETE /history/:message?room=:porch', signedIn(404)],
  ['DELETE /history?room=:porch', porchHost(200)],
  ['GET /threads?room=:den', hersAlone(200)],
  ['GET /threads?room=:porch', inPorch(200)],
  ['POST /threads', members(201), { title: 'Walked', ...text, audience: 'members' }],
  ['POST /threads?room=:den', hers(201), { title: 'Walked', ...text, audience: 'room' }],
  ['GET /threads/:thread?room=:porch', hersAlone(200)],
  ['POST /threads/:thread', hers(200), { title: 'Walked' }],
  ['POST /threads/:thread/posts', hersAlone(201), text],
  ['POST /threads/:thread/posts/:post', hersAlone(200), text],
  ['GET /threads/:openThread', [401, 404, 200, 200, 200, 200]],
  ['POST /threads/:openThread/posts/:openPost', [401, 404, 403, 403, 403, 200], text],
  ['POST /threads/:openThread/posts/:post', signedIn(404), text],
  ['DELETE /threads/:thread/posts/:post', hersAlone(200)],
  ['DELETE /threads/:thread', hers(200)],
  ['DELETE /threads/:openThread', [401, 403, 403, null, null, 200]],

  ['GET /videos', members(200)],
  ['POST /videos?name=a.webm', members(201), VIDEO],
  ['GET /videos/:video?room=:porch', hersAlone(200)],
  ['POST /screen?room=:porch', hers(200), { video: ':video' }],
  ['DELETE /videos/:video', hers(200)],

  ['GET /credits', members(200)],
  ['POST /credits/checkout', members(409), { pack: 'none' }],
  ['GET /admin/credits', admins(200)],
  ['POST /admin/credits', admins(200), { on: false }],
  ['POST /admin/credits/grant', admins(200), { user: ':ben', amount: 5 }],
  ['POST /stripe/webhook', anybody(404), {}],
  ['GET /metrics', admins(200)],

  ['DELETE /me', [401, 200, 200, null, 403, 200], { password: PASSWORD }],
  ['POST /logout', anybody(200)],
];
