// Every message and command of the socket, from everybody.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { addGuest, startWithAccounts } from '../support/accounts.mjs';
import { socketStatus } from '../support/client.mjs';
import { program } from '../support/server.mjs';
import { all, ball, enter, errorsByBatch, errorsFor, refusal, settle } from './company.mjs';
import { scene } from './fixture.mjs';

const RANKS = ['visitor', 'moderator', 'host', 'nobody'];
const [VISITOR, MODERATOR, HOST, NOBODY] = RANKS;
const OWN = { player: true };
const HAND = { ...OWN, hand: 'right' };
const KAI = { character: 'kai' };

/** Who may send each, and a sample of its keys. A `player` is the sender's own. */
const COMMANDS = {
  spawn: [VISITOR, { body: ball('ball') }],
  remove: [VISITOR, { body: 'ball' }],
  join: [NOBODY, { player: { name: 'eve' } }],
  leave: [NOBODY, OWN],
  tune: [VISITOR, { ...OWN, tuning: { hand_force: 300 } }],
  acquire: [VISITOR, HAND],
  set_target: [VISITOR, HAND],
  cycle_target: [VISITOR, HAND],
  drop: [VISITOR, HAND],
  throw: [VISITOR, HAND],
  change_distance: [VISITOR, { ...HAND, distance: 1 }],
  rotate: [VISITOR, { ...HAND, turn: [0, 1, 0] }],
  toggle_placement: [VISITOR, HAND],
  teleport: [VISITOR, { ...OWN, to: [4, 0, 4] }],
  turn: [VISITOR, { ...OWN, angle: 1 }],
  set_rig: [VISITOR, { ...OWN, rig: 'hands' }],
  set_profile: [VISITOR, { ...OWN, profile: { eye_height: 1.6 } }],
  calibrate: [VISITOR, OWN],
  cancel_calibration: [VISITOR, OWN],
  open_panel: [VISITOR, HAND],
  close_panel: [VISITOR, OWN],
  wear: [VISITOR, OWN],
  embody: [HOST, OWN],
  add_character: [HOST, { character: { name: 'lin', pose: [-3, 0, -3] } }],
  remove_character: [HOST, { character: 'lin' }],
  set_avatar: [HOST, KAI],
  play: [VISITOR, KAI],
  express: [VISITOR, { ...KAI, expression: 'happy' }],
  act: [VISITOR, { ...KAI, action: 'wave' }],
  probe: [HOST, { ...KAI, points: [[0, 1, 0]] }],
  set_stasis: [HOST, { ...KAI, ...OWN, on: false }],
  edit_skin: [HOST, { ...KAI, to: [0, 1, 0] }],
  undo_skin: [HOST, KAI],
  push: [VISITOR, { ...KAI, bone: 'chest', impulse: [1, 0, 0] }],
  set_hold_mode: [VISITOR, { ...KAI, on: false }],
  set_boundaries: [HOST, { ...KAI, boundaries: {} }],
  edit_room: [HOST, { ...OWN, edit: { kind: 'paint', target: 'walls', color: '#336699' } }],
  set_origin: [VISITOR, { ...OWN, pose: [5, 0, 5] }],
  set_room: [NOBODY, {}],
  say: [VISITOR, { ...OWN, text: 'Good morning.' }],
  speak: [NOBODY, { ...KAI, text: 'I agree.' }],
  set_mood: [NOBODY, { ...KAI, valence: 1 }],
  animate: [VISITOR, { ...KAI, animation: { name: 'nod', keyframes: [{ time: 1, degrees: { head: { bend: 9 } } }] } }],
  set_consent: [VISITOR, { ...OWN, consent: { touch: 'nobody' } }],
};

/** By type, and then any `do`. */
const MESSAGES = {
  input: [VISITOR, { seq: 0, time: 0, input: {} }],
  avatar: [VISITOR, { asset: null }],
  display: [VISITOR, {}],
  microphone: [VISITOR, { mode: 'off' }],
  chat: [VISITOR, { do: 'stop' }],
  text: [VISITOR, { text: 'Hello.' }],
  ignore: [VISITOR, { who: 'eve', on: false }],
  moderate: [MODERATOR, { do: 'unmute', who: 'gus' }],
  approve: [HOST, { id: 1, answer: 'deny' }],
  'board place': [HOST],
  'board clear': [MODERATOR],
  'board remove': [HOST],
  'screen play': [VISITOR],
  'screen pause': [VISITOR],
  'screen seek': [VISITOR, { position: 1 }],
  'screen stop': [VISITOR],
  clock: [VISITOR, { sent: 1 }],
  save: [HOST, { name: 'Walked' }],
  reset: [HOST, {}],
  open: [HOST, { place: 'scene' }],
};

/** What is allowed may still find nothing to act on. */
const NOTHING_THERE = /isn't open|no video|whiteboard/;

const command = (verb, keys, player) => ({
  type: 'command',
  command: { do: verb, ...keys, ...(keys.player === true && { player }) },
});

function* samples(player) {
  for (const [verb, [least, keys]] of Object.entries(COMMANDS)) yield [least, command(verb, keys, player)];
  for (const [name, [least, keys]] of Object.entries(MESSAGES)) {
    const [type, verb] = name.split(' ');
    yield [least, { type, do: verb, ...keys }];
  }
}

test('the walk has every rule of the server, and every command of the library', () => {
  const rules = execFileSync(program, ['serve', '--socket-rules'], { encoding: 'utf8' }).trim().split('\n');
  const served = rules.map(JSON.parse).map((rule) => [[rule.type, rule.do].filter(Boolean).join(' '), rule.least]);
  const walked = [
    ...Object.entries(COMMANDS).map(([verb, [least]]) => [`command ${verb}`, least]),
    ...Object.entries(MESSAGES).map(([name, [least]]) => [name, least]),
  ];
  assert.deepEqual(Object.fromEntries(served), Object.fromEntries(walked));

  const header = readFileSync(new URL('../../include/tactus/command.h', import.meta.url), 'utf8');
  const kinds = [...header.matchAll(/^ {4}TAC_COMMAND_(\w+),/gm)].map(([, kind]) => kind.toLowerCase());
  assert.deepEqual(kinds, ['unknown', ...Object.keys(COMMANDS)]);
});

test("in a member's room", async (t) => {
  const people = ['admin', 'ada', 'ben'];
  const { server, stranger, owner, admin, ada, ben } = await startWithAccounts({ scene, people });
  t.after(() => server.stop());
  const { id } = await ada.must('POST', '/rooms', { title: 'Den' });
  const gus = await addGuest(ada, 'gus', id);

  await t.test('nobody gets in uninvited, whatever their role, or learns that it exists', async () => {
    for (const room of [id, 'main', 'none']) assert.equal(await socketStatus(server, stranger.socket(room)), 401);
    for (const person of [ben, admin, owner]) assert.equal(await refusal(person, id), 4404);
    for (const room of ['none', 'x'.repeat(300), 'MAIN']) assert.equal(await refusal(ben, room), 4404);
    assert.equal(await refusal(gus, 'main'), 4404);
  });

  for (const name of ['ben', 'adam']) await ada.must('POST', `/rooms/${id}/entry`, { name });
  const [host, guest, member, moderator] = await Promise.all([ada, gus, ben, admin].map((each) => enter(each, id)));
  const visitors = [guest, member, moderator];

  async function walk(client, rank) {
    const sent = [...samples(client.welcome.player)];
    const answers = await errorsByBatch(client, sent.map(([, message]) => [message]));
    for (const [i, [least, message]] of sent.entries()) {
      const errors = answers[i].filter(({ message }) => !NOTHING_THERE.test(message));
      const expected = RANKS.indexOf(rank) >= RANKS.indexOf(least) ? [] : [true];
      assert.deepEqual(errors.map(({ denied }) => denied), expected, JSON.stringify([rank, message, errors]));
    }
    await settle(client);
  }

  async function recorded() {
    const { text } = await ada.get(`/recording?room=${id}`);
    return new Set([...text.matchAll(/"do": ?"(\w+)"/g)].map(([, verb]) => verb));
  }

  await t.test('a guest, a member and an admin may do what a visitor may, and the world gets no more', async () => {
    await walk(guest, VISITOR);
    await walk(member, VISITOR);
    await walk(moderator, MODERATOR);
    const verbs = await recorded();
    for (const [verb, [least]] of Object.entries(COMMANDS))
      if (verb !== 'join') assert.equal(verbs.has(verb), least === VISITOR, verb);
    assert.deepEqual([all(host, 'saved').length, all(host, 'place').length], [0, 1]);
  });

  await t.test("nobody, not even the host, acts for another's player or in another room", async () => {
    const named = Object.entries(COMMANDS).filter(([, [, keys]]) => keys.player === true);
    for (const client of [host, ...visitors]) {
      const other = client === member ? 'ada' : 'ben';
      const forged = [
        ...named.map(([verb, [, keys]]) => command(verb, keys, other)),
        { type: 'input', ...MESSAGES.input[1], player: other },
        { type: 'text', text: 'It was me.', player: other },
        { type: 'text', text: 'Elsewhere.', room: 'main' },
      ];
      assert.equal((await errorsFor(client, ...forged)).length, forged.length);
    }
  });

  await t.test("a visitor's props, strength and pushes have limits, and the room's things aren't theirs", async () => {
    const joints = [{ kind: 'fixed', to: 'cube' }];
    const props = [{ mass: 0 }, { mass: 500 }, { shape: { box: [9, 1, 1] } }, { velocity: [0, 0, 90] }, { joints }];
    const excesses = [
      ...props.map((more) => command('spawn', { body: ball('big', more) })),
      command('tune', { ...OWN, tuning: { hand_force: 5000 } }, 'ben'),
      command('push', { ...KAI, bone: 'chest', impulse: [5000, 0, 0] }),
      { type: 'avatar', asset: null, ...KAI },
    ];
    assert.deepEqual((await errorsFor(member, ...excesses)).map(({ denied }) => denied), excesses.map(() => true));

    guest.command({ do: 'spawn', body: ball('mine') });
    await member.frame(({ bodies }) => bodies.mine);
    member.command({ do: 'spawn', body: ball('cube') });
    await member.next('error', ({ message }) => /already/.test(message));
    for (const body of ['mine', 'cube']) {
      member.command({ do: 'remove', body });
      assert.ok((await member.next('error')).denied);
    }
    for (let i = 0; i < 24; i++) guest.command({ do: 'spawn', body: ball(`more-${i}`, { pose: [i, 0.05, 9] }) });
    await guest.next('error', ({ message }) => /at most 24 props/.test(message));
    await host.frame(({ bodies }) => bodies.cube && bodies.mine && bodies['more-22'] && !bodies['more-23']);
  });

  await t.test("words are held to the same standing, and their answers are the speaker's alone", async () => {
    const environments = all(host, 'environment').length;
    host.events.length = 0;
    for (const text of ['Computer, let it snow', 'make it rain', 'save the scene as Den', 'go to the stage']) {
      member.command({ do: 'say', player: 'ben', text, typed: !text.startsWith('Computer') });
      assert.ok((await member.event({ type: 'answered' })).failed, text);
    }
    await settle(host);
    assert.deepEqual(host.events.filter(({ player, speaker }) => (player ?? speaker) === 'ben'), []);
    assert.deepEqual([all(host, 'environment').length, all(host, 'place').length], [environments, 1]);
    host.command({ do: 'say', player: 'ada', text: 'let it snow', typed: true });
    await member.next('environment', ({ environment }) => environment.weather === 'snow');
  });

  await t.test('the host may do all but what nobody may', async () => {
    await walk(host, HOST);
    const verbs = await recorded();
    for (const [verb, [least]] of Object.entries(COMMANDS)) assert.ok(least === NOBODY || verbs.has(verb), verb);
    await host.frame(() => all(host, 'saved').length === 1 && all(host, 'place').length > 1);
  });

  await t.test('each kind has a rate and a size, and a flood closes only its own socket', async () => {
    const [text, ignore] = [{ type: 'text', text: 'Again.', key: 'k' }, { type: 'ignore', who: 'eve' }];
    for (const sent of [text, ignore, command('spawn', { body: ball('b') })]) {
      const errors = await errorsFor(moderator, ...Array(200).fill(sent));
      assert.ok(errors.some(({ message }) => /too many messages/.test(message)), sent.type);
    }
    assert.match((await errorsFor(member, { type: 'text', text: 'é'.repeat(1001) }))[0].message, /2000/);
    const padding = Buffer.alloc(1 << 20);
    while (guest.socket.readyState === guest.socket.OPEN) await new Promise((sent) => guest.socket.send(padding, sent));
    assert.ok([4429, 1006].includes(await guest.closed));
    await settle(member);
  });
});
