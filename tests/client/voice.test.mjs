// The arithmetic of the page's microphone: resampling, packets, and what is sent again after a dropped socket.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';

const { Resampler } = await importSource('audio/resampler.ts');
const { Backlog } = await importSource('audio/backlog.ts');
const { packMicrophone, unpackVoice } = await importSource('audio/packets.ts');

const tone = (hertz, rate) => (_, i) => Math.sin((2 * Math.PI * hertz * i) / rate);

/** Half a second of a tone, in pieces of uneven sizes. */
function resample(hertz, from, to) {
  const input = Float32Array.from({ length: from / 2 }, tone(hertz, from));
  const [resampler, output] = [new Resampler(from, to), []];
  for (let at = 0, size = 1; at < input.length; at += size, size = ((size * 37) % 301) + 1)
    output.push(...resampler.push(input.subarray(at, at + size)));
  return output;
}

/** In decibels, past the tone's abrupt start. */
const worst = (errors) => 20 * Math.log10(Math.max(...errors.slice(300).map(Math.abs)));

test('speech keeps its pitch, loudness and time at any rate of the sound card', () => {
  for (const rate of [8000, 16000, 22050, 44100, 48000, 96000]) {
    for (const [from, to] of [[rate, 16000], [24000, rate]]) {
      const hertz = 0.37 * Math.min(from, to);
      const output = resample(hertz, from, to);
      assert.ok(to / 2 - output.length < 0.004 * to, `${output.length} samples from ${from} to ${to}`);
      const error = worst(output.map((sample, i) => sample - tone(hertz, to)(0, i)));
      assert.ok(error < -60, `${error} dB from ${from} to ${to}`);
    }
  }
});

test('a hiss above 8 kHz does not fold back into speech', () => {
  for (const rate of [44100, 48000]) {
    for (const hertz of [8200, 11000, 20000]) assert.ok(worst(resample(hertz, rate, 16000)) < -70, `${hertz} Hz`);
  }
});

test('a shout is clipped and not wrapped round, and the reference goes with it', () => {
  const packet = packMicrophone([1.5, -1.5], [0.5, 0]);
  assert.deepEqual([...new Uint8Array(packet, 0, 2)], [1, 2]);
  assert.deepEqual([...new Int16Array(packet, 2)], [32767, 16384, -32768, 0]);
});

test('a voice names its speaker, and other kinds of message are passed over', () => {
  const unpack = (...bytes) => unpackVoice(Uint8Array.from(bytes).buffer);
  const named = unpack(2, 3, 250, 0, ...Buffer.from('éa'), 0, 0, 64);
  assert.deepEqual(named, { character: 'éa', lead: 0.25, samples: Float32Array.of(0.5) });
  assert.equal(unpack(3, 0, 0, 0, 0, 64).character, null);
  for (const bytes of [[], [2], [9, 0, 0, 0, 0, 64], [2, 200, 0, 0, 0, 64]]) assert.equal(unpack(...bytes), undefined);
});

test('a new socket gets what the last had not finished hearing, once and in order', () => {
  const backlog = new Backlog();
  const range = (first, end) => Array.from({ length: end - first }, (_, i) => first + i);
  const flush = (room = Infinity) => {
    const sent = [];
    backlog.flush((packet) => sent.length < room && sent.push(packet));
    return sent;
  };
  for (const packet of range(0, 200)) backlog.add(packet);
  assert.deepEqual([flush(150), flush(), flush()], [range(0, 150), range(150, 200), []]);
  backlog.settle(1);
  backlog.settle(2);
  backlog.rewind();
  assert.deepEqual(flush(), range(100, 200));
  backlog.settle(1);
  backlog.rewind();
  assert.deepEqual(flush(), range(150, 200));

  for (const packet of range(200, 2000)) backlog.add(packet);
  assert.deepEqual(flush(), range(1250, 2000), 'the last 15 s');
  backlog.settleSilence();
  backlog.rewind();
  assert.deepEqual(flush(), range(1800, 2000), 'less of silence');
  backlog.clear();
  backlog.rewind();
  assert.deepEqual(flush(), []);
});
