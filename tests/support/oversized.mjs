// Input past each limit in docs/limits.md, for tests/cli/limits.test.mjs and the benchmark `limits`.
//
// A case has a `kind` of input, a `name`, and the `message` that must refuse it. It is either a `file` that `make()`
// gives the content of (a number is the size of a sparse one, after its `head`), or a shell command that `feed`s a pipe.
// It goes to `tactus inspect`, unless it is `played`. A `large` one is too slow to make for every run of the tests.
import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCapped } from './capped.mjs';

export const MIB = 2 ** 20;
const HUGE = 2 ** 36;

export const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
export const repeated = (item, count) => `[${`${item},`.repeat(count - 1)}${item}]`;
const lines = (items) => items.map((item) => `${JSON.stringify(item)}\n`).join('');

// ---- Scenes and input ----

export const body = (i, more) => ({ name: `b${i}`, shape: { sphere: 0.1 }, ...more });
const sceneWith = (more) => ({ bodies: [body(0, more)] });
const people = (count) => times(count, (i) => ({ name: `p${i}` }));
const named = (count, first = 0) => Object.fromEntries(times(count, (i) => [`p${first + i}`, null]));
const command = (fields) => lines([{ commands: [fields] }]);
export const keyed = (count) => `{${times(count, (i) => `"${i.toString(36)}":0`).join()}}`;
const endless = (start, item) => `printf '%s' '${start}'; yes '${item.repeat(500)}' | tr -d '\\n'`;

/** The most that any JSON may have, in numbers of the kind that are slowest to read. */
export const ballast = () => repeated('1.5e-31', 7_800_000);

/** Points on a sphere, each a corner of their hull. */
export const ballPoints = (count) =>
  times(count, (i) => {
    const y = 1 - (2 * i + 1) / count;
    return [Math.cos(2.4 * i) * Math.sqrt(1 - y * y), y, Math.sin(2.4 * i) * Math.sqrt(1 - y * y)].map(
      (x) => +x.toFixed(3),
    );
  });
export const apart = (i) => [3 * (i % 128), 0.1, 3 * (i >> 7)];

/** A scene of so many uses of a model with 32 hulls, of 126 points each. */
export const usingModel = (count) => (folder) => {
  const points = Buffer.from(Float32Array.from(ballPoints(126).flat()).buffer);
  const json = gltf({
    accessors: [{ ...zeros(126), bufferView: 0 }],
    bufferViews: [{ buffer: 0, byteLength: points.length }],
    buffers: [{ byteLength: points.length }],
    extensions: { OMI_physics_shape: { shapes: [{ type: 'convex', convex: { mesh: 0 } }] } },
    nodes: [{ ...part({ motion: { type: 'static' } }), children: times(31, (i) => i + 1) }, ...times(31, () => part())],
  });
  writeFileSync(join(folder, 'used.glb'), glb(json, points));
  return { bodies: times(count, (i) => body(i, { pose: apart(i), shape: { model: 'used.glb' } })) };
};

const SCENES = [
  ['a sparse file', /longer than 64 MiB/, () => HUGE],
  ['a byte too many', /longer than 64 MiB/, () => '{"bodies": []}'.padEnd(64 * MIB + 1), { large: true }],
  [
    'the same in UTF-16',
    /longer than 64 MiB/,
    () => Buffer.from('\ufeff{}'.padEnd(64 * MIB + 2), 'utf16le'),
    { large: true },
  ],
  ['65 levels', /more than 64 levels/, () => `{"bodies": ${'['.repeat(64)}${']'.repeat(64)}}`],
  ['a million levels', /more than 64 levels/, () => `{"bodies": ${'['.repeat(1e6)}`],
  ['too many numbers', /more than 8000000 values/, () => `{"a": ${repeated('0', 8e6)}}`],
  ['too many strings', /more than 8000000 values/, () => `{"a": ${repeated('"abcde"', 8e6)}}`, { large: true }],
  ['too many objects', /more than 1000000 lists and objects/, () => `{"a": ${repeated('{}', 1e6)}}`],
  ['too many keys', /more than 3000000 keys/, () => `{"a": ${repeated(keyed(30), 1e5)}}`],
  ['16,385 bodies', /limit is 16384/, () => ({ bodies: times(16385, body) })],
  [
    'the same after the most values',
    /limit is 16384/,
    () => `{"a": ${ballast()}, "bodies": ${repeated('{}', 16385)}}`,
    { large: true },
  ],
  [
    '300,000 bodies',
    /limit is 16384/,
    () => ({ bodies: times(3e5, (i) => body(i, { pose: [i / 7, i / 9, i / 11] })) }),
    { large: true },
  ],
  [
    'too many joints in all',
    /more than 32768 joints/,
    () => ({ bodies: times(1025, (i) => body(i, { mass: 1, joints: times(32, () => ({ kind: 'ball' })) })) }),
  ],
  ['a model used too often', /more than 4000000 parts and points/, usingModel(16384)],
  ['33 players', /limit is 32/, () => ({ players: people(33) })],
  ['33 characters', /limit is 32/, () => ({ characters: people(33) })],
  ['257 parts', /limit is 256/, () => sceneWith({ shape: { parts: times(257, () => ({ sphere: 1 })) } })],
  [
    'the same in the last of 16,384 bodies',
    /limit is 256/,
    () => ({
      bodies: times(16384, (i) => body(i, { shape: { parts: times(i < 16383 ? 4 : 257, () => ({ sphere: 1 })) } })),
    }),
    { large: true },
  ],
  ['257 points', /limit is 256/, () => sceneWith({ shape: { hull: times(257, (i) => [i % 2, i % 3, i % 5]) } })],
  ['33 grab points', /limit is 32/, () => sceneWith({ grab_points: times(33, () => ({})) })],
  ['33 joints', /limit is 32/, () => sceneWith({ mass: 1, joints: times(33, () => ({ kind: 'ball' })) })],
  ['33 sockets', /limit is 32/, () => sceneWith({ sockets: people(33) })],
  ['a long name', /longer than 63 bytes/, () => sceneWith({ name: 'n'.repeat(64) })],
  ['a long caption', /longer than 255 bytes/, () => sceneWith({ caption: 'n'.repeat(256) })],
  ['65 names in consent', /limit is 64/, () => ({ players: [{ name: 'a', consent: { touch: times(65, String) } }] })],
  ['an endless pipe', /64 MiB/, null, { feed: endless('{"bodies": [', '0,'), large: true }],
];

const INPUT = [
  ['a sparse file', /longer than 64 MiB/, () => HUGE, { head: '{"time": 0}\n', large: true }],
  ['65 levels', /more than 64 levels/, () => `{"time": 0, "report": ${'['.repeat(64)}${']'.repeat(64)}}`],
  ['33 players in a line', /more than 32 players/, () => lines([{ players: named(33) }])],
  ['1,025 players', /more than 1024 players/, () => lines(times(41, (i) => ({ players: named(25, 25 * i) })))],
  ['32,769 commands', /limit is 32768/, () => lines([{ commands: times(32769, () => ({ do: 'x' })) }])],
  ['long words', /longer than 16384 bytes/, () => command({ do: 'say', player: 'a', text: 'a'.repeat(16385) })],
  [
    '100,001 probes',
    /limit is 100000/,
    () => command({ do: 'probe', character: 'a', points: times(100001, () => [0, 0, 0]) }),
  ],
  [
    '65 keyframes',
    /limit is 64/,
    () =>
      command({
        do: 'animate',
        character: 'a',
        animation: { name: 'a', keyframes: times(65, (i) => ({ time: (i + 1) / 9 })) },
      }),
  ],
  ['a jump of over an hour', /3600/, () => lines([{ time: 3601 }]), { played: true }],
  ['a jump of an age', /3600/, () => lines([{ time: 1e15 }]), { played: true }],
  ['1,025 IWER sources', /limit is 1024/, () => ({ schema: times(1025, (i) => [i, {}]), frames: [] })],
  ['an endless line', /longer than 64 MiB/, null, { feed: endless('{"commands": [', '0,'), played: true }],
  [
    'an endless IWER frame',
    /longer than 64 MiB/,
    null,
    { feed: endless('{"schema": [], "frames": [[', '0,'), played: true, large: true },
  ],
  ['endless zeros', /longer than 64 MiB/, null, { feed: 'cat /dev/zero', played: true, large: true }],
];

// ---- Scans ----

export const square = (side) => [
  [0, 0],
  [side, 0],
  [side, side],
  [0, side],
];
export const ring = (count, radius = 3) =>
  times(count, (i) => [Math.cos, Math.sin].map((part) => radius * part((2 * Math.PI * i) / count)));
export const plane = (label, polygon, pose = [0, 0, 0]) => ({ label, pose, polygon });
export const scan = (planes, volumes = []) => ({ format: 'tactus scan', version: 1, planes, volumes });
export const FLOOR = plane('floor', square(4));

/** Upright, from [x, z] along the angle. */
export function upright(label, [x, z], angle, length, { from = 0, to = 2.5 } = {}) {
  const [s, c] = [Math.sin(angle / 2), Math.cos(angle / 2)].map((part) => part * Math.SQRT1_2);
  return plane(
    label,
    [
      [0, -from],
      [length, -from],
      [length, -to],
      [0, -to],
    ],
    [x, 0, z, c, s, -s, c],
  );
}

export const meshScan = (vertices, indices) =>
  JSON.stringify(scan([FLOOR], [{ label: 'couch', pose: [2, 0, 2], vertices: 'V', indices: 'I' }]))
    .replace('"V"', vertices)
    .replace('"I"', indices);
export const lattice = (count) =>
  times(count, (i) => upright('wall', i % 2 ? [-1, i / 10] : [i / 10, -1], i % 2 ? 0 : -Math.PI / 2, count / 10 + 2));

const SCANS = [
  ['a sparse file', /limit leaves room for 67108864/, () => HUGE, { head: '{"spatialEntities": [' }],
  ['1,025 planes', /limit is 1024/, () => scan(times(1025, () => FLOOR))],
  ['1,025 corners', /limit is 1024/, () => scan([plane('floor', ring(1025))])],
  ['8,193 corners in all', /8192 corners/, () => scan([...times(8, () => plane('table', ring(1024, 90))), FLOOR])],
  ['too many vertices', /limit is 3000000/, () => meshScan(repeated('0.5', 3e6 + 3), '[]'), { large: true }],
  [
    'too many triangles',
    /limit is 6000000/,
    () => meshScan(repeated('0.1234', 18e5), repeated('123456', 6e6 + 3)),
    { large: true },
  ],
  [
    '65 windows in a wall',
    /64 doors and windows/,
    () =>
      scan([
        plane('floor', square(70)),
        upright('wall', [0, 0], 0, 70),
        ...times(65, (i) => upright('window', [i + 1, 0], 0, 0.5, { from: 1, to: 2 })),
      ]),
  ],
  ['1,000 walls that cross', /cross each other too often/, () => scan(lattice(1000)), { large: true }],
  ['201 m across', /limit is 200/, () => scan([plane('floor', square(201))])],
  ['1 km out', /limit is 1000/, () => scan([plane('floor', square(4), [1001, 0, 0])])],
  ['257 RoomPlan rooms', /limit is 256/, () => ({ rooms: times(257, () => ({ walls: [] })) })],
];

// ---- glTF ----

/** An accessor without a view is all zeros, so a small file can have any count. */
const zeros = (count, type = 'VEC3') => ({ componentType: 5126, type, count });

export function gltf({ vertices = 3, primitives = 1, ...more } = {}) {
  const meshes = [{ primitives: times(primitives, () => ({ attributes: { POSITION: 0 } })) }];
  return { asset: { version: '2.0' }, accessors: [zeros(vertices)], meshes, nodes: [{ mesh: 0 }], ...more };
}

export function glb(json, binary = Buffer.alloc(0)) {
  const source = typeof json === 'string' ? json : JSON.stringify(json);
  const text = Buffer.from(source + ' '.repeat(-Buffer.byteLength(source) & 3));
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const size = 28 + text.length + binary.length;
  return Buffer.concat([
    words(0x46546c67, 2, size, text.length, 0x4e4f534a),
    text,
    words(binary.length, 0x4e4942),
    binary,
  ]);
}

/** The built-in avatar, after `change(json)`, which may return more bytes for its buffer. */
export function robot(change) {
  const bytes = readFileSync(new URL('../../assets/robot.vrm', import.meta.url));
  const end = 20 + bytes.readUInt32LE(12);
  const json = JSON.parse(bytes.toString('utf8', 20, end));
  const more = change(json);
  return glb(json, Buffer.concat([bytes.subarray(end + 8), ...(Buffer.isBuffer(more) ? [more] : [])]));
}

const chain = (count, first = 0) => times(count, (i) => (i < count - 1 ? { children: [first + i + 1] } : { mesh: 0 }));
const physical = (nodes) =>
  gltf({
    nodes,
    extensions: { OMI_physics_shape: { shapes: [{ type: 'box' }] } },
    extensionsUsed: ['OMI_physics_body'],
  });
const part = (fields) => ({ extensions: { OMI_physics_body: { collider: { shape: 0 }, ...fields } } });
const MOVING = { motion: { type: 'dynamic' } };

const MODELS = [
  ['a sparse file', /limit leaves room for 268435456/, () => HUGE, { head: 'glTF', large: true }],
  ['256 MiB of text', /longer than 64 MiB/, () => 256 * MIB, { head: '{"asset": {"version": "2.0"}', large: true }],
  [
    'too many values',
    /more than 8000000 values/,
    () => glb(`{"asset": {}, "extras": ${repeated('0', 8e6)}}`),
    { large: true },
  ],
  ['10,001 nodes', /limit is 10000/, () => gltf({ nodes: times(10001, () => ({})) })],
  [
    'the same after the most values',
    /limit is 10000/,
    () => glb(`{"asset": {"version": "2.0"}, "extras": ${ballast()}, "nodes": ${repeated('{}', 10001)}}`),
    { large: true },
  ],
  ['nodes 257 deep', /256/, () => gltf({ nodes: chain(258) })],
  ['4,097 buffers', /limit is 4096/, () => gltf({ buffers: times(4097, () => ({ byteLength: 0 })) })],
  ['4,097 images', /limit is 4096/, () => gltf({ images: times(4097, () => ({ uri: 'a.png' })) })],
  ['three billion vertices', /more than 2000000 triangles/, () => gltf({ vertices: 3e9 })],
  ['too many triangles', /more than 2000000 triangles/, () => gltf({ vertices: 3000003, primitives: 2 })],
  [
    'a mesh used 10,000 times',
    /more than 2000000 triangles/,
    () => gltf({ vertices: 6e6, nodes: times(1e4, () => ({ mesh: 0 })) }),
  ],
  [
    'too many primitives',
    /more than 100000 primitives/,
    () => gltf({ primitives: 11, nodes: times(1e4, () => ({ mesh: 0 })) }),
  ],
  ['1,025 bodies', /more than 1024 bodies/, () => physical(times(1025, () => part(MOVING)))],
  [
    '257 colliders',
    /more than 256 colliders/,
    () => physical([{ ...part(MOVING), children: times(256, (i) => i + 1) }, ...times(256, () => part())]),
  ],
];

export function addPrimitive(json, vertices, more = {}) {
  const POSITION = json.accessors.push(zeros(vertices)) - 1;
  const mesh =
    json.meshes.push({
      primitives: [{ attributes: { POSITION }, ...more.primitive?.(POSITION) }],
      weights: more.weights,
    }) - 1;
  json.nodes[json.extensions.VRMC_vrm.humanoid.humanBones.hips.node].children.push(json.nodes.push({ mesh }) - 1);
}

const AVATARS = [
  ['a sparse file', /limit leaves room for 268435456/, () => HUGE, { head: 'glTF', large: true }],
  ['too many triangles', /more than 2000000 triangles/, () => robot((json) => addPrimitive(json, 6e6))],
  [
    'too many morphed vertices',
    /more than 24000000 vertices/,
    () =>
      robot((json) =>
        addPrimitive(json, 3e6, {
          primitive: (POSITION) => ({ targets: times(9, () => ({ POSITION })) }),
          weights: times(9, () => 1),
        }),
      ),
  ],
];

// ---- Clips ----

const joint = (name, offset, inner = '') =>
  `JOINT ${name}\n{\nOFFSET ${offset}\nCHANNELS 3 Zrotation Xrotation Yrotation\n${inner}}\n`;
const limb = (names, offset) => names.reduceRight((inner, name) => joint(name, offset, inner), '');
const sides = (names, offset) =>
  ['Left', 'Right']
    .map((side, i) =>
      limb(
        names.map((name) => side + name),
        offset(i ? -1 : 1),
      ),
    )
    .join('');

/** A humanoid of 15 joints, and `extra` more. */
export function bvh({ frames, frameTime, extra = 0 }) {
  const arms = sides(['Arm', 'ForeArm', 'Hand'], (x) => `${0.25 * x} 0 0`);
  const legs = sides(['UpLeg', 'Leg', 'Foot'], (x) => `${0.05 * x} -0.35 0`);
  const inner = joint('Spine', '0 0.4 0', joint('Head', '0 0.3 0') + arms) + legs + joint('x', '0 0 0').repeat(extra);
  const row = `${'1 '.repeat(3 * (15 + extra))}\n`;
  return `HIERARCHY\n${joint('Hips', '0 1.05 0', inner).replace('JOINT', 'ROOT')}MOTION\nFrames: ${frames}\nFrame Time: ${frameTime}\n${row.repeat(frames)}`;
}

function vrma(json, keys) {
  json.extensions = { VRMC_vrm_animation: { specVersion: '1.0', humanoid: json.extensions.VRMC_vrm.humanoid } };
  const [input, output] = [zeros(keys, 'SCALAR'), zeros(keys, 'VEC4')].map((each) => json.accessors.push(each) - 1);
  const { node } = json.extensions.VRMC_vrm_animation.humanoid.humanBones.hips;
  json.animations = [{ samplers: [{ input, output }], channels: [{ sampler: 0, target: { node, path: 'rotation' } }] }];
}

const CLIPS = [
  ['a sparse file', /limit leaves room for 67108864/, () => HUGE, { head: 'HIERARCHY\n' }],
  ['601 s', /limit is 600 s/, () => bvh({ frames: 602, frameTime: 1 })],
  ['the same in 60 MiB', /limit is 600 s/, () => bvh({ frames: 690000, frameTime: 0.00087 }), { large: true }],
  ['513 joints', /more than 512 joints/, () => bvh({ frames: 1, frameTime: 1, extra: 498 })],
  ['joints a million deep', /more than 512 joints/, () => `HIERARCHY\nROOT a\n{\n${'JOINT a\n{\n'.repeat(1e6)}`],
  ['too many keys', /more than 4000000 keys/, () => robot((json) => vrma(json, 4000001)), { file: 'clip.vrma' }],
];

export const listCases = (kind, file, cases) =>
  cases.map(([name, message, make, more]) => ({ kind, file, name, message, make, ...more }));

export const OVERSIZED = [
  ...listCases('scenes', 'scene.json', SCENES),
  ...listCases('input', 'input.jsonl', INPUT),
  ...listCases('scans', 'scan.json', SCANS),
  ...listCases('models', 'model.glb', MODELS),
  ...listCases('avatars', 'avatar.vrm', AVATARS),
  ...listCases('clips', 'clip.bvh', CLIPS),
];

/** Writes a case in the folder, and runs the program on it, as `runCapped` does. */
export function runCase(program, folder, { file, make, head = '', feed, played, args }) {
  const path = feed ? '-' : join(folder, file);
  const content = make?.(folder);
  if (typeof content === 'number') {
    writeFileSync(path, head);
    truncateSync(path, content);
  } else if (content) {
    writeFileSync(path, typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  }
  const empty = join(folder, 'empty.json');
  if (played) writeFileSync(empty, '{"bodies": []}');
  return runCapped(program, args?.(path) ?? (played ? ['run', empty, '--input', path] : ['inspect', path]), { feed });
}
