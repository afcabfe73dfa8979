import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';

const { Store } = await importSource('menu/store.ts');
const { joiningCommands } = await importSource('menu/settings.ts');
const KEY = 'tactus.settings';

function load(items) {
  const storage = {
    getItem: (key) => items[key] ?? null,
    setItem: (key, text) => (items[key] = text),
    removeItem: (key) => delete items[key],
  };
  const warnings = [];
  const store = new Store(
    () => storage,
    (message) => warnings.push(message),
  );
  store.load();
  return { store, storage, warnings };
}

const SHOWING = { setVolume() {}, showCaptions() {}, showBalance() {}, showFeelings() {}, speakAnswers() {} };

test("joining sends only the user's choices and the app's defaults", () => {
  assert.deepEqual(joiningCommands({}), [{ do: 'tune', tuning: { menu: 'on', side_panel: 'on', turning: 'snap', teleporting: 'on' } }]);
  assert.deepEqual(joiningCommands({ turning: 'off', vignette: 0, body: 'on', volume: 1 }), [
    { do: 'tune', tuning: { menu: 'on', side_panel: 'on', turning: 'off', teleporting: 'on', vignette: 0 } },
    { do: 'set_rig', rig: 'full' },
  ]);
});

test('unknown keys and values are not used, and outlast a change', () => {
  const settings = { strength: 'titan', turning: 'smooth', hat: true };
  const saved = { version: 1, theme: 'light', settings, profile: { eye_height: 40, arm_length: 0.6, shin: 0.4 } };
  const items = { [KEY]: JSON.stringify(saved) };
  const { store, warnings } = load(items);
  assert.deepEqual([store.chosen, store.profile, warnings], [{ turning: 'smooth' }, { arm_length: 0.6 }, []]);
  store.choose('volume', 0);
  assert.deepEqual(JSON.parse(items[KEY]), { ...saved, settings: { ...settings, volume: 0 } });
});

test('two tabs keep what each other chose', () => {
  const items = {};
  const [first, second] = [load(items), load(items)];
  first.store.choose('body', 'on');
  second.store.choose('volume', 0);
  assert.deepEqual(load(items).store.chosen, { body: 'on', volume: 0 });
});

test('damaged data is set aside, each time, and saving goes on', () => {
  const damaged = ['{"version":1,"sett', '', 'null', '[]', '{"version":"1"}', '{"version":1,"settings":7}'];
  const items = {};
  for (const text of damaged) {
    items[KEY] = text;
    const { store, warnings } = load(items);
    store.choose('body', 'on');
    assert.match(warnings.join(), /damaged/);
    assert.deepEqual(load(items).store.chosen, { body: 'on' });
  }
  delete items[KEY];
  assert.deepEqual(Object.values(items), damaged);
});

test('newer data is left untouched, and choices still apply', () => {
  const text = '{"version":2,"settings":["body"]}';
  const items = { [KEY]: text };
  const { store, warnings } = load(items);
  store.choose('body', 'on');
  store.setProfile({ arm_length: 0.6 });
  assert.deepEqual([items, store.chosen, warnings.length], [{ [KEY]: text }, { body: 'on' }, 1]);
  assert.match(warnings[0], /newer/);
});

test('a full storage is reported, and choices still apply', () => {
  const { store, storage, warnings } = load({});
  storage.setItem = () => {
    throw new Error('quota exceeded');
  };
  store.choose('body', 'on');
  assert.deepEqual(store.chosen, { body: 'on' });
  assert.match(warnings.join(), /not letting/);
});

test('a calibration that comes unasked is saved without a word, and sent on the next join', async (t) => {
  const { MenuModel } = await importSource('menu/model.ts');
  const { storage } = load({});
  Object.defineProperty(globalThis, 'localStorage', { value: storage, configurable: true });
  t.after(() => delete globalThis.localStorage);
  const [said, sent] = [[], []];
  const host = { send: ({ command }) => sent.push(command), toast: (text) => said.push(text), ...SHOWING };
  const profile = { eye_height: 1.6, hip_height: 0.88, shin_length: 0.41 };
  const room = { player: 'ada', self: { profile: { ...profile, arm_length: 0.72 }, measured: Object.keys(profile) } };
  const model = new MenuModel(host);
  model.join(room);
  model.observe([{ type: 'calibrated', player: 'ada' }]);
  assert.deepEqual([said, model.outcome], [[], undefined]);

  const next = new MenuModel(host);
  next.load();
  next.join(room);
  assert.deepEqual(sent.at(-1), { do: 'set_profile', profile, player: 'ada' });
});
