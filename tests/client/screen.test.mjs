// Keeping a video in step over a slow network, with a stand-in for the element; and where a scan's screen faces.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { importSource } from '../support/source.mjs';

const { ServerClock } = await importSource('boards/clock.ts');
const { Follower, positionAt } = await importSource('boards/follower.ts');
const { scannedScreen } = await importSource('boards/faces.ts');

const STEP = 0.05;

/** Its own clock is 0.2% fast, and it takes `seekSeconds` to find a place. */
class Element {
  playbackRate = 1;
  duration = 600;
  paused = true;
  seeks = 0;
  stalledFor = 0;
  #time = 0;
  #seekingFor = 0;

  constructor(seekSeconds) {
    this.seekSeconds = seekSeconds;
  }

  get currentTime() {
    return this.#time;
  }

  set currentTime(time) {
    [this.#time, this.#seekingFor] = [time, this.seekSeconds];
    this.seeks++;
  }

  get seeking() {
    return this.#seekingFor > 0;
  }

  get ended() {
    return this.#time >= this.duration;
  }

  get readyState() {
    return this.seeking ? 1 : this.stalledFor > 0 || this.ended ? 2 : 4;
  }

  pause() {
    this.paused = true;
  }

  play() {
    if (this.ended) this.#time = 0;
    this.paused = false;
  }

  run() {
    if (!this.paused && this.readyState === 4) this.#time += STEP * 1.002 * this.playbackRate;
    if (this.ended) [this.#time, this.paused] = [this.duration, true];
    this.#seekingFor -= STEP;
    this.stalledFor -= STEP;
  }
}

/** Each way takes 100 ms and up to 80 more. The page's clock has another zero, and gains 100 parts in a million. */
function joinLate(seekSeconds) {
  const media = new Element(seekSeconds);
  const [clock, follower] = [new ServerClock(), new Follower(media, () => media.play())];
  const page = { media, time: 100, skew: -37, cue: { playing: true, position: 20, time: 70 }, progress: undefined };
  let [seed, replies] = [1, []];
  const delay = () => 0.1 + (0.08 * (seed = (seed * 48271) % 2147483647)) / 2147483647;
  const own = (time) => 1.0001 * time + page.skew;

  /** Returns the worst drift meanwhile. */
  page.run = (seconds) => {
    let worst = 0;
    for (const end = page.time + seconds; page.time < end; page.time += STEP) {
      const { time } = page;
      for (const reply of replies.filter(({ due }) => due <= time)) clock.hear(reply.sent, reply.said, own(reply.due));
      replies = replies.filter(({ due }) => due > time);
      const said = time + delay();
      if (clock.isDue(own(time))) replies.push({ sent: own(time), said, due: said + delay() });
      const estimate = clock.read(own(time));
      if (estimate !== undefined) page.progress = follower.step(page.cue, estimate);
      worst = Math.max(worst, Math.abs(media.currentTime - positionAt(page.cue, time)));
      media.run();
    }
    return worst;
  };
  return page;
}

test('a late joiner seeks once, and then stays within 50 ms by nudges alone', (t) => {
  const page = joinLate(0.1);
  page.run(4);
  const worst = page.run(400);
  t.diagnostic(`${(1000 * worst).toFixed(0)} ms at worst`);
  assert.ok(worst < 0.05);
  assert.equal(page.media.seeks, 1);
});

test('one whose seeks take two seconds aims ahead, and catches up', () => {
  const page = joinLate(2);
  page.run(8);
  assert.ok(page.run(10) < 0.05);
  assert.equal(page.media.seeks, 2);
});

test('a stall is waited out, and so is a clock that jumps', () => {
  const page = joinLate(0.1);
  page.run(4);
  page.media.stalledFor = 3;
  page.run(2.9);
  assert.deepEqual([page.progress, page.media.seeks], ['waiting', 1]);
  page.run(2);
  assert.ok(page.run(5) < 0.05);
  page.skew += 30;
  page.run(8);
  assert.ok(page.run(5) < 0.07);
});

test('a pause stops on the very picture, and the end is stayed at until somebody goes back', () => {
  const page = joinLate(0.1);
  page.run(4);
  page.cue = { playing: false, position: 53.9, time: page.time };
  page.run(0.3);
  assert.deepEqual([page.progress, page.media.paused, page.run(1)], ['paused', true, 0]);
  page.cue = { playing: true, position: 598, time: page.time };
  page.run(5);
  assert.deepEqual([page.progress, page.media.currentTime], ['ended', 600]);
  page.cue = { playing: true, position: 0, time: page.time };
  page.run(3);
  assert.ok(page.run(2) < 0.05);
});

test('the picture is on the side of a scanned screen that faces the room, however it was scanned', () => {
  const floor = [[-2, 0, -2], [2, 0, -2], [2, 0, 2], [-2, 0, 2]];
  const monitor = { label: 'screen', pose: [1, 1, 0, 0, 0, 0, 1], size: [0.5, 0.3, 0.05] };
  for (const [rotation, size] of [
    [[0, 0, 0, 1], [1.6, 0.9, 0.1]],
    [[0, 1, 0, 0], [1.6, 0.9, 0.1]],
    [[0, Math.SQRT1_2, 0, Math.SQRT1_2], [0.1, 0.9, 1.6]],
  ]) {
    const surfaces = [monitor, { label: 'screen', pose: [0, 1.2, -1.95, ...rotation], size }];
    const { pose, width, height } = scannedScreen({ floor, surfaces });
    assert.deepEqual([width, height], [1.6, 0.9]);
    assert.ok(Math.abs(pose[2] + 1.894) < 1e-6 && Math.abs(pose[6]) > 0.999, String(pose));
  }
});
