// The whiteboard and the screen, as several people's clients see them, before and after a restart.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { PASSWORD, startWithAccounts } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { startServer } from '../support/server.mjs';
import { gapBetween, inkOf, takePen } from '../support/writer.mjs';

const PLAYGROUND = JSON.parse(readFileSync(new URL('../../scenes/playground.json', import.meta.url), 'utf8'));
const CLIP = readFileSync(new URL('../data/clip.webm', import.meta.url));
const SQUARE = [[0, 0], [0.06, 0], [0.06, 0.06], [0, 0.06], [0, 0]];
const PORTABLE = 'portable whiteboard';

const folder = mkdtempSync(join(tmpdir(), 'tactus-boards-'));
const data = join(folder, 'data');
const options = { scene: join(folder, 'scene.json'), args: ['--data', data] };
const bodies = PLAYGROUND.bodies.filter(({ tag }) => ['whiteboard', 'pen', 'eraser'].includes(tag));
writeFileSync(options.scene, JSON.stringify({ version: 1, bodies }));

let [server, owner, ada, guest, stranger, host, visitor, drawn, portable, video] = [];

before(async () => {
  ({ server, owner, ada, guest, stranger } = await startWithAccounts({ ...options, people: ['ada', 'guest'] }));
  host = await connect(server, owner.socket());
  visitor = await connect(server, guest.socket());
});

after(async () => {
  await server.stop();
  rmSync(folder, { recursive: true });
});

const untilAdded = async (client, name) =>
  (await client.next('entities', ({ added }) => added.some(({ body }) => body.name === name))).added.find(
    ({ body }) => body.name === name,
  ).body;

/** A refused upload's file may outlast its reply by a moment. */
const untilFiles = (count) => host.frame(() => readdirSync(join(data, 'videos')).length === count);

const box = (type, size = 8) => Buffer.concat([Buffer.of(0, 0, 0, size), Buffer.from(type), Buffer.alloc(size - 8)]);

test('a guest draws a square, which the host and a late joiner get within 2 mm', async (t) => {
  const draw = await takePen(visitor, bodies[0], 'blue pen');
  await draw(SQUARE);
  const late = await connect(server, ada.socket());
  const { revision } = await late.next('ink', ({ whole }) => whole);
  await host.next('ink_saved', (saved) => saved.revision >= revision);
  await late.close();

  drawn = inkOf(host);
  assert.deepEqual(inkOf(late), drawn);
  assert.equal(drawn.whiteboard[0].color, '#2161d1');
  const miss = gapBetween(SQUARE, drawn.whiteboard.flatMap(({ points }) => points));
  const sizes = host.received.filter(({ type }) => type === 'ink').map((message) => JSON.stringify(message).length);
  t.diagnostic(`${(1000 * miss).toFixed(1)} mm off, in ${sizes.length} messages of up to ${Math.max(...sizes)} bytes`);
  assert.ok(miss < 0.002);
});

test('only the host clears a board or puts one up, and a reset keeps it and the ink', async () => {
  for (const verb of ['clear', 'place', 'remove']) {
    visitor.send({ type: 'board', do: verb });
    assert.ok((await visitor.next('error')).denied, verb);
  }
  const seq = host.track({ head: [0, 1.6, 0, 0, 0, 0, 1] });
  await host.next('frame', ({ input }) => input >= seq);
  host.send({ type: 'board', do: 'place' });
  portable = await untilAdded(visitor, PORTABLE);
  assert.ok(Math.hypot(portable.pose[0], portable.pose[1] - 1.4, portable.pose[2] + 1.2) < 0.01);
  host.send({ type: 'reset' });
  assert.deepEqual((await untilAdded(visitor, PORTABLE)).pose, portable.pose);
  assert.deepEqual(inkOf(visitor), drawn);
});

test('what is no whole MP4 or WebM file is refused with the reason, and leaves nothing behind', async () => {
  for (const [bytes, reason] of [
    [Buffer.from('<html>not a video</html>'), /not an MP4 or WebM/],
    [Buffer.concat([box('ftyp', 16), box('mdat', 200)]).subarray(0, 100), /cut short/],
    [Buffer.concat([box('ftyp', 16), box('meta'), box('mdat')]), /no index/],
  ]) {
    const { status, json } = await ada.post('/videos?name=a.mp4', bytes);
    assert.equal(status, 422);
    assert.match(json.error, reason);
  }
  assert.equal((await ada.post('/videos', undefined, { 'content-length': 2 ** 31 + 1 })).status, 413);
  assert.equal((await guest.post('/videos', CLIP)).status, 403);
  await untilFiles(0);
});

test('a video is its owner’s alone until it is shown, and is then served in ranges to that room', async () => {
  video = await ada.must('POST', `/videos?name=${encodeURIComponent('../<b>Ünï "x".webm')}`, CLIP);
  assert.deepEqual([video.name, video.type, video.size], ['<b>Ünï "x"', 'video/webm', CLIP.length]);
  const path = `/videos/${video.id}`;
  const statuses = (query = '') =>
    Promise.all([ada, owner, guest, stranger].map(async (person) => (await person.get(path + query)).status));
  assert.deepEqual(await statuses(), [200, 404, 404, 401]);
  assert.deepEqual((await owner.must('GET', '/videos')).videos, []);
  assert.equal((await owner.post('/screen', { video: video.id })).status, 404);
  assert.equal((await owner.delete(path)).status, 404);

  const den = await ada.must('POST', '/rooms', { title: 'Den' });
  const alone = await connect(server, ada.socket(den.id));
  await ada.must('POST', `/screen?room=${den.id}`, { video: video.id });
  assert.deepEqual(await statuses(`?room=${den.id}`), [200, 404, 404, 401]);
  await alone.close();
  assert.deepEqual(inkOf(alone), {});

  await ada.must('POST', '/screen', { video: video.id });
  assert.deepEqual((await visitor.next('screen', (shown) => shown.video)).video, video);
  assert.deepEqual(await statuses(), [200, 200, 200, 401]);
  const { status, headers, bytes } = await guest.get(path, { range: 'bytes=100-199' });
  assert.deepEqual([status, headers['content-range']], [206, `bytes 100-199/${CLIP.length}`]);
  assert.deepEqual(bytes, CLIP.subarray(100, 200));
  assert.equal((await guest.get(path, { range: `bytes=${CLIP.length}-` })).status, 416);
});

test('play, pause and seek are shared on the server’s clock, with late joiners too', async () => {
  const order = (message) => (visitor.send({ type: 'screen', ...message }), visitor.next('screen'));
  const played = await order({ do: 'play', position: 5 });
  const late = await connect(server, ada.socket());
  const { playing, position, time } = await late.next('screen');
  assert.deepEqual([playing, position, time], [true, 5, played.time]);
  late.send({ type: 'clock', sent: 12.5 });
  const clock = await late.next('clock');
  await late.close();

  const paused = await order({ do: 'pause' });
  assert.ok(clock.sent === 12.5 && played.time < clock.time && clock.time < paused.time);
  assert.ok(!paused.playing && Math.abs(paused.position - 5 - (paused.time - played.time)) < 1e-6);
  await order({ do: 'seek', position: 2 });
  assert.equal((await host.next('screen', (cue) => cue.position === 2)).playing, false);
  for (const bad of [-1, 1e9, '3', undefined]) {
    visitor.send({ type: 'screen', do: 'seek', position: bad });
    assert.match((await visitor.next('error')).message, /^position/);
  }
  await order({ do: 'stop' });
  assert.equal((await guest.get(`/videos/${video.id}`)).status, 404);
});

test('a video leaves the screen when its owner is kept out or suspended', async () => {
  for (const [path, key] of [['/rooms/main/entry/ada', 'kept_out'], [`/admin/users/${ada.id}`, 'suspended']]) {
    await ada.must('POST', '/screen', { video: video.id });
    await visitor.next('screen', (shown) => shown.video);
    await owner.must('POST', path, { [key]: true });
    await visitor.next('screen', (shown) => !shown.video);
    assert.equal((await guest.get(`/videos/${video.id}`)).status, 404);
    await owner.must('POST', path, { [key]: false });
  }
  await ada.must('POST', '/login', { name: 'ada', password: PASSWORD });
});

test('after a kill the ink, the portable board, the video and a mute are there, and no ink is in the clear', async () => {
  const newest = (type) => host.received.findLast((message) => message.type === type).revision;
  await host.frame(() => newest('ink_saved') === newest('ink'));
  host.send({ type: 'moderate', do: 'mute', who: 'gus' });
  await host.next('people', ({ people }) => people.some(({ muted }) => muted));
  await server.stop('SIGKILL').catch(() => {});
  for (const name of readdirSync(data).filter((each) => each.startsWith('tactus.db'))) {
    assert.doesNotMatch(readFileSync(join(data, name), 'latin1'), /#2161d1|"points"|<b>/, name);
  }
  const stray = join(data, 'videos', '.incoming-left');
  writeFileSync(stray, 'half');
  utimesSync(stray, 0, 0);

  owner.server = ada.server = server = await startServer(options);
  host = await connect(server, owner.socket());
  await host.frame(({ bodies: moving }) => moving['portable eraser'] && inkOf(host).whiteboard);
  assert.deepEqual(inkOf(host), drawn);
  assert.deepEqual((await ada.get(`/videos/${video.id}`)).bytes, CLIP);
  assert.ok(!existsSync(stray));
  assert.ok((await owner.must('GET', '/rooms/main/entry')).entry.find(({ name }) => name === 'gus').muted);
});

test('each place has its own ink, and clearing takes it away', async () => {
  host.send({ type: 'open', place: 'stage' });
  await host.frame(({ bodies: moving }) => !moving['portable eraser'] && !inkOf(host).whiteboard);
  host.send({ type: 'open', place: 'scene' });
  await host.frame(({ bodies: moving }) => moving['portable eraser'] && inkOf(host).whiteboard);
  assert.deepEqual(inkOf(host), drawn);
  host.send({ type: 'board', do: 'clear', board: 'whiteboard' });
  host.send({ type: 'board', do: 'remove' });
  await host.frame(({ bodies: moving }) => !moving['portable eraser'] && !inkOf(host).whiteboard);
});

test('a person keeps at most 20 videos, which leave the screen and the disk with their account', async () => {
  const mp4 = Buffer.concat([box('ftyp', 16), box('mdat'), box('moov')]);
  for (let i = 1; i < 20; i++) assert.equal((await ada.must('POST', '/videos', mp4)).type, 'video/mp4');
  assert.equal((await ada.post('/videos', mp4)).status, 507);
  await ada.must('DELETE', `/videos/${(await ada.must('GET', '/videos')).videos.at(-1).id}`);
  await untilFiles(19);

  await ada.must('POST', '/screen', { video: video.id });
  await host.next('screen', (shown) => shown.video);
  await ada.must('DELETE', '/me', { password: PASSWORD });
  await host.next('screen', (shown) => !shown.video);
  assert.deepEqual(readdirSync(join(data, 'videos')), []);
});
