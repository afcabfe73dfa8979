// Scripted recordings of any length, of somebody who sways and waves. Each function gives a file and its lines.

const RATE = 90;

function posesAt(frame) {
  const wave = (speed, size) => Number((size * Math.sin((speed * frame) / RATE)).toFixed(5));
  const hand = (x) => [x + wave(2.3, 0.15), 1.3 + wave(1.9, 0.2), -0.33, 0, 0, 0, 1];
  return { head: [wave(1, 0.05), 1.7, 0, 0, 0, 0, 1], left: hand(-0.25), right: hand(0.25) };
}

export function jsonLines(seconds) {
  const lines = Array.from({ length: seconds * RATE }, (_, frame) => {
    const { head, left, right } = posesAt(frame);
    const player = { head, left: { pose: left, grip: 0 }, right: { pose: right, grip: 0 } };
    return `${JSON.stringify({ time: frame / RATE, players: { player } })}\n`;
  });
  return { content: lines.join(''), count: lines.length };
}

export function iwer(seconds) {
  const schema = ['left', 'right'].map((handedness, id) => [id, { handedness, hasGrip: true }]);
  const frames = Array.from({ length: seconds * RATE }, (_, frame) => {
    const { head, left, right } = posesAt(frame);
    return [(1000 * frame) / RATE, ...head, [0, ...left, left], [1, ...right, right]];
  });
  return { content: JSON.stringify({ schema, frames }), count: frames.length };
}
