// Many rooms in a server, and the people in them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addGuest, signIn, startWithAccounts } from '../support/accounts.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { all, ball, enter, errorsFor, lastConsent, people, refusal, settle, tell } from './company.mjs';
import { scene, serve } from './fixture.mjs';

const MARKUP = `<img src=x onerror="alert('1')">'); DROP TABLE rooms; -- %s \\" 🙂`;
const texts = (client) => all(client, 'text').map(({ text }) => text);
const moderate = (client, verb, who) => errorsFor(client, { type: 'moderate', do: verb, who });

test('rooms with accounts', async (t) => {
  const options = { scene, args: ['--data', await temporaryFolder(t), '--threads', '2', '--room-idle', '0.1'] };
  const { server, owner, ada, ben } = await startWithAccounts({ ...options, people: ['ada', 'ben'] });
  t.after(() => server.stop());
  const { id } = await ada.must('POST', '/rooms', { title: MARKUP });
  const gus = await addGuest(ada, 'gus', id);
  const titles = async (who, query = '') => (await who.must('GET', `/rooms${query}`)).rooms.map(({ title }) => title);

  await t.test('a room is listed only for those who may come, and changed only by its host', async () => {
    assert.deepEqual([await titles(ben), await titles(gus)], [['Main room'], [MARKUP]]);
    assert.deepEqual([await titles(owner), await titles(owner, '?all=1')], [['Main room'], ['Main room', MARKUP]]);
    const tries = [
      ['POST', '', { title: 'Mine' }],
      ['DELETE', ''],
      ['GET', '/entry'],
      ['POST', '/entry', { name: 'ben' }],
      ['POST', '/entry/gus', { muted: true }],
      ['DELETE', '/entry/gus'],
    ];
    for (const status of [404, 403]) {
      for (const [method, path, body] of tries)
        assert.equal((await ben.ask(method, `/rooms/${id}${path}`, body)).status, status, method + path);
      await ada.must('POST', `/rooms/${id}/entry`, { name: 'ben' });
    }
    assert.equal((await owner.post(`/rooms/${id}/entry`, { name: 'olive' })).status, 403);
    assert.equal((await owner.delete('/rooms/main')).status, 409);
    const bad = [undefined, ' ', 'a\nb', 'é'.repeat(65)].map((title) => ({ title }));
    for (const body of [...bad, { title: 'A', open: 1 }, { title: 'A', owner: 1 }])
      assert.equal((await ada.post('/rooms', body)).status, 400, JSON.stringify(body));
  });

  const host = await enter(ada, id);
  const outside = await enter(owner);
  let [member, guest] = [await enter(ben, id), await enter(gus, id)];

  await t.test('everybody sees who is here, each in a place of their own, and markup stays text', async () => {
    await ben.must('POST', '/me', { display_name: MARKUP });
    const here = await people(guest, ({ ben }) => ben?.name === MARKUP);
    assert.deepEqual(
      Object.values(here).map(({ player, role, host }) => [player, role, host]),
      [['ada', 'member', true], ['ben', 'member', false], ['gus', 'guest', false]],
    );
    assert.equal(all(guest, 'people').at(-1).title, MARKUP);
    const spots = [host, member, guest].map(({ welcome }) => welcome.origin);
    for (const [i, [x, , z]] of spots.entries())
      for (const other of spots.slice(0, i)) assert.ok(Math.hypot(x - other[0], z - other[2]) >= 0.7);

    const text = `${MARKUP}\n{"type":"people"}`;
    const { id: stored } = await tell(member, text);
    const got = await guest.next('text');
    assert.deepEqual([got.id, got.from, got.name, got.text, got.key], [stored, 'ben', MARKUP, text, undefined]);
    const { present } = await gus.must('GET', `/rooms/${id}`);
    assert.deepEqual(present.map(({ display_name }) => display_name), ['ada', MARKUP, 'gus']);
  });

  await t.test('everybody sees what a guest wears', async () => {
    guest.command({ do: 'wear', player: 'gus', avatar: 'builtin' });
    const { avatar } = (await people(member, ({ gus }) => gus.avatar)).gus;
    assert.equal((await ben.get(`/avatars/${avatar}.json?room=${id}`)).status, 200);
  });

  await t.test("two rooms don't leak into each other, even for one who is in both", async () => {
    const both = await enter(ben);
    host.command({ do: 'spawn', body: ball('secret') });
    host.command({ do: 'say', player: 'ada', text: 'let it snow', typed: true });
    await member.next('environment', ({ environment }) => environment.weather === 'snow');
    await tell(host, 'A secret.');
    await tell(outside, 'In the open.');
    assert.match((await moderate(outside, 'remove', 'gus'))[0].message, /nobody of that name/);
    await tell(member, 'Done.');
    for (const client of [outside, both]) {
      await settle(client);
      assert.deepEqual(Object.keys((await client.frame()).players), ['olive', 'ben']);
      assert.doesNotMatch(JSON.stringify([client.received, client.events]), /secret|snow|gus|Done/);
    }
    assert.ok(!texts(member).includes('In the open.'));
    await both.close();
  });

  await t.test("ignoring is one person's own, and lasts over a rejoin", async () => {
    guest.send({ type: 'ignore', who: 'ben', on: true });
    await people(guest, ({ ben }) => ben.ignored);
    guest = await enter(gus, id);
    assert.equal((await people(host)).ben.ignored, false);
    await tell(member, 'Unheard.');
    await tell(host, 'Heard.');
    await guest.next('text', ({ text }) => text === 'Heard.');
    assert.deepEqual(texts(guest), ['A secret.', 'Heard.']);
    assert.ok(all(guest, 'text')[0].earlier && texts(host).includes('Unheard.'));
  });

  await t.test("a deleted account's name passes on with no consent, ignoring or text, but a rejoin keeps them", async () => {
    const sam = await addGuest(owner, 'Sam');
    await tell(await enter(sam), 'Mine.');
    outside.command({ do: 'set_consent', player: 'olive', consent: { grab: ['sam', 'ben'] } });
    outside.send({ type: 'ignore', who: 'sam', on: true });
    await settle(outside);
    await enter(sam);
    assert.deepEqual((await lastConsent(owner)).grab, ['sam', 'ben']);
    await sam.must('DELETE', '/me', {});
    assert.equal((await outside.next('text_deleted')).from, 'sam');

    const heir = await addGuest(owner, 'SAM');
    const client = await enter(heir);
    assert.equal((await people(outside, (here) => here.sam?.id === heir.id)).sam.ignored, false);
    assert.deepEqual(await lastConsent(owner), { grab: ['ben'] });
    await client.close();
  });

  await t.test('a mute stops text and words, and lasts over a rejoin', async () => {
    assert.deepEqual(await moderate(host, 'mute', 'ben'), []);
    await member.close();
    member = await enter(ben, id);
    assert.ok((await people(member)).ben.muted);
    const say = { type: 'command', command: { do: 'say', player: 'ben', text: 'Hello.', typed: true } };
    const errors = await errorsFor(member, { type: 'text', text: 'Hello.', key: 'k' }, say);
    assert.deepEqual(errors.map(({ denied, key }) => [denied, key]), [[true, 'k'], [true, undefined]]);
    const topic = { title: 'Rules', text: 'Be kind.' };
    const thread = `/threads/${(await ada.must('POST', `/threads?room=${id}`, topic)).id}`;
    assert.equal((await ben.must('GET', thread)).thread.may_post, false);
    const tries = [
      [`/threads?room=${id}`, topic],
      [thread, { title: 'No rules' }],
      [`${thread}/posts`, { text: 'No.' }],
      [`${thread}/posts/1`, { text: 'No.' }],
      [`/screen?room=${id}`, { video: 'any' }],
    ];
    for (const [path, body] of tries) {
      const { status, json } = await ben.post(path, body);
      assert.deepEqual([status, /muted/.test(json.error)], [403, true], path);
    }
    await ben.must('POST', `/threads?room=${id}`, { ...topic, audience: 'members' });
    await moderate(host, 'unmute', 'ben');
    await ben.must('POST', `${thread}/posts`, { text: 'Sorry.' });
    await tell(member, 'Back again.');
    await moderate(host, 'mute', 'ben');
  });

  await t.test('somebody who is removed may come back, unless they are kept out', async () => {
    await moderate(host, 'remove', 'gus');
    const retry = `rejoin=${guest.welcome.rejoin}`;
    assert.deepEqual([await guest.closed, await refusal(gus, id, retry)], [4403, 4403]);
    guest = await enter(gus, id);
    assert.equal(await refusal(gus, id, retry), 4409, "the old page doesn't throw the new one out");
    await moderate(host, 'keep_out', 'gus');
    assert.deepEqual([await guest.closed, await refusal(gus, id)], [4403, 4404]);
    await people(host, (here) => !here.gus);
    assert.ok((await moderate(host, 'remove', 'ada'))[0].denied);
  });

  await t.test('a right that is taken away acts at once on an open socket', async () => {
    await owner.must('POST', `/admin/users/${ada.id}`, { role: 'admin' });
    const admin = await enter(ada);
    assert.ok((await people(admin)).ada.moderates && (await moderate(admin, 'mute', 'olive'))[0].denied);
    await owner.must('POST', `/admin/users/${ada.id}`, { role: 'member' });
    assert.match((await moderate(admin, 'mute', 'nobody'))[0].message, /only the room's host/);

    const again = await signIn(server, 'ben');
    const leaver = await enter(again);
    await again.must('POST', '/logout', {});
    assert.equal(await leaver.closed, 4401);
    await owner.must('POST', '/rooms/main', { open: false });
    assert.equal(await admin.closed, 4403);
  });

  await t.test('an account has only so many rooms and sockets, and deleting a room turns everybody out', async () => {
    const made = [];
    for (let i = 0; i < 16; i++) made.push((await ben.must('POST', '/rooms', { title: `${i}`, open: true })).id);
    assert.equal((await ben.post('/rooms', { title: 'More' })).status, 507);
    const clients = await Promise.all(made.slice(0, 7).map((room) => enter(ben, room)));
    assert.equal(await refusal(ben, made[7]), 4429);
    const visitor = await enter(ada, made[0]);
    await ben.must('DELETE', `/rooms/${made[0]}`);
    assert.deepEqual([await visitor.closed, await clients[0].closed, await refusal(ada, made[0])], [4404, 4404, 4404]);
  });

  await t.test('a room that is put away comes back in its place, with what was stored', async () => {
    const { id: attic } = await owner.must('POST', '/rooms', { title: 'Attic' });
    const first = await enter(owner, attic);
    first.send({ type: 'open', place: 'stage' });
    await first.next('place', ({ place }) => place.id === 'stage');
    await tell(first, 'Remember this.');
    await first.close();
    const running = async () => /^tactus_rooms_running (\d+)/m.exec((await owner.get('/metrics')).text)[1];
    while ((await running()) !== '8') await host.frame();
    assert.match((await owner.get('/metrics')).text, /^tactus_\w*sent\w* [1-9]/m);
    const second = await enter(owner, attic);
    assert.equal((await second.next('place')).place.id, 'stage');
    assert.ok((await second.frame()).tick < 5, 'its world is a new one');
    assert.equal((await second.next('text')).text, 'Remember this.');
  });

  await t.test('a stop closes every socket as going away, and a restart finds the rooms and their marks', async () => {
    host.send({ type: 'save', name: 'Last' });
    await errorsFor(host, { type: 'text', text: 'Last words.' });
    await server.stop();
    assert.deepEqual(await Promise.all([host, member, outside].map(({ closed }) => closed)), [1001, 1001, 1001]);

    ada.server = ben.server = gus.server = await serve(t, options);
    assert.match((await ada.get('/places')).text, /"Last"/);
    assert.deepEqual([await refusal(gus, id), await refusal(ben)], [4404, 4404]);
    const back = await enter(ben, id);
    assert.ok((await people(back)).ben.muted);
    await back.frame(() => texts(back).includes('Last words.'));
    await ada.must('DELETE', `/rooms/${id}/entry/ben`);
    assert.equal(await back.closed, 4403);
  });

  await t.test("deleting an account turns everybody out of its rooms, and it out of everybody's", async () => {
    owner.server = ada.server;
    const room = (await ada.must('GET', '/rooms')).rooms.find(({ owner }) => owner.name === 'ben').id;
    await ada.must('POST', `/rooms/${id}/entry`, { name: 'ben' });
    const [visitor, away, stayer] = [await enter(ada, room), await enter(ben, id), await enter(ada, id)];
    await owner.must('DELETE', `/admin/users/${ben.id}`);
    assert.deepEqual([await visitor.closed, await away.closed], [4404, 4401]);
    await people(stayer, (here) => !here.ben);
    assert.deepEqual(await titles(owner, '?all=1'), ['Main room', MARKUP, 'Attic']);
  });
});
