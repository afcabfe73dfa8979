// The page's list of people, with no page and no server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';

const { Boundaries } = await importSource('people/boundaries.ts');
const { describeEntry, Roster } = await importSource('people/roster.ts');

const IDS = { ada: 2, ben: 3, eve: 4, kim: 5 };
const person = (player, more) => ({ id: IDS[player], player, name: player.toUpperCase(), ignored: false, ...more });

function visit(saved, account, people = ['ada', 'ben', 'eve'].map((name) => person(name))) {
  const storage = { getItem: (key) => saved[key] ?? null, setItem: (key, text) => (saved[key] = text) };
  const sent = [];
  const roster = new Roster((message) => sent.push(message), new Boundaries(() => storage, account), () => 0);
  const join = () => {
    roster.receive({ type: 'welcome', player: 'ada' });
    roster.receive({ type: 'people', accounts: true, people });
  };
  join();
  return { roster, sent, join, consent: () => sent.findLast(({ command }) => command)?.command.consent };
}

test('what each may do is remembered for its account, and a stricter rule for everybody takes friends with it', () => {
  const saved = {};
  const first = visit(saved, 2);
  assert.deepEqual(first.sent, [], "a scene's own consent stands");
  first.roster.allow('grab', 'ben');
  first.roster.ignore('eve', true);

  const { roster, sent, consent } = visit(saved, 2);
  assert.deepEqual(consent(), { touch: { except: ['eve'] }, push: ['ben'], grab: ['ben'] });
  assert.deepEqual(sent.at(-1), { type: 'ignore', who: 'eve', on: true });
  roster.allow('push');
  assert.deepEqual(consent(), { touch: { except: ['eve'] }, push: { except: ['eve'] }, grab: ['ben'] });
  roster.allow('nothing');
  assert.deepEqual(consent(), { touch: 'nobody', push: 'nobody', grab: 'nobody' });
  assert.equal(visit(saved, 3).consent(), undefined);
});

test('what was chosen for somebody never passes to the next bearer of their name', () => {
  const heirs = [person('ada'), person('ben', { id: 8 }), person('eve', { id: 9 })];
  const usual = { touch: 'everybody', push: 'nobody', grab: 'nobody' };
  for (const account of [2, undefined]) {
    const saved = {};
    const { roster, consent } = visit(saved, account);
    roster.allow('grab', 'ben');
    roster.ignore('eve', true);
    const { sent } = visit({ ...saved }, account, heirs);
    assert.doesNotMatch(JSON.stringify(sent), /ben|"ignore"/, 'after a reload, not even for a moment');
    assert.deepEqual(sent.at(-1).command.consent, usual);

    roster.receive({ type: 'people', people: [person('ada')] });
    assert.deepEqual(consent(), { ...usual, touch: { except: ['eve'] } }, 'a refusal stands while they are away');
    roster.receive({ type: 'people', people: [person('ada'), person('ben')] });
    assert.deepEqual(consent().grab, ['ben']);
    roster.receive({ type: 'people', people: heirs });
    assert.deepEqual(consent(), usual);
  }
});

test("nobody passes for another by their display name, and a line that is deleted goes", () => {
  const people = [person('ada'), person('ben', { name: 'Kim' }), person('kim')];
  const { roster } = visit({}, 2, people);
  const authors = [['ada', 'Ada'], ['kim', 'Kim'], ['ben', 'Kim'], ['eve', 'Оlive'], ['eve', 'Kim (@kim)'.padEnd(99, '.')]];
  authors.forEach(([from, name], i) => roster.receive({ type: 'text', id: i + 1, from, name, text: 'Hi' }));
  assert.deepEqual(
    roster.entries.map(({ name }) => name),
    ['Ada', 'Kim (@kim)', 'Kim (@ben)', 'Оlive (@eve)', `${'Kim (@kim)'.padEnd(27, '.')}… (@eve)`],
  );
  const after = (message) => (roster.receive(message), roster.entries.map(({ id }) => id));
  assert.deepEqual(after({ type: 'text_deleted', id: 2 }), [1, 3, 4, 5]);
  assert.deepEqual(after({ type: 'text_deleted', from: 'eve' }), [1, 3]);
  assert.deepEqual(after({ type: 'text_deleted', through: 2 }), [3]);
  assert.deepEqual(after({ type: 'welcome', player: 'ada' }), [], 'it may have missed a deletion');
});

test('a name without an account is forgotten, and damaged or newer settings allow no more than the default', () => {
  const saved = {};
  visit(saved, undefined).roster.allow('grab', 'ben');
  assert.equal(visit(saved, undefined).consent().grab, 'nobody');
  const damaged = ['{', 'null', '{"version":1,"everybody":7,"people":[null,3]}'];
  for (const text of [...damaged, '{"version":2,"everybody":"grab"}']) {
    assert.equal(visit({ 'tactus.boundaries.2': text }, 2).consent(), undefined);
  }
});

test('a text is sent again until it is stored, shows once, and says why it was refused', () => {
  const { roster, sent, join } = visit({}, 2);
  assert.equal(roster.write('é'.repeat(1001)), false);
  for (const text of ['hello', 'again']) roster.write(text);
  const [hello, again] = sent.splice(0);
  join();
  assert.deepEqual(sent, [hello, again]);
  const stored = { type: 'text', id: 1, from: 'ada', name: 'ADA', text: 'hello' };
  roster.receive({ ...stored, earlier: true });
  roster.receive({ ...stored, key: hello.key });
  roster.receive({ type: 'error', key: again.key, message: 'the disk is full' });
  roster.receive({ type: 'people', people: [person('ada'), person('ben'), person('kim')] });
  assert.deepEqual(roster.entries.map(describeEntry), [
    'ADA: again (not sent: the disk is full)',
    'ADA: hello',
    'KIM joined',
    'EVE left',
  ]);
});
