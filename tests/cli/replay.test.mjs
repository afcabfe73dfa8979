// Real people's recordings, with a prop put where each of them grips.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { dataPath, distance, file, frames, fromLines, tactus } from './program.mjs';

const SIDES = ['left', 'right'];
const PROP_SIZE = 0.06;
const STAND_SIZE = 0.02;
const PROP_DISTANCE = 0.13;

const hands = (trace, side) => trace.map((frame) => frame.players.player[side]);
const percentile = (values, share) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

const STEPS = [-1, -0.5, 0, 0.5, 1];
const DIRECTIONS = STEPS.flatMap((x) => STEPS.flatMap((y) => STEPS.map((z) => [x, y, z])))
  .filter((way) => Math.hypot(...way) > 0)
  .map((way) => way.map((value) => value / Math.hypot(...way)));

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function palmNormal(side, [, , , x, y, z, w]) {
  const handX = [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)];
  return handX.map((value) => (side === 'left' ? value : -value));
}

/**
 * A cube on a stand, since these people grip in mid-air. They never saw it, so it goes before the palm at the hand's
 * first grip, as far as it can from where either hand had been: they would sweep it off anywhere else.
 */
function propFor(side, emptyRun) {
  const closing = hands(emptyRun, side).findIndex((hand) => hand?.gripping);
  const grip = hands(emptyRun, side)[closing].target;
  const path = SIDES.flatMap((either) => hands(emptyRun.slice(0, closing), either)).filter(Boolean);
  const [x, y, z] = DIRECTIONS.filter((way) => dot(way, palmNormal(side, grip)) > 0.3)
    .map((way) => way.map((value, axis) => grip[axis] + PROP_DISTANCE * value))
    .map((at) => ({ at, room: Math.min(...path.map((hand) => distance(hand.target, at))) }))
    .reduce((best, next) => (next.room > best.room ? next : best)).at;
  const below = y - (PROP_SIZE + STAND_SIZE) / 2;
  return [
    { name: 'prop', shape: { box: [PROP_SIZE, PROP_SIZE, PROP_SIZE] }, mass: 0.3, pose: [x, y, z] },
    { name: 'stand', shape: { box: [PROP_SIZE, STAND_SIZE, PROP_SIZE] }, pose: [x, below, z] },
  ];
}

for (const name of ['vive_grab_a.jsonl', 'vive_table.jsonl', 'quest.iwer.json']) {
  for (const rate of [72, 90, 120]) {
    test(`${name} at ${rate} Hz picks up its props, tracks closely and repeats exactly`, (t) => {
      const input = dataPath(t, `tracks/${name}`);
      if (!input) return;
      const empty = { tick_rate: rate, players: [{ name: 'player' }] };
      const emptyRun = frames([file('empty.json', empty), '--input', input]);

      // A person may grip with both hands in one place: so each prop has its own run, and either hand may take it.
      for (const side of SIDES) {
        const scene = file('prop.json', { ...empty, bodies: propFor(side, emptyRun) });
        const [text, again] = [1, 2].map(() => tactus(['run', scene, '--input', input, '--trace', '-']).stdout);
        assert.ok(text === again, 'two runs differ');

        const trace = fromLines(text);
        const holder = (frame) =>
          SIDES.map((either) => frame.players.player[either]).find((hand) => hand?.holding === 'prop');
        const held = trace.filter(holder);
        assert.ok(held.length > 0, `the ${side} prop was never held`);
        const gap = (frame) => distance(frame.bodies.prop.pose, holder(frame).pose);
        const carried = Math.max(...held.map((frame) => distance(frame.bodies.prop.pose, held[0].bodies.prop.pose)));
        assert.ok(Math.max(...held.map(gap)) < 0.25 && carried > 0.001, `the ${side} prop didn't come along`);

        const free = hands(trace, side).filter((hand) => hand?.tracked && !hand.touching && !hand.holding);
        const errors = free.map((hand) => distance(hand.pose, hand.target));
        const error = percentile(errors, 0.95);
        t.diagnostic(`${side}: carried ${carried.toFixed(3)} m; free within ${(error * 1000).toFixed(2)} mm`);
        assert.ok(free.length > trace.length / 4);
        assert.ok(error < 0.005, `the free ${side} hand was ${error} m from its target`);
      }
    });
  }
}
