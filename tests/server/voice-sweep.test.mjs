// Every sentence in tests/speech, synthesised and sent over the socket. It takes minutes, so it runs only when asked:
//
//   TACTUS_SWEEP='en-us en+f3' node --test tests/server/voice-sweep.test.mjs
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { file, tactus } from '../cli/program.mjs';
import { connect } from '../support/client.mjs';
import { serve } from './fixture.mjs';

/** Milliseconds from one sentence to the next, which keep within the socket's limit on sound. */
const PACE = 1300;

const scene = { players: [{ name: 'ada' }], characters: [{ name: 'kai' }, { name: 'rose', pose: [1, 0, -1] }] };
const isOrder = ({ type }) => type === 'command' || type === 'requested';
const lettersOf = (text) => text.toLowerCase().replace(/[^a-z]/g, '');

function sentences(name) {
  const lines = readFileSync(new URL(`../speech/${name}.txt`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line && !line.startsWith('#'));
}

/** What the words mean in a fresh world: in the server's, that would depend on the commands before them. */
function meaningOf(text) {
  const input = JSON.stringify({ commands: [{ do: 'say', player: 'ada', text }] });
  const { stdout } = tactus(['run', file('scene.json', scene), '--input', '-', '--trace', '-'], { input });
  return JSON.stringify(JSON.parse(stdout).events.filter(isOrder));
}

for (const voice of process.env.TACTUS_SWEEP?.split(' ') ?? []) {
  test(`in the voice ${voice}, commands are understood and ordinary sentences aren't taken for any`, async (t) => {
    const { sayAloud } = await import('../support/speech.mjs');
    const ada = await connect(await serve(t, { scene }));
    ada.send({ type: 'microphone', mode: 'talk', answers: false });

    async function hear(text) {
      const [{ heard }] = await Promise.all([sayAloud(ada, text, { voice }), sleep(PACE)]);
      if (heard) await ada.event({ type: 'said', text: heard });
      return heard;
    }

    const [ordinary, commands] = [sentences('ordinary'), sentences('commands')];
    let [mistaken, understood] = [0, 0];
    for (const text of ordinary) {
      const heard = await hear(text);
      if (!ada.events.splice(0).some(isOrder)) continue;
      mistaken++;
      t.diagnostic(`"${text}" was obeyed, as "${heard}"`);
    }
    for (const text of commands) {
      const [heard, meant] = [await hear(text), meaningOf(text)];
      // Ending a report means nothing in a fresh world, so it must be heard word for word.
      if (meant === '[]' ? lettersOf(heard) === lettersOf(text) : meaningOf(heard) === meant) understood++;
      else t.diagnostic(`"${text}" was heard as "${heard}"`);
    }
    t.diagnostic(`${understood} of ${commands.length} commands; ${mistaken} of ${ordinary.length} ordinary sentences`);
    assert.equal(mistaken, 0);
    assert.ok(understood >= 0.9 * commands.length);
  });
}
