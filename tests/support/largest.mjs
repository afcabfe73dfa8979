// The dearest input that is inside the limits, in the form of oversized.mjs. Each must be taken.
import * as make from './oversized.mjs';

const { apart, ballPoints, body, times, repeated, plane, upright, scan, FLOOR } = make;
const run = (path) => ['run', path, '--seconds', '0.03'];
const played = { args: run };

/** Triangles at random, which no search can prune. */
function soup(triangles, size = 1) {
  let state = 1;
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return new Float32Array(9 * triangles).map(() => size * random());
}

function withBuffer(json, floats) {
  const view = json.bufferViews.push({
    buffer: 0,
    byteOffset: json.buffers[0].byteLength,
    byteLength: floats.byteLength,
  });
  json.buffers[0].byteLength += floats.byteLength;
  Object.assign(json.accessors.at(-1), { bufferView: view - 1 });
  return Buffer.from(floats.buffer);
}

function soupModel(triangles, more) {
  const json = make.gltf({ vertices: 3 * triangles, buffers: [{ byteLength: 0 }], bufferViews: [], ...more });
  const bytes = withBuffer(json, soup(triangles));
  return make.glb(json, bytes);
}

const SCENES = [
  ['the most numbers', () => `{"bodies": [], "a": ${make.ballast()}}`],
  [
    'the most strings and objects',
    () => `{"bodies": [], "a": ${repeated('{"a":"","b":["","","","",""]}', 499000)}, "b": ${repeated('""', 4e6)}}`,
  ],
  ['the most unknown keys', () => make.keyed(3e6).replace(/"(room|floor)"/g, '"$1_"')],
  ['16,384 props', () => ({ bodies: times(16384, (i) => body(i, { mass: 1, pose: apart(i) })) }), played],
  [
    'the most parts',
    () => ({
      bodies: times(1900, (i) => body(i, { pose: apart(i), shape: { parts: times(256, () => ({ sphere: 0.1 })) } })),
    }),
    played,
  ],
  [
    'the most hulls',
    () => ({ bodies: times(3800, (i) => body(i, { pose: apart(i), shape: { hull: ballPoints(256) } })) }),
    played,
  ],
  [
    'the most joints',
    () => ({
      bodies: times(1024, (i) => body(i, { mass: 1, pose: apart(i), joints: times(32, () => ({ kind: 'ball' })) })),
    }),
    played,
  ],
  [
    '32 players and 32 characters',
    () => ({
      players: times(32, (i) => ({ name: `p${i}`, rig: 'full', avatar: 'builtin' })),
      characters: times(32, (i) => ({ name: `c${i}` })),
    }),
    played,
  ],
  ['the most uses of a model', make.usingModel(980), played],
];

const INPUT = [
  [
    '32,768 commands',
    () =>
      JSON.stringify({
        commands: [
          ...times(16384, (i) => ({ do: 'spawn', body: body(i, { mass: 1, pose: apart(i) }) })),
          ...times(16384, (i) => ({ do: 'remove', body: `b${i}` })),
        ],
      }),
    { played: true },
  ],
  [
    'the most probes',
    () =>
      JSON.stringify({
        commands: [
          { do: 'add_character', character: { name: 'a' } },
          ...times(9, () => ({ do: 'probe', character: 'a', points: ballPoints(1e5) })),
        ],
      }),
    { played: true },
  ],
  ['an hour in one line', () => '{"time": 3600}', { played: true }],
];

const SCANS = [
  [
    'the most boxes',
    () =>
      scan(
        [plane('floor', make.square(199))],
        times(1023, (i) => ({ label: 'couch', pose: [3 + 6 * (i % 32), 0.4, 3 + 6 * (i >> 5)], box: [2, 0.8, 0.9] })),
      ),
    played,
  ],
  [
    'the most corners',
    () => scan(times(8, (i) => plane(i ? 'table' : 'floor', make.ring(1024, 95 - i), [0, i / 10, 0]))),
  ],
  ['walls that cross', () => scan([FLOOR, ...make.lattice(100)])],
  [
    'the most walls',
    () =>
      scan(
        make.ring(1000, 90).map((at, i) => upright('wall', at, -Math.PI / 2 - (2 * Math.PI * (i + 0.5)) / 1000, 0.57)),
      ),
  ],
  [
    'the largest mesh',
    () =>
      make.meshScan(
        `[${Array.from(soup(66000), (x) => x.toFixed(3))}]`,
        `[${times(6e6, (i) => (i * 7919 + (i >> 9)) % 198000)}]`,
      ),
  ],
].map(([name, content, inScene]) =>
  inScene ? [name, () => ({ room: content(), characters: [{ name: 'a' }] }), inScene] : [name, content],
);

const MODELS = [
  ['2,000,000 triangles', () => soupModel(2e6)],
  ['10,000 nodes', () => soupModel(200, { nodes: times(1e4, (i) => ({ mesh: 0, translation: apart(i) })) })],
  [
    '1,024 bodies of meshes',
    () =>
      soupModel(1900, {
        extensions: { OMI_physics_shape: { shapes: [{ type: 'trimesh', trimesh: { mesh: 0 } }] } },
        nodes: times(1024, (i) => ({
          translation: apart(i),
          scale: [1, 1 + i / 1024, 1],
          extensions: { OMI_physics_body: { motion: { type: 'dynamic' }, collider: { shape: 0 } } },
        })),
      }),
  ],
];

const AVATARS = [
  [
    '2,000,000 triangles',
    () => make.robot((json) => (make.addPrimitive(json, 3 * 1.9e6), withBuffer(json, soup(1.9e6, 0.3)))),
  ],
];

const CLIPS = [
  ['the most frames', () => make.bvh({ frames: 690000, frameTime: 0.00086 })],
  ['the most joints', () => make.bvh({ frames: 21000, frameTime: 0.028, extra: 497 })],
];

const listCases = (kind, file, cases) =>
  make.listCases(
    kind,
    file,
    cases.map(([name, ...rest]) => [name, null, ...rest]),
  );

export const LARGEST = [
  ...listCases('scenes', 'scene.json', SCENES),
  ...listCases('input', 'input.jsonl', INPUT),
  ...listCases('scans', 'scan.json', SCANS),
  ...listCases('models', 'model.glb', MODELS),
  ...listCases('avatars', 'avatar.vrm', AVATARS),
  ...listCases('clips', 'clip.bvh', CLIPS),
];
