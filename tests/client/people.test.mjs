// The page's list of people, with no page and no server.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';

const { Boundaries } = await importSource('people/boundaries.ts');
const { describeEntry, Roster } = await importSource('people/roster.ts');

const person = (player, more) => ({ player, name: player.toUpperCase(), ignored: false, muted: false, ...more });

function visit(saved, account) {
  const storage = { getItem: (key) => saved[key] ?? null, setItem: (key, text) => (saved[key] = text) };
  const sent = [];
  const roster = new Roster((message) => sent.push(message), new Boundaries(() => storage, account), () => 0);
  const join = () => {
    roster.receive({ type: 'welcome', player: 'ada' });
    roster.receive({ type: 'people', accounts: true, people: ['ada', 'ben', 'eve'].map((name) => person(name)) });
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
