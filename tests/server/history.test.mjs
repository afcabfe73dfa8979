// A room's text, the forum, journals and search, as people with accounts use them. The sentences are model-written.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addGuest, startWithAccounts } from '../support/accounts.mjs';
import { connect } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { readFolder, scene, sendText } from './data-folder.mjs';
import { exportedWren } from './personas.mjs';

/** In every kind of text that is stored below. */
const MARKED = /quokka|xylophon|biscuit|krak|gladly|puns|quiet day/i;
const MARKUP = `<img src=x onerror=alert(1)> "quokka" '); DROP TABLE posts; --\n\\u0000 😀`;

const texts = (list) => list.map((each) => each.text);
const titles = (list) => list.map((each) => each.title);
const statuses = async (...replies) => (await Promise.all(replies)).map((reply) => reply.status);

test('history and the forum', async (t) => {
  const data = await temporaryFolder(t);
  const { server, owner, admin, ada, stranger } = await startWithAccounts({
    scene,
    people: ['admin', 'ada'],
    args: ['--data', data],
  });
  t.after(() => server.stop());
  const den = (await ada.must('POST', '/rooms', { title: 'Den' })).id;
  const inDen = `room=${den}`;
  const gus = await addGuest(ada, 'gus', den);
  const search = (who, words, query = inDen) => who.must('GET', `/search?q=${encodeURIComponent(words)}&${query}`);
  let said, notice, plan;

  await t.test('a visitor reads from when they came, and the host reads it all', async () => {
    const host = await connect(server, ada.socket(den));
    said = [await sendText(host, 'Before: a QUOKKA')];
    const visitor = await connect(server, gus.socket(den));
    said.push(
      await sendText(visitor, MARKUP, 'once'),
      await sendText(host, 'Lifting xylophones at the Café, 東京タワー'),
    );
    assert.equal((await sendText(visitor, MARKUP, 'once')).id, said[1].id);
    assert.deepEqual(texts((await ada.must('GET', `/history?${inDen}`)).messages), texts(said));
    assert.deepEqual(texts((await gus.must('GET', `/history?${inDen}`)).messages), texts(said.slice(1)));
    assert.deepEqual(texts((await search(gus, 'quokka')).messages), [MARKUP]);
    assert.deepEqual(
      await statuses(
        admin.get(`/history?${inDen}`),
        owner.get(`/search?q=quokka&${inDen}`),
        gus.get('/history'),
        stranger.get('/history'),
      ),
      [404, 404, 404, 401],
    );
    assert.deepEqual((await search(owner, 'quokka', '')).messages, []);

    const last = await ada.must('GET', `/history?${inDen}&limit=2`);
    const first = await ada.must('GET', `/history?${inDen}&limit=2&before=${last.messages[0].id}`);
    assert.deepEqual(
      [texts(last.messages), last.more, texts(first.messages), first.more],
      [texts(said.slice(1)), true, [said[0].text], false],
    );
  });

  await t.test('a search ignores case, accents and endings, and has no syntax', async () => {
    for (const words of ['lift XYLOPHONE', 'cafe', '東京', '"xylophone*" (the) ^at:'])
      assert.deepEqual(texts((await search(ada, words)).messages), [said[2].text], words);
    for (const words of ['quokka OR xylophone', 'NEAR(', '"', '*', 'none', "' OR 1 --"])
      assert.deepEqual((await search(ada, words)).messages, [], words);
    const page = await search(ada, 'quokka', `${inDen}&limit=1`);
    const next = await search(ada, 'quokka', `${inDen}&in=messages&before=${page.messages[0].id}`);
    assert.deepEqual([page.more, texts(next.messages), next.more], [['messages'], [said[0].text], []]);
    const bad = ['', 'q=', 'q=%ff', `q=${'a'.repeat(201)}`, 'q=a&in=%ff', 'q=a&before=3', 'q=a&limit=201'];
    assert.deepEqual(
      await statuses(...bad.map((query) => ada.get(`/search?${query}`))),
      bad.map(() => 400),
    );
  });

  await t.test('a message is deleted by its author or the host, and then is not found', async () => {
    const remove = (who, { id }, query = inDen) => who.delete(`/history/${id}?${query}`);
    assert.deepEqual(
      await statuses(remove(gus, said[0]), remove(gus, said[2]), remove(owner, said[2], ''), ada.delete('/history')),
      [404, 403, 404, 403],
    );
    const [visitor, main] = [await connect(server, gus.socket(den)), await connect(server, owner.socket())];
    assert.deepEqual(await statuses(remove(ada, said[1])), [200]);
    assert.equal((await visitor.next('text_deleted')).id, said[1].id);
    const { id } = await sendText(main, 'Soon gone');
    await owner.must('DELETE', '/history');
    assert.equal((await main.next('text_deleted')).through, id);
    assert.deepEqual(texts((await search(ada, 'quokka')).messages), [said[0].text]);
  });

  await t.test('a thread is seen only by those whom it is for', async () => {
    notice = await owner.must('POST', '/threads', { title: 'Quokka <b>news</b>', text: MARKUP, audience: 'members' });
    plan = await ada.must('POST', `/threads?${inDen}`, {
      title: 'Friday',
      text: 'Bring a xylophone',
      audience: 'room',
    });
    const listed = async (who, query = '') => titles((await who.must('GET', `/threads?${query}`)).threads);
    assert.deepEqual(
      [await listed(ada, inDen), await listed(gus, inDen), await listed(gus), await listed(admin)],
      [[plan.title, notice.title], [plan.title], [], [notice.title]],
    );
    assert.deepEqual(await listed(ada, `${inDen}&before=${plan.order}`), [notice.title]);
    assert.deepEqual(texts((await ada.must('GET', `/threads/${notice.id}`)).posts), [MARKUP]);
    const outsiders = [
      [gus, notice],
      [admin, plan],
    ];
    for (const [who, { id }] of outsiders)
      assert.deepEqual(
        await statuses(who.get(`/threads/${id}`), who.post(`/threads/${id}/posts`, { text: 'Hi' })),
        [404, 404],
      );
    assert.deepEqual(
      await statuses(admin.delete(`/threads/${plan.id}`), admin.post(`/threads?${inDen}`, { title: 'A', text: 'B' })),
      [404, 404],
    );
    assert.deepEqual([(await search(admin, 'xylophone', '')).posts, (await search(gus, 'quokka')).threads], [[], []]);
    assert.deepEqual(titles((await search(admin, 'news', '')).threads), [notice.title]);
  });

  await t.test('authors edit their own posts, and the host or an admin only removes them', async () => {
    const reply = await gus.must('POST', `/threads/${plan.id}/posts`, { text: 'At six?' });
    const path = `/threads/${plan.id}/posts/${reply.id}`;
    assert.ok((await gus.must('POST', path, { text: 'At seven, quokka?' })).edited);
    assert.deepEqual(
      [(await search(ada, 'six')).posts, texts((await search(ada, 'seven')).posts)],
      [[], ['At seven, quokka?']],
    );
    const first = await gus.must('GET', `/threads/${plan.id}?limit=1`);
    assert.deepEqual([first.more, first.thread.posts, first.posts[0].may_delete], [true, 2, false]);
    assert.equal((await gus.must('GET', `/threads/${plan.id}?after=${first.posts[0].id}`)).posts[0].author.id, gus.id);
    assert.deepEqual(
      await statuses(
        ada.post(path, { text: 'Mine now' }),
        gus.delete(`/threads/${plan.id}/posts/${first.posts[0].id}`),
        ada.post(`/threads/${notice.id}`, { title: 'Mine now' }),
        ada.delete(`/threads/${notice.id}`),
        ada.post(`/threads/${plan.id}`, { audience: 'members' }),
        admin.delete(`/threads/${notice.id}/posts/${reply.id}`),
      ),
      [403, 403, 403, 403, 403, 404],
    );
    await ada.must('DELETE', path);

    const own = await ada.must('POST', '/threads', { title: 'Lost hat', text: 'Seen it?' });
    await owner.must('POST', `/threads/${own.id}/posts`, { text: 'No.' });
    assert.equal((await ada.must('POST', `/threads/${own.id}`, { title: 'Found' })).title, 'Found');
    assert.match((await ada.delete(`/threads/${own.id}`)).json.error, /others have posted/);
    await admin.must('DELETE', `/threads/${own.id}`);
    assert.deepEqual((await search(ada, 'found')).threads, []);
  });

  await t.test('a bad thread is refused whole', async () => {
    const good = { title: 'Fine', text: 'Fine' };
    const bad = [
      { title: ' ' },
      { title: 'a\nb' },
      { title: 'é'.repeat(101) },
      { text: '' },
      { text: 'a'.repeat(16001) },
      { text: 1 },
      { audience: 'private' },
      { author: 1 },
    ];
    assert.deepEqual(
      await statuses(...bad.map((change) => ada.post('/threads', { ...good, ...change }))),
      bad.map(() => 400),
    );
    assert.deepEqual((await search(ada, 'fine')).threads, []);
  });

  await t.test('a journal is a thread that is private until it is shared, and again when its room goes', async () => {
    const persona = await ada.must('POST', '/personas/import', exportedWren());
    const [journal] = (await ada.must('GET', '/threads?kind=journal')).threads;
    const path = `/threads/${journal.id}`;
    assert.deepEqual([journal.title, journal.persona, journal.audience], ['Wren', persona.id, 'private']);
    assert.deepEqual(
      await statuses(owner.get(path), gus.get(path), admin.post(path, { audience: 'members' }), admin.delete(path)),
      [404, 404, 404, 404],
    );
    assert.deepEqual((await search(admin, 'quiet', '')).entries, []);

    await ada.must('POST', path, { audience: 'members' });
    const [entry] = (await search(admin, 'quiet', '')).entries;
    await ada.must('POST', `/personas/${persona.id}/journal/${entry.id}`, { text: 'A quokka came.' });
    assert.deepEqual(texts((await admin.must('GET', path)).posts), ['A quokka came.']);
    assert.deepEqual([(await search(ada, 'quiet')).entries, (await search(admin, 'Biscuit', '')).entries], [[], []]);
    assert.equal((await admin.post(`${path}/posts`, { text: 'Hi' })).status, 403);
    await admin.must('DELETE', path);
    assert.deepEqual(await statuses(admin.get(path), ada.get(path)), [404, 200]);

    const attic = (await ada.must('POST', '/rooms', { title: 'Attic', open: true })).id;
    await ada.must('POST', `${path}?room=${attic}`, { audience: 'room' });
    assert.deepEqual(await statuses(admin.get(path), gus.get(path)), [200, 404]);
    await ada.must('DELETE', `/rooms/${attic}`);
    assert.equal((await ada.must('GET', path)).thread.audience, 'private');
  });

  await t.test('no file holds a word of it, or a model’s key, while the server runs or after', async () => {
    await owner.must('POST', '/providers/main', { url: 'http://127.0.0.1:1/v1', key: 'sk-quokka-5d1c8e7a3b9f' });
    await ada.must('POST', '/person', { name: 'Quokka' });
    const assertSealed = () => {
      const files = readFolder(data);
      assert.ok(files['tactus.db'].includes('Wren'));
      for (const [name, bytes] of Object.entries(files))
        assert.equal(MARKED.exec(bytes.toString('latin1').replaceAll('\0', ''))?.[0], undefined, name);
    };
    assertSealed();
    await server.stop();
    assertSealed();
  });
});
