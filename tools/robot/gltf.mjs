// Writes a model as a binary glTF. Its bones are the first nodes, in order; a node for each part and a root follow.
import { Matrix4, Quaternion, Vector3 } from 'three';

/** @typedef {import('./model.mjs').Model} Model */
/** @typedef {import('./model.mjs').Part} Part */

/**
 * @typedef {object} Style
 * @property {Record<string, object>} [extensions]
 * @property {(bone: string) => string} [nodeName]
 * @property {(bone: string) => Quaternion} [rotation] In the model's frame. The default is none.
 * @property {Matrix4} [root] What the skeleton hangs from.
 */

export const AUTHOR = 'Tactus contributors';

const COMPONENTS = { Uint8Array: 5121, Uint16Array: 5123, Float32Array: 5126 };
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };
const VERTICES = 34962;
const INDICES = 34963;
const SAMPLER = { magFilter: 9729, minFilter: 9987, wrapS: 33071, wrapT: 33071 };

/** @type {(value: number) => number} Without -0, and short enough that the last bits of a sine don't show. */
const rounded = (value) => Math.round(value * 1e6) / 1e6 + 0;

/** @type {(values: Iterable<number>) => number[]} */
export const tidy = (values) => Array.from(values, rounded);

/** @type {(vectors: (number[] | Vector3)[]) => Float32Array} */
function floats(vectors) {
  const values = [];
  for (const vector of vectors)
    for (const value of Array.isArray(vector) ? vector : vector.toArray()) values.push(rounded(value));
  return new Float32Array(values);
}

/** @type {(bytes: Uint8Array, fill: number) => Buffer} */
const padded = (bytes, fill) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, fill)]);

/** The binary chunk, and the lists that index it. */
class Store {
  /** @type {Buffer[]} */ chunks = [];
  /** @type {object[]} */ bufferViews = [];
  /** @type {object[]} */ accessors = [];
  /** @type {object[]} */ images = [];
  length = 0;

  /** @param {Uint8Array} bytes @param {number} [target] */
  view(bytes, target) {
    const byteOffset = this.length;
    this.chunks.push(padded(bytes, 0));
    this.length += this.chunks[this.chunks.length - 1].length;
    return this.bufferViews.push({ buffer: 0, byteOffset, byteLength: bytes.length, target }) - 1;
  }

  /** @param {Uint8Array | Uint16Array | Float32Array} array @param {keyof TYPES} size @param {number} [target] */
  accessor(array, size, target, more = {}) {
    const bufferView = this.view(new Uint8Array(array.buffer), target);
    const componentType = COMPONENTS[array[Symbol.toStringTag]];
    return (
      this.accessors.push({ bufferView, componentType, type: TYPES[size], count: array.length / size, ...more }) - 1
    );
  }

  /** @param {Vector3[]} points */
  positions(points) {
    const array = floats(points);
    const [min, max] = [[...array.subarray(0, 3)], [...array.subarray(0, 3)]];
    array.forEach((value, i) => {
      min[i % 3] = Math.min(min[i % 3], value);
      max[i % 3] = Math.max(max[i % 3], value);
    });
    return this.accessor(array, 3, VERTICES, { min, max });
  }

  /** @param {Uint8Array | undefined} png */
  texture(png) {
    if (!png) return undefined;
    return { index: this.images.push({ bufferView: this.view(png), mimeType: 'image/png' }) - 1 };
  }
}

/** @type {(part: Part, bones: string[]) => { joints: Uint8Array, weights: Uint8Array }} The four heaviest, in 255ths. */
function packWeights({ vertices }, bones) {
  const joints = new Uint8Array(4 * vertices.length);
  const weights = new Uint8Array(4 * vertices.length);
  vertices.forEach((vertex, i) => {
    const heaviest = Object.entries(vertex.weights)
      .sort((a, b) => b[1] - a[1])
      .slice(0, 4);
    const total = heaviest.reduce((sum, [, weight]) => sum + weight, 0);
    const shares = heaviest.map(([, weight]) => Math.round((255 * weight) / total));
    shares[0] += 255 - shares.reduce((a, b) => a + b);
    shares.forEach((share, slot) => {
      joints[4 * i + slot] = share ? bones.indexOf(heaviest[slot][0]) : 0;
      weights[4 * i + slot] = share;
    });
  });
  return { joints, weights };
}

/** @type {(store: Store, part: Part, material: number, bones: string[]) => object} */
function writeMesh(store, part, material, bones) {
  const { name, vertices, triangles, expressions } = part;
  const { joints, weights } = packWeights(part, bones);
  const attributes = {
    POSITION: store.positions(vertices.map(({ position }) => position)),
    NORMAL: store.accessor(floats(vertices.map(({ normal }) => normal)), 3, VERTICES),
    TANGENT:
      part.material.relief &&
      store.accessor(floats(vertices.map(({ tangent }) => [...(tangent?.toArray() ?? []), 1])), 4, VERTICES),
    TEXCOORD_0: store.accessor(floats(vertices.map(({ uv }) => uv)), 2, VERTICES),
    JOINTS_0: store.accessor(joints, 4, VERTICES),
    WEIGHTS_0: store.accessor(weights, 4, VERTICES, { normalized: true }),
  };
  const primitive = { attributes, indices: store.accessor(Uint16Array.from(triangles.flat()), 1, INDICES), material };
  if (!expressions.length) return { name, primitives: [primitive] };
  const targets = expressions.map((_, i) => ({ POSITION: store.positions(vertices.map(({ morphs }) => morphs[i])) }));
  return { name, primitives: [{ ...primitive, targets }], extras: { targetNames: expressions } };
}

/** @type {(store: Store, part: Part) => object} */
function writeMaterial(store, { name, material: { color, tint, finish, roughness, metal, glow, relief } }) {
  const pbrMetallicRoughness = {
    baseColorFactor: tint && [...tint, 1],
    baseColorTexture: store.texture(color),
    metallicFactor: metal,
    roughnessFactor: roughness,
    metallicRoughnessTexture: store.texture(finish),
  };
  return {
    name,
    pbrMetallicRoughness,
    normalTexture: store.texture(relief),
    emissiveTexture: store.texture(glow),
    emissiveFactor: glow && [1, 1, 1],
  };
}

/** @type {(matrix: Matrix4) => object} */
function transform(matrix) {
  const [translation, rotation, scale] = [new Vector3(), new Quaternion(), new Vector3()];
  matrix.decompose(translation, rotation, scale);
  /** @type {(values: Iterable<number>, usual: string) => number[] | undefined} */
  const unless = (values, usual) => (tidy(values).join() === usual ? undefined : tidy(values));
  return {
    translation: unless(translation, '0,0,0'),
    rotation: unless(rotation, '0,0,0,1'),
    scale: unless(scale, '1,1,1'),
  };
}

/** @type {(json: object, binary: Buffer) => Buffer} */
function container(json, binary) {
  const text = padded(Buffer.from(JSON.stringify(json)), 0x20);
  /** @type {(...values: number[]) => Uint8Array} */
  const words = (...values) => new Uint8Array(Uint32Array.from(values).buffer);
  return Buffer.concat([
    ...[Buffer.from('glTF'), words(2, 28 + text.length + binary.length)],
    ...[words(text.length), Buffer.from('JSON'), text],
    ...[words(binary.length), Buffer.from('BIN\0'), binary],
  ]);
}

/** @type {(model: Model, style: Style) => Buffer} */
export function writeGlb({ bones, parts }, { extensions, nodeName, rotation, root = new Matrix4() }) {
  const store = new Store();
  const names = bones.map(({ name }) => name);
  const scale = new Vector3().setFromMatrixScale(root);
  const frames = bones.map(({ name, position }) =>
    new Matrix4().compose(position, rotation?.(name) ?? new Quaternion(), scale),
  );
  const inverses = frames.map((frame) => frame.clone().invert());
  const boneNodes = bones.map(({ name, parent }, i) => {
    const children = [...bones.keys()].filter((other) => bones[other].parent === name);
    const local = (parent ? inverses[names.indexOf(parent)].clone() : root.clone().invert()).multiply(frames[i]);
    return { name: nodeName?.(name) ?? name, ...transform(local), children: children.length ? children : undefined };
  });
  const partNodes = parts.map(({ name }, mesh) => ({ name, mesh, skin: 0 }));
  const inverseBindMatrices = store.accessor(floats(inverses.map(({ elements }) => elements)), 16);
  const meshes = parts.map((part, i) => writeMesh(store, part, i, names));
  const materials = parts.map((part) => writeMaterial(store, part));
  const json = {
    asset: { version: '2.0', generator: 'Tactus', copyright: AUTHOR },
    extensionsUsed: extensions && Object.keys(extensions),
    extensions,
    scene: 0,
    scenes: [{ nodes: [...parts.keys(), parts.length].map((i) => bones.length + i) }],
    nodes: [...boneNodes, ...partNodes, { name: 'Armature', ...transform(root), children: [0] }],
    skins: [{ joints: [...bones.keys()], skeleton: 0, inverseBindMatrices }],
    meshes,
    materials,
    textures: store.images.map((_, source) => ({ source, sampler: 0 })),
    samplers: [SAMPLER],
    images: store.images,
    accessors: store.accessors,
    bufferViews: store.bufferViews,
    buffers: [{ byteLength: store.length }],
  };
  return container(json, Buffer.concat(store.chunks));
}
