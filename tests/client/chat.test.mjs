// The conversation as the client keeps it, and the chat's panels in the headset. None of it needs a browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Quaternion, Vector3 } from 'three';
import { importSource } from '../support/source.mjs';

const [{ Conversation }, { HeadsetChat }, { describeArguments, statusOf }, { Caption }, { Portrait }] =
  await Promise.all(
    ['chat/conversation', 'chat/headset/headset-chat', 'chat/wording', 'chat/caption', 'view/portrait'].map((name) =>
      importSource(`${name}.ts`),
    ),
  );

const HEAD = [0, 1.6, 0, 0, 0, 0, 1];
const mindsOf = (states, persona = 1) => ({
  type: 'minds',
  host: true,
  characters: Object.fromEntries(
    Object.entries(states).map(([name, state]) => [name, { state, detail: 'why', persona: { id: persona } }]),
  ),
});
const lineOf = (id, text, more) => ({
  type: 'line',
  character: 'kai',
  id,
  kind: 'character',
  text,
  status: 'done',
  time: Date.now() / 1000,
  ...more,
});
const approvalOf = (id, more) => ({
  type: 'approval',
  id,
  character: 'kai',
  server: 'files',
  tool: 'write',
  arguments: '{}',
  status: 'asked',
  ...more,
});
const frameOf = (...events) => ({ type: 'frame', frame: { events } });

/** A client that has joined, with a clock that the test turns. `sent` is what went to the server. */
function join() {
  const [sent, clock] = [[], { time: 0 }];
  const now = () => clock.time;
  const talk = new Conversation((message) => sent.push(message), now);
  const receive = (...messages) => messages.forEach((message) => talk.receive(message));
  const welcome = (player = 'ada') => receive({ type: 'welcome', player }, mindsOf({ kai: 'idle', rose: 'idle' }));
  welcome();
  const context = { talk, now, voice: { mode: 'off', passive: [], state: { phase: 'off' } }, services: {} };
  return { talk, sent, clock, receive, welcome, context };
}

/** The same in a headset, whose signs aren't painted. `self` is the player in the newest frame. */
function immerse() {
  const client = { ...join(), self: { right: {} }, alerts: 0 };
  const host = { send: (message) => client.sent.push(message.command), alert: () => client.alerts++ };
  const headset = Object.assign(new HeadsetChat(client.context, host), { immersed: true });
  headset.object.update = (_, caption, banners) => Object.assign(client, { caption, banners });
  const pass = (seconds) => {
    headset.update(HEAD, client.self, false, 0);
    client.clock.time += seconds;
  };
  return Object.assign(client, { headset, pass });
}

function middleOf(leaf, id) {
  const { x, y, width, height } = leaf.picture().keys.find((key) => key.id === id);
  return [(x + width / 2) / 1000, (y + height / 2) / 1000];
}

function click(leaf, id) {
  const place = middleOf(leaf, id);
  leaf.press(place);
  leaf.release(place);
}

const textsOf = (list) => list.map(({ text }) => text);

test('a streaming line grows in its place, and each character and persona has lines of their own', () => {
  const { talk, receive } = join();
  receive(lineOf(1, 'One', { status: 'streaming' }), lineOf(2, 'Sits.'), lineOf(1, 'Hers', { character: 'rose' }));
  receive(lineOf(1, 'One two.'));
  assert.deepEqual(textsOf(talk.lines), ['One two.', 'Sits.']);
  talk.wanted = 'rose';
  assert.deepEqual(textsOf(talk.lines), ['Hers']);
  receive(mindsOf({ rose: 'idle' }, 2));
  assert.deepEqual(talk.lines, []);
});

test('each state says what can be done about it, and a dismissed character stays the one talked to', () => {
  const { talk, receive } = join();
  const remedies = {
    no_model: 'set_model',
    thinking: 'stop',
    retrying: 'stop',
    failed: 'retry',
    dismissed: 'bring_back',
  };
  for (const [state, remedy] of Object.entries(remedies)) {
    receive(mindsOf({ kai: state, rose: 'idle' }));
    assert.equal(statusOf(talk).remedy, remedy);
    assert.equal(statusOf(talk).detail === 'why', state === 'retrying' || state === 'failed');
  }
  receive(mindsOf({}));
  assert.equal(statusOf(talk).remedy, 'open_stage');
});

test('what is sent without a connection goes once it is back, and nothing goes twice', () => {
  const { talk, sent, receive, welcome } = join();
  for (const text of ['arrived', 'arrived unconfirmed', 'lost']) talk.say(text);
  receive(frameOf({ type: 'said', player: 'ada', text: 'arrived' }, { type: 'said', player: 'bo', text: 'lost' }));
  talk.loseConnection();
  talk.say('later');
  assert.equal(sent.length, 3);

  welcome('ada2');
  receive(lineOf(1, 'arrived unconfirmed', { kind: 'player' }));
  const later = { do: 'say', player: 'ada2', character: 'kai', text: 'later', typed: true };
  assert.deepEqual(sent.slice(3), [{ type: 'command', command: later }]);
  receive(frameOf({ type: 'refused', player: 'ada2', command: 'say', reason: 'no' }));
  const left = talk.outbox.letters.map(({ text, state }) => `${text} ${state}`);
  assert.deepEqual(left, ['lost doubtful', 'later refused']);
});

test('a reply is captioned for a while, and history and an old failure never are', () => {
  const { context, clock, receive } = join();
  const caption = new Caption(context);
  receive(lineOf(1, 'Just before the reload'), mindsOf({ kai: 'failed' }));
  clock.time = 3;
  receive(lineOf(2, 'Yesterday', { time: 1e9 }));
  assert.equal(caption.current, undefined);
  receive(mindsOf({ kai: 'idle' }), lineOf(3, 'Hello'));
  assert.equal(caption.current.text, 'Hello');
  clock.time = 60;
  assert.equal(caption.current, undefined);
  receive(lineOf(4, 'Hi', { kind: 'player' }), mindsOf({ kai: 'failed' }));
  assert.equal(caption.current.title, 'Kai could not answer');
});

test('arguments are shown whole, with their numbers as given and nothing unseen', () => {
  const given = '{"n":12345678901234567890,"n":[],"run":"ls  {a,b}\\" \u202e\u{e0041}\u00a0"}';
  const shown = [
    '{',
    '  "n": 12345678901234567890,',
    '  "n": [],',
    '  "run": "ls  {a,b}\\" \\u{202e}\\u{e0041}\\u{a0}"',
    '}',
  ];
  assert.equal(describeArguments(given), shown.join('\n'));
  assert.equal(describeArguments({ a: 1 }), '{\n  "a": 1\n}');
});

test('in the headset a request opens the panel, and no press that began too soon answers it', () => {
  const client = immerse();
  const { headset, pass, receive, self, sent } = client;
  receive(approvalOf(1), approvalOf(2));
  pass(5);
  assert.deepEqual([client.alerts, sent.splice(0)], [1, [{ do: 'open_panel', player: 'ada', hand: 'head' }]]);

  self.panel = {};
  pass(0.3);
  const allow = middleOf(headset.front, 'approval/Allow once');
  headset.front.press(allow);
  pass(1);
  headset.front.release(allow);
  Object.assign(self, { panel: { hand: 'right', pointer: 'touch' }, right: { touching: true } });
  pass(1);
  click(headset.front, 'approval/Allow once');
  assert.deepEqual(sent, []);

  self.right.touching = false;
  pass(1);
  click(headset.front, 'approval/Allow once');
  pass(0.1);
  click(headset.front, 'approval/Allow once');
  assert.deepEqual(sent.splice(0), [{ type: 'approve', id: 1, answer: 'once' }]);
  receive(approvalOf(2, { status: 'expired' }));
  pass(0.1);
  assert.deepEqual([headset.front, sent, client.banners], [undefined, [{ do: 'close_panel', player: 'ada' }], []]);
});

test('in the headset every character of long arguments can be scrolled to', () => {
  const { headset, pass, receive } = immerse();
  const text = Array.from({ length: 400 }, (_, i) => `${i} 語😀`).join('  ');
  receive(approvalOf(1, { arguments: JSON.stringify({ text }) }));
  pass(0);
  const rows = new Set();
  for (let page = 0; page < 12; page++, click(headset.front, 'panel/Down')) {
    for (const line of headset.front.picture().lines) if (line.kind === 'code') rows.add(line.text);
  }
  assert.equal([...rows].join(''), `{  "text": "${text}"}`);
});

test('the side panel follows a reply, but not while it is scrolled back', () => {
  const { headset, receive } = immerse();
  const last = () => headset.side.picture().lines.at(-1).text;
  for (let id = 1; id <= 30; id++) receive(lineOf(id, `Line ${id}`));
  assert.equal(last(), 'Kai: Line 30');
  click(headset.side, 'panel/Up');
  const back = last();
  receive(lineOf(31, `${'word '.repeat(30)}end`));
  assert.deepEqual([last(), back === 'Kai: Line 30'], [back, false]);
  headset.side.scroll(1000);
  assert.match(last(), /^(word ){2,10}end$/);
  receive(lineOf(32, 'Newest'), lineOf(33, ''));
  assert.equal(last(), 'Kai: Newest');
});

test('the side panel chooses whom to talk to, and gives them a persona', async () => {
  const { context, headset, talk } = immerse();
  const given = [];
  context.services.personas = async () => [{ id: 7, name: 'Wren', character: null }];
  context.services.givePersona = async (...both) => given.push(both);
  click(headset.side, 'chat/Persona…');
  await new Promise(setImmediate);
  for (const id of ['Talk to/rose', 'Persona/7', 'chooser/‹ Back']) click(headset.side, id);
  assert.deepEqual([talk.character, given], ['rose', [[7, 'rose']]]);
  assert.match(headset.side.picture().lines[0].text, /^Rose/);
});

test('the chat page sees a face from the front and upright, however they stand or lie', () => {
  const eyes = new Vector3(1, 0.9, -2);
  for (const lean of [0, Math.PI / 2, -Math.PI / 2]) {
    for (const heading of [0, 1, 2, 3, 4, 5]) {
      const turn = new Quaternion().setFromAxisAngle(new Vector3(0, 1, 0), heading);
      turn.multiply(new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), lean));
      const at = (x, y) => [...new Vector3(x, y, 0).applyQuaternion(turn).add(eyes).toArray(), ...turn.toArray()];
      const joints = { chest: at(0, -0.4), leftUpperArm: at(-0.17, -0.2), rightUpperArm: at(0.17, -0.2) };
      const shot = new Portrait().faceOn({ eyes: at(0, 0), joints, crown: 0.1 }, new Vector3(...HEAD), 1, 0);
      const own = (way) => way.applyQuaternion(turn.clone().invert());
      assert.ok(own(new Vector3(...shot).sub(eyes)).angleTo(new Vector3(0, 0, -1)) < 0.55, `${lean} ${heading}`);
      assert.ok(own(new Vector3(0, 1, 0).applyQuaternion(new Quaternion(...shot.slice(3)))).y > 0.99);
    }
  }
});
