// The page's microphone and voices. Chromium's fake microphone says one synthesised command over and over.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { Quaternion, Vector3 } from 'three';
import { connect } from '../support/client.mjs';
import { temporaryFolder } from '../support/folder.mjs';
import { startServer } from '../support/server.mjs';
import { concatenate, silence, synthesise, wavOf } from '../support/speech.mjs';
import { startMindModel } from '../support/talk.mjs';
import { launchBrowser, openPage, until, untilText } from './page.mjs';

const scene = { characters: [{ name: 'kai', pose: [-1.5, 0, -0.5, 0, 1, 0, 0] }] };
const REPLY = Array.from({ length: 12 }, (_, i) => `Bed ${i + 1} is at its best in the early morning.`).join(' ');

/** In the page, `sound` has what it has made of the browser's audio. */
function watchSound() {
  const sound = (window.sound = { asked: 0, tracks: [], packets: 0, played: 0, pieces: [], untilDrop: 0 });
  const after = (owner, name, note) => {
    const original = owner[name];
    owner[name] = function (...given) {
      const result = original.apply(this, given);
      note.call(this, result, ...given);
      return result;
    };
  };
  const { mediaDevices } = navigator;
  const ask = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = async (wanted) => {
    if (sound.refusal) throw new DOMException('', sound.refusal);
    sound.asked++;
    const stream = await ask(wanted);
    sound.tracks.push(...stream.getTracks());
    return stream;
  };
  after(MediaStreamTrack.prototype, 'clone', (copy) => sound.tracks.push(copy));
  after(AudioBufferSourceNode.prototype, 'start', function (_, when) {
    if (when) sound.pieces.push({ when, seconds: this.buffer.duration });
  });
  after(AudioNode.prototype, 'connect', function () {
    if (this instanceof AudioWorkletNode) sound.worklet = this;
    if (!(this instanceof DynamicsCompressorNode) || sound.context === this.context) return;
    sound.context = this.context;
    const split = this.connect(new ChannelSplitterNode(this.context));
    const ears = [0, 1].map((side) => split.connect(new AnalyserNode(this.context), side));
    sound.pitch = () => {
      const levels = new Float32Array(ears[1].frequencyBinCount);
      ears[1].getFloatFrequencyData(levels);
      return (levels.indexOf(Math.max(...levels)) * this.context.sampleRate) / ears[1].fftSize;
    };
    sound.loudness = () =>
      ears.map((ear) => {
        const samples = new Float32Array(ear.fftSize);
        ear.getFloatTimeDomainData(samples);
        return Math.hypot(...samples) / Math.sqrt(samples.length);
      });
  });
  after(WebSocket.prototype, 'send', function (_, data) {
    if (typeof data === 'string' || new Uint8Array(data)[0] !== 1) return;
    const samples = new Int16Array(data, 2);
    const [heard, played] = [0, 1].map((channel) => Math.max(...samples.filter((_, i) => i % 2 === channel)));
    sound.packets++;
    sound.played = Math.max(sound.played, played);
    sound.resent ||= data === sound.lastWord;
    if (heard < 1000 || --sound.untilDrop !== 0) return;
    sound.lastWord = data;
    window.seen.events.length = 0;
    this.close();
  });
}

test('speaking to the page', async (t) => {
  const wav = join(await temporaryFolder(t), 'command.wav');
  const command = synthesise('Computer, make it rain.', { speed: 175 });
  await writeFile(wav, wavOf(concatenate(silence(0.3), command, silence(1.1))));
  const model = await startMindModel(t, { main: REPLY });
  const fake = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream'];
  const [browser, server] = await Promise.all([
    launchBrowser([...fake, `--use-file-for-fake-audio-capture=${wav}`]),
    startServer({ scene, env: model.env }),
  ]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const prepare = (made) => made.addInitScript(watchSound);
  // Drawing is slowed, to leave time for sound.
  const options = { periods: { monitor: 250 }, reducedMotion: 'reduce', prepare };
  const page = await openPage(browser, `${server.url}#chat`, options);
  const button = page.getByRole('button', { name: 'Microphone', exact: true });

  const forget = () => page.evaluate(() => (window.seen.events.length = 0));
  const untilRain = () =>
    until(page, ({ events }) => events.some((each) => each.type === 'command' && each.weather === 'rain'));
  async function untilCapturing() {
    await until(page, () => window.sound.context.state === 'running');
    const packets = await page.evaluate(() => window.sound.packets);
    await until(page, (_, before) => window.sound.packets > before + 5, packets);
  }

  await t.test('a microphone that is blocked says so, on the page and in the log', async () => {
    await until(page, () => (window.sound.refusal = 'NotAllowedError'));
    await button.click();
    await untilText(page, '#chat-microphone', 'blocked');
    assert.equal(await button.getAttribute('aria-pressed'), 'false');
    await page.evaluate(() => delete window.sound.refusal);
  });

  await t.test('a command is obeyed, and the answer that the page plays goes back as the reference', async () => {
    await button.click();
    await untilRain();
    await until(page, () => window.sound.pieces.length > 0 && window.sound.played > 1000);
    assert.match(server.output.stderr, /microphone is blocked/);
  });

  await t.test('a command is obeyed though the socket drops in the middle of it', async () => {
    await page.evaluate(() => (window.sound.untilDrop = 15));
    await until(page, () => window.sound.resent);
    await untilRain();
  });

  await t.test('and after a suspended context, a closed one, an ended track and a stalled worklet', async () => {
    await page.evaluate(() => window.sound.context.suspend());
    await untilCapturing();
    await page.evaluate(() => window.sound.context.close());
    await untilCapturing();
    await page.evaluate(() => window.sound.tracks[0].stop());
    await until(page, () => window.sound.tracks.length === 3);
    await untilCapturing();
    await page.evaluate(() => (window.sound.stalled = window.sound.worklet).port.close());
    await until(page, () => window.sound.worklet !== window.sound.stalled);
    await forget();
    await untilRain();
    assert.equal(await page.evaluate(() => window.sound.asked), 1);
    assert.match(server.output.stderr, /socket closed[^]*closed[^]*track ended[^]*No sound/);
  });

  await t.test('off releases the device', async () => {
    await button.click();
    assert.ok(await page.evaluate(() => window.sound.tracks.every(({ readyState }) => readyState === 'ended')));
  });

  await t.test("a character's voice comes from their side with no gaps, until it is hushed", async () => {
    // A new socket, or the computer might yet answer what turning the microphone off cut short.
    await page.evaluate(() => (window.sound.old = window.seen.socket).close());
    await until(page, (seen) => seen.socket !== window.sound.old);
    await page.evaluate(() => {
      const { send, player } = window.seen;
      location.hash = '';
      send({ type: 'chat', do: 'stop' });
      send({ type: 'command', command: { do: 'say', player, character: 'kai', text: 'Hello', typed: true } });
    });
    await until(page, ({ frame }) => frame.characters.kai.speaking);
    await until(page, () => window.sound.loudness()[0] > Math.max(1.3 * window.sound.loudness()[1], 0.01));
    const pieces = await page.evaluate(() => window.sound.pieces.slice(-3));
    for (const i of [1, 2]) assert.ok(Math.abs(pieces[i].when - pieces[i - 1].when - pieces[i - 1].seconds) < 1e-6);

    await page.evaluate(() => {
      const { sound, seen } = window;
      seen.socket.addEventListener('message', async ({ data }) => {
        if (!data.startsWith?.('{"type":"hush"')) return;
        const [hushed, last] = [sound.context.currentTime, sound.pieces.at(-1)];
        while (sound.context.currentTime < hushed + 0.12) await new Promise((resolve) => setTimeout(resolve, 5));
        sound.hush = { loudness: Math.max(...sound.loudness()), unplayed: last.when + last.seconds - hushed };
      });
      seen.send({ type: 'chat', do: 'stop' });
    });
    await until(page, () => window.sound.hush);
    const { loudness, unplayed } = await page.evaluate(() => window.sound.hush);
    assert.ok(loudness < 1e-4 && unplayed > 0.2, `${loudness}, with ${unplayed} s to play`);
  });

  await t.test("another person's voice comes from their head, and in company a character's comes as Opus", async () => {
    const other = await connect(server);
    const [x, y, z, ...turn] = other.welcome.origin;
    const back = new Vector3(2 - x, 1.6 - y, -z).applyQuaternion(new Quaternion(...turn).invert());
    other.track({ head: [...back.toArray(), 0, 0, 0, 1] });
    other.send({ type: 'microphone', mode: 'people' });
    const note = Int16Array.from({ length: 1600 }, (_, i) => 8000 * Math.sin((2 * Math.PI * 1000 * i) / 16000));
    const singing = setInterval(() => other.sendSound(note), 100);
    try {
      await until(page, (_, { sound } = window) => {
        const [left, right] = sound.loudness();
        return right > Math.max(1.3 * left, 0.01) && Math.abs(sound.pitch() - 1000) < 30;
      });
    } finally {
      clearInterval(singing);
    }

    await page.evaluate(() => {
      const { send, player, socket } = window.seen;
      socket.addEventListener('message', ({ data }) => (window.sound.opus ||= new Uint8Array(data)[0] === 7));
      send({ type: 'command', command: { do: 'say', player, character: 'kai', text: 'Again', typed: true } });
    });
    await until(page, (_, { sound } = window) => sound.opus && sound.loudness()[0] > Math.max(1.3 * sound.loudness()[1], 0.01));
    await other.close();
  });

  assert.deepEqual(page.errors, []);
});
