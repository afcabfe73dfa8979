// The built-in avatar, grown in the ways that real ones are. Each function gives a VRM file and its triangles.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../programs.mjs';

const ARRAYS = { 5121: Uint8Array, 5123: Uint16Array, 5125: Uint32Array, 5126: Float32Array };
const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
const CHAIN_LENGTH = 6;

const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);
const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);

class Avatar {
  constructor() {
    const file = readFileSync(join(ROOT, 'assets/robot.vrm'));
    const end = 20 + file.readUInt32LE(12);
    this.json = JSON.parse(file.subarray(20, end));
    this.chunks = [file.subarray(end + 8)];
    this.size = this.chunks[0].length;
    this.body = this.json.meshes[0].primitives[0];
  }

  /** One of the file's own accessors. */
  read(index) {
    const { bufferView, componentType, type, count } = this.json.accessors[index];
    const { byteOffset = 0, byteLength } = this.json.bufferViews[bufferView];
    const bytes = new Uint8Array(this.chunks[0].subarray(byteOffset, byteOffset + byteLength));
    return new ARRAYS[componentType](bytes.buffer, 0, count * WIDTHS[type]);
  }

  /** Gives the new accessor's index. */
  add(values, type) {
    const { accessors, bufferViews } = this.json;
    const bufferView = bufferViews.push({ buffer: 0, byteOffset: this.size, byteLength: values.byteLength }) - 1;
    this.chunks.push(padded(Buffer.from(values.buffer), 0));
    this.size += this.chunks.at(-1).length;
    const componentType = Number(Object.keys(ARRAYS).find((code) => values instanceof ARRAYS[code]));
    return accessors.push({ bufferView, componentType, type, count: values.length / WIDTHS[type] }) - 1;
  }

  finish() {
    const { accessors, buffers, meshes } = this.json;
    buffers[0].byteLength = this.size;
    const text = padded(Buffer.from(JSON.stringify(this.json)), ' ');
    const head = words(0x46546c67, 2, 28 + text.length + this.size, text.length, 0x4e4f534a);
    const corners = meshes.flatMap(({ primitives }) => primitives.map(({ indices }) => accessors[indices].count));
    return {
      content: Buffer.concat([head, text, words(this.size, 0x004e4942), ...this.chunks]),
      count: corners.reduce((sum, count) => sum + count / 3, 0),
    };
  }
}

/** Adds a triangle as `n` by `n` small ones. A vertex takes the weights of the nearest corner. */
function subdivide(corners, n, points, out) {
  const first = out.sources.length;
  const at = (row, column) => first + (row * (row + 1)) / 2 + column;
  for (let row = 0; row <= n; row++) {
    for (let column = 0; column <= row; column++) {
      const shares = [n - row, row - column, column];
      out.sources.push(corners[shares.indexOf(Math.max(...shares))]);
      for (let axis = 0; axis < 3; axis++)
        out.points.push(shares.reduce((sum, share, k) => sum + (share / n) * points[3 * corners[k] + axis], 0));
      if (row < n) out.indices.push(at(row, column), at(row + 1, column), at(row + 1, column + 1));
      if (row < n && column < row) out.indices.push(at(row, column), at(row + 1, column + 1), at(row, column + 1));
    }
  }
}

/** The body's surface is the same, but finer. */
export function withTriangles(wanted) {
  const avatar = new Avatar();
  const { attributes } = avatar.body;
  const [points, indices] = [avatar.read(attributes.POSITION), avatar.read(avatar.body.indices)];
  const factor = 1 + (wanted - avatar.finish().count) / (indices.length / 3);
  const out = { points: [], sources: [], indices: [] };
  for (let i = 0; i < indices.length; i += 3) {
    const n = Math.floor(Math.sqrt(factor)) + (out.indices.length < factor * i ? 1 : 0);
    subdivide(indices.subarray(i, i + 3), n, points, out);
  }
  const carried = (index) => {
    const old = avatar.read(index);
    const values = new old.constructor(4 * out.sources.length).map((_, i) => old[4 * out.sources[i >> 2] + (i & 3)]);
    return avatar.add(values, 'VEC4');
  };
  avatar.body.indices = avatar.add(Uint32Array.from(out.indices), 'SCALAR');
  avatar.body.attributes = {
    POSITION: avatar.add(Float32Array.from(out.points), 'VEC3'),
    JOINTS_0: carried(attributes.JOINTS_0),
    WEIGHTS_0: carried(attributes.WEIGHTS_0),
  };
  return avatar.finish();
}

/** A ribbon that hangs from the back of the head, on the skin's joints from `joint`. */
function addRibbon(avatar, joint, x) {
  const corners = Array.from({ length: 2 * CHAIN_LENGTH }, (_, i) => [i & 1, i >> 1]);
  const each = (Values, type, valuesAt) => avatar.add(Values.from(corners.flatMap(valuesAt)), type);
  const attributes = {
    POSITION: each(Float32Array, 'VEC3', ([side, row]) => [x + side / 100, 1.6 - row / 20, -0.12]),
    JOINTS_0: each(Uint16Array, 'VEC4', ([, row]) => [joint + row, 0, 0, 0]),
    WEIGHTS_0: each(Float32Array, 'VEC4', () => [1, 0, 0, 0]),
  };
  const indices = avatar.add(Uint16Array.from(corners.slice(2).flatMap((_, i) => [i, i + 1, i + 2])), 'SCALAR');
  const mesh = avatar.json.meshes.push({ primitives: [{ attributes, indices }] }) - 1;
  avatar.json.scenes[0].nodes.push(avatar.json.nodes.push({ name: `Strand ${mesh}`, mesh, skin: 0 }) - 1);
}

/** Strands of hair. Each is a mesh and a chain of spring bones, and all share the body's skin. */
export function withStrands(count) {
  const avatar = new Avatar();
  const { nodes, skins, extensions } = avatar.json;
  const [{ joints, inverseBindMatrices }] = skins;
  const matrices = [...avatar.read(inverseBindMatrices)];
  const head = extensions.VRMC_vrm.humanoid.humanBones.head.node;
  const headMatrix = matrices.slice(16 * joints.indexOf(head), 16 * joints.indexOf(head) + 16);
  for (let strand = 0; strand < count; strand++) {
    addRibbon(avatar, joints.length, 0.16 * (strand / count - 0.5));
    const spring = { joints: [] };
    for (let link = 0, parent = head; link < CHAIN_LENGTH; link++) {
      const node = nodes.push({ name: `Link ${strand}.${link}`, translation: [0, -0.05, 0] }) - 1;
      (nodes[parent].children ??= []).push(node);
      matrices.push(...headMatrix.with(13, headMatrix[13] + 0.05 * (link + 1)));
      joints.push(node);
      spring.joints.push({ node, hitRadius: 0.01, stiffness: 0.5 });
      parent = node;
    }
    extensions.VRMC_springBone.springs.push(spring);
  }
  skins[0].inverseBindMatrices = avatar.add(Float32Array.from(matrices), 'MAT4');
  return avatar.finish();
}

/** Morph targets of the whole body, each with an expression. */
export function withMorphs(count) {
  const avatar = new Avatar();
  const { nodes, meshes, extensions } = avatar.json;
  const moves = avatar.read(avatar.body.attributes.NORMAL).map((part) => part / 1000);
  const node = nodes.findIndex(({ mesh }) => mesh === 0);
  avatar.body.targets = Array.from({ length: count }, () => ({ POSITION: avatar.add(moves, 'VEC3') }));
  meshes[0].extras = { targetNames: avatar.body.targets.map((_, index) => `shape${index}`) };
  extensions.VRMC_vrm.expressions.custom = Object.fromEntries(
    meshes[0].extras.targetNames.map((name, index) => [name, { morphTargetBinds: [{ node, index, weight: 1 }] }]),
  );
  return avatar.finish();
}
