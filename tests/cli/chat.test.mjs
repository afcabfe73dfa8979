// `tactus chat` against a scripted model. The sentences are model-written.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chat, dataFolder, occurrences, startChat, startMindModel } from '../support/talk.mjs';
import { file } from './program.mjs';

const scan = fileURLToPath(new URL('../../scenes/flat.scan.json', import.meta.url));
const echo = ({ words }) => `You said ${words.replaceAll('\n\n', ' + ')}.`;
const refusal = (status) => ({ status, retryAfter: 0.01, message: 'not now' });

/** `say` pipes lines into a new run, which has the same data as the last. */
async function setUp(t, scripts) {
  const [model, data] = await Promise.all([startMindModel(t, scripts), dataFolder(t)]);
  const options = (more) => ({ ...more, env: { ...model.env, ...more?.env } });
  return {
    model,
    data,
    say: (input, more) => chat(data, input, options(more)),
    start: (more) => startChat(data, options(more)),
  };
}

describe('tactus chat', { concurrency: 4 }, () => {
  test('piped lines are answered in order, whatever their bytes, and the next run resumes', async (t) => {
    const { model, say } = await setUp(t, { main: (request) => ({ text: echo(request), split: 7 }) });
    const input = Buffer.concat([Buffer.from('\uFEFFone\r\n\r\n  \ncaf'), Buffer.of(0xe9), Buffer.from('\n三')]);
    assert.deepEqual(await say(input), { stdout: 'You said one.\nYou said caf\uFFFD.\nYou said 三.\n', stderr: '' });

    model.main = 'Kai: \u001b]0;title\u0007\u001b[2JStill\u009b here.\r';
    assert.equal((await say(['four'])).stdout, 'Still here.\n');
    const [before, after] = model.turns().slice(-2);
    assert.deepEqual(
      after.body.messages.slice(1, 3).map(({ content }) => content),
      ['one', 'You said one.'],
    );
    assert.deepEqual(after.body.messages.slice(0, 5), before.body.messages.slice(0, 5), 'a cache holds the start');
    assert.match(after.system, /^You are Kai \(they\/them\)/);
    assert.match(after.said, /repeating yourself.*"You said"/);
  });

  test('with no model it says so once, and commands and requests still work', async (t) => {
    const { model, data, say } = await setUp(t, { main: echo });
    const { stdout, stderr } = await chat(data, ['kneel', 'Computer, status']);
    assert.match(stdout, /Kai will kneel[^]*Kai is .*kneeling/);
    assert.equal(occurrences(stderr, 'OPENAI_BASE_URL'), 1);
    const talk = await chat(data, ['hello', 'anyone?'], { status: 1 });
    assert.equal(occurrences(talk.stderr, 'OPENAI_BASE_URL'), 1);
    assert.equal((await say([])).stdout, 'You said hello + anyone?.\n');
    assert.equal(model.turns().length, 1);
    assert.doesNotMatch(model.turns()[0].body.messages.at(-1).content, /^kneel/m, 'an old request is not fresh');
  });

  test('it says that a conversation will be lost, if it cannot be written', async (t) => {
    const data = await dataFolder(t);
    mkdirSync(join(data, 'tactus.db'));
    const { stderr } = await chat(data, ['hello'], { status: 1 });
    assert.match(stderr, /conversations.* will be lost[^]*Nothing is kept/);
  });

  test('"come and sit with me" ends with them seated and told so once, and a habit outlasts a restart', async (t) => {
    const director = ({ prompt }) => ({ json: { action: /settled/i.test(prompt) ? 'draw_up_knee' : 'none' } });
    const { model, say } = await setUp(t, { director });
    const lines = ['come and sit with me', 'Computer, status', 'comfy?', 'good'];
    const { stdout, stderr } = await say(lines, { args: [scan] });
    assert.match(stdout, /^Hello there\.\n/);
    assert.match(stderr, /^Computer: Kai will sit/m);
    assert.match(stdout, /kai is (sitting|seated)/i);
    assert.deepEqual(
      model.turns().map(({ prompt }) => occurrences(prompt, 'you (have )?sat down')),
      [0, 1, 0],
    );
    const followUps = () => model.chats.filter(({ role, prompt }) => role === 'director' && /settled/i.test(prompt));
    assert.match((await say(['come and sit with me', 'Computer, status'])).stdout, /kai is .*sitting/i, 'on the stage');
    assert.doesNotMatch(followUps()[0].prompt, /draw_up_knee.*\b1\b/);
    assert.match(followUps().at(-1).prompt, /draw_up_knee.*\b1\b/);
  });

  test('a director that answers in prose, or names a couch that is not there, is handled', async (t) => {
    const { model, start } = await setUp(t, { director: { json: { action: 'sit_on', target: 'couch' } } });
    const running = start();
    running.write('you look worn out, try that couch\n');
    assert.match((await model.turn('that couch')).said, /no couch/i);

    model.director = 'I think the character should kneel down now.';
    running.write('would you get down to my level, friend\nComputer, status\n');
    assert.match((await running.end()).stdout, /kai is .*kneeling/i);
  });

  test('what they promise, their body does', async (t) => {
    const director = ({ prompt }) => ({ json: { action: prompt.includes("I'll kneel") ? 'kneel' : 'none' } });
    const { say } = await setUp(t, { main: "All right, I'll kneel.", director });
    assert.match((await say(['surprise me', 'Computer, status'])).stdout, /kai is .*kneeling/i);
  });

  test('a false claim to have been touched is never shown or kept, and corrections are bounded', async (t) => {
    const lie = "I love how you're stroking my hair.";
    const tale = `${lie} It is nice. So gentle. Anyway, how is work?`;
    const tries = [
      [`Hello. ${lie} More.`, 'Hello. Nice to see you.'],
      [`Hello Ada. ${lie}`, 'Hi Ada! Well.'],
      [`Good day. ${lie}`, 'Good day, sit.'],
      [tale, tale, tale],
      [lie],
    ];
    const { model, say } = await setUp(t, { main: tries.flat() });
    const replies = (await say(['hi', 'hello', 'hey', 'well?', 'again'])).stdout.split('\n');
    const mended = ['Hello. Nice to see you.', 'Hello Ada. Well.', 'Good day. Sit.', 'How is work?'];
    assert.deepEqual(replies.slice(0, 4), mended);
    assert.match(replies[4], /^(?!.*I love).*\w/, 'the truth takes the place of a reply that is all false');
    assert.equal(model.turns().length, 3 * 2 + 2 * 3);
    const corrections = /untrue\. (.*)\n(.*)/.exec(model.turns().at(-1).said);
    assert.notEqual(corrections[1], corrections[2]);
    assert.match(model.turns()[1].said, /untrue/);
    assert.ok(model.turns().every(({ prompt }) => !prompt.includes(lie)));
  });

  test('a fact outlasts a restart and the history, with a tool or without', async (t) => {
    const note = { tools: [{ name: 'note_fact', arguments: { person: 'user', text: 'Plays the oboe.' } }] };
    const main = ({ words, result }) => (words.includes('oboe') && !result ? note : 'Noted.');
    const { model, say } = await setUp(t, { main });
    await say(['I play the oboe.', "My name is Ada. How are you? My dog is called Biscuit. I'm fine."]);
    assert.match(model.turns().at(-1).said, /\(the user\) Plays[^]*the user.* is with you/);
    const names = ['Sorry, my name is Beth.', 'You think my name is Bob'];
    await say([...names, "What's my dog called, and which instrument is mine?"]);
    assert.match(model.turns().at(-3).said, /Ada.* is with you/);
    const { said } = model.turns().at(-1);
    assert.match(said, /Biscuit[^]*Beth.* is with you/);
    assert.doesNotMatch(said, /Ada/);
    assert.equal(occurrences(said, 'oboe'), 1);
    assert.doesNotMatch(said, /I'm fine/);
  });

  test('the computer, reports and a dismissed character call no model, and no key is kept', async (t) => {
    const key = 'sk-test-7f3a9c1e5b2d4086';
    const { model, data, say } = await setUp(t, { key });
    const { stdout } = await say([
      ...['Computer, make it rain', 'Computer, what is a zebra?', 'Computer', 'walrus'],
      ...['Computer, bug report', 'the giraffe fell', 'end bug report'],
      ...['Computer, dismiss Kai', 'are you there, ostrich?', 'kneel', 'Computer, return Kai'],
    ]);
    assert.match(stdout, /They have been dismissed/);
    assert.equal(model.requests.length, 0);

    await say(['hello']);
    const wrong = await say(['hello again', 'Computer, bug report: keys'], {
      env: { OPENAI_API_KEY: `${key}-old` },
      status: 1,
    });
    assert.doesNotMatch(model.chats.map(({ prompt }) => prompt).join(), /zebra|walrus|giraffe|ostrich|make it rain/);
    const kept = readdirSync(data, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    assert.ok(kept.some(({ name }) => name === 'bug-002.jsonl'));
    const all = kept.map((entry) => readFileSync(join(entry.parentPath ?? entry.path, entry.name), 'latin1'));
    assert.ok(![wrong.stdout, wrong.stderr, ...all].some((text) => text.includes(key)));
  });

  test('429, 500, a server that dies and a stall each name the URL, and lose no message', async (t) => {
    const faults = [
      ['a', refusal(429), /429/],
      ['b', refusal(500), /500/],
      ['c', { text: 'Yes. I was going to', end: 'die' }, /./],
    ];
    const main = ({ words }) => faults.find(([last]) => words.endsWith(last))[1];
    const { model, say } = await setUp(t, { main });
    const { stdout, stderr } = await say(['a', 'b', 'c'], { status: 1 });
    assert.equal(stdout, 'Yes. I was going to\n');
    const failures = stderr.split('\n').filter((line) => line.includes(model.url) && !line.includes('trying again'));
    faults.forEach(([, , cause], i) => assert.match(failures[i], cause));

    model.main = { text: 'Well. I', end: 'stall' };
    const stalled = await say([], { env: { TACTUS_TIMEOUT: '0.5' }, status: 1 });
    assert.ok(stalled.stderr.includes(model.url));
    assert.match(stalled.stderr, /stalled.* in mid-reply/);
    model.main = echo;
    assert.equal((await say(['d'])).stdout, 'You said a + b + c.\nYou said d.\n');
  });

  test('a reply streams, and its message is left to it by another chat, and outlasts Ctrl+C and a kill', async (t) => {
    const { model, say, start } = await setUp(t, { main: { text: 'One moment. Almost', end: 'stall' } });
    const first = start();
    first.write('first\n');
    await first.until(/One moment\. Almost/);
    model.main = echo;
    assert.deepEqual(await say(['beside']), { stdout: 'You said beside.\n', stderr: '' });
    first.child.kill('SIGKILL');
    await first.closed;

    model.main = { stall: true };
    const second = start();
    await model.waitFor(() => model.turns().length === 3);
    second.child.kill('SIGINT');
    await second.closed;
    await second.end(1);

    model.main = [refusal(429), { ...refusal(503), message: 'Is it up?' }, echo({ words: 'first' })];
    const { stdout, stderr } = await say([]);
    assert.equal(stdout, 'You said first.\n');
    assert.match(stderr, /429.*; trying again[^]*Is it up\? Trying again/);
  });

  test('a long conversation and one huge message stay within a context that it has to discover', async (t) => {
    const context = 2048;
    const main = ({ words }) => `About ${words.slice(0, 9)}: ${'that is worth a thought or two, '.repeat(9)}friend.`;
    const { model, say } = await setUp(t, { main, context, summary: 'We counted topics, starting with herons.' });
    const lines = Array.from({ length: 24 }, (_, i) => `topic ${i}, ${'and so on '.repeat(20)}`);
    const { stdout } = await say([...lines, `START ${'字 lorem '.repeat(60_000)}END`, 'what about herons?']);
    assert.equal(occurrences(stdout, 'About '), 26);
    assert.ok(model.turns().filter(({ tokens }) => tokens > context).length <= 2, 'it learns from a refusal');
    assert.match(model.turns().at(-2).words, /^START[^]*END$/);
    assert.match(model.turns().at(-1).said, /We counted topics/);
    assert.match(model.chats.find(({ role }) => role === 'summary').said, /topic 0,/);
  });

  test('an animation is checked, saved, listed and played, and tool rounds and loops are bounded', async (t) => {
    const bow = (bend) => ({ name: 'bow', keyframes: [{ time: 0.2, degrees: { spine: { bend } } }] });
    const call = (name, args = {}) => ({ tools: [{ name, arguments: args }] });
    const steps = [
      [call('compose_animation', bow(500)), /spine.*bend/],
      [call('compose_animation', bow(20)), /Saved, and/],
      [call('list_animations'), /"bow"/],
      [call('play_animation', { name: 'Bow' }), /doing it now/],
      [call('remember', '{"te'), /didn't work/],
      [call('recall', { query: 'zebra' }), /nothing/],
    ];
    const verses = [1, 2, 3, 4, 5].map((n) => `Verse ${n}. And the band played on. `);
    const song = 'Row, row, row your boat. '.repeat(3) + verses.join('');
    const loop = `${song}${'I keep saying the same thing. '.repeat(500)}`;
    const { model, say } = await setUp(t, { main: [...steps.map(([script]) => script), loop] });
    const { stdout } = await say(['invent a greeting']);
    assert.ok(stdout.startsWith(song));
    assert.equal(occurrences(stdout, 'same thing'), 4);
    steps.forEach(([, result], i) => assert.match(model.turns()[i + 1].result, result));
    assert.equal(model.turns().at(-1).body.tools, undefined);
  });

  test('a name chooses among characters, and a bad scene is bad input', async (t) => {
    const { say } = await setUp(t, { main: ({ system }) => `I am ${/You are (\w+)/.exec(system)[1]}.` });
    const characters = ['kai', 'rose'].map((name, i) => ({ name, pose: [i, 0, -2] }));
    const { stdout } = await say(['who is it?', 'Rose, who is it?'], { args: [file('two.json', { characters })] });
    assert.equal(stdout, 'Kai: I am Kai.\nRose: I am Rose.\n');
    assert.match((await say([], { args: [file('bad.json', '{')], status: 1 })).stderr, /bad\.json/);
  });
});
