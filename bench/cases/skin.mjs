// Probing and measuring the skin of each avatar of 12,000 triangles or more, against three-mesh-bvh.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { peerMeasuring, peerProbing } from '../support/mesh-bvh.mjs';
import { dataFile, ROOT, runProgram } from '../support/programs.mjs';

const LEAST_TRIANGLES = 12000;
const REPEATS = 4;

function avatars() {
  const folder = dataFile('avatars');
  const others = folder ? readdirSync(folder).map((file) => join(folder, file)) : [];
  return [join(ROOT, 'assets/robot.vrm'), ...others]
    .map((path) => ({ path, name: basename(path).split('.')[0], ...runProgram('skin', path, 'mesh') }))
    .filter(({ triangles }) => triangles >= LEAST_TRIANGLES);
}

/** Gives the median miss in millimetres, if it is under one. */
function checkAgainst(peer, what) {
  const misses = Float64Array.from(peer.misses(), (miss) => 1000 * Math.abs(miss)).sort();
  const median = misses[misses.length >> 1];
  if (!(median < 1)) throw new Error(`${what} differ from three-mesh-bvh's by a median of ${median} mm`);
  return median;
}

function measureAvatar({ path, name, triangles }) {
  const work = runProgram('skin', path, 'work');
  const peers = {
    peerProbing: peerProbing(work),
    peerLooping: peerProbing(work, { byLoop: true }),
    peerMeasuring: peerMeasuring(work),
  };
  const runs = Array.from({ length: REPEATS }, () => ({
    ...runProgram('skin', path, 'times'),
    ...Object.fromEntries(Object.entries(peers).map(([key, peer]) => [key, peer.time()])),
  }));
  const least = (key) => 1e6 * Math.min(...runs.map((run) => run[key]));
  const ratio = (what, slow, fast, from) => ({ work: what, value: least(slow) / least(fast), unit: 'times', from });
  const faster = (what, peer, ours, more) =>
    ratio(what, peer, ours, {
      'three-mesh-bvh µs': least(peer),
      'ours µs': least(ours),
      'median miss mm': checkAgainst(peers[peer], `${name}'s answers`),
      ...more,
    });
  const byPath = (what, portable, avx2) =>
    ratio(`${what} ${name}: portable, to AVX2`, portable, avx2, {
      'portable µs': least(portable),
      'AVX2 µs': least(avx2),
    });

  const rays = work.grids.reduce((sum, grid) => sum + grid.rays.length, 0);
  const probing = `60 probes a frame on ${name}: three-mesh-bvh, to ours`;
  const paths = [
    byPath('Probing', 'portableProbing', 'probing'),
    byPath('Measuring', 'portableMeasuring', 'measuring'),
  ];
  return [
    { ...faster(probing, 'peerProbing', 'probing', { triangles }), atLeast: 100 },
    faster('The same with a call for each of our probes', 'peerProbing', 'singly'),
    faster("The same with a plain loop in place of three's skinning", 'peerLooping', 'probing'),
    { ...faster(`Measuring ${name}: three-mesh-bvh, to ours`, 'peerMeasuring', 'measuring', { rays }), atLeast: 5 },
    ...(runs[0].avx2 ? paths : []),
  ];
}

export default function measure() {
  return avatars().flatMap(measureAvatar);
}
