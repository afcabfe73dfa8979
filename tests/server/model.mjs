// Small models, made in code.

const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [i & 1, (i >> 1) & 1, i >> 2]);
const FACES = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];
const TRIANGLES = FACES.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** A cube that glows magenta, with a corner at its origin: a glTF document, and the buffer that it names as `uri`. */
export function cubeParts({ size = 0.1, uri, padding = 0 } = {}) {
  const positions = Buffer.from(new Float32Array(CORNERS.flat().map((value) => value * size)).buffer);
  const indices = Buffer.from(new Uint16Array(TRIANGLES).buffer);
  const bin = Buffer.concat([positions, indices, Buffer.alloc(padding)]);
  const gltf = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ emissiveFactor: [1, 0, 1], pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] } }],
    accessors: [
      { bufferView: 0, componentType: 5126, type: 'VEC3', count: 8, min: [0, 0, 0], max: [size, size, size] },
      { bufferView: 1, componentType: 5123, type: 'SCALAR', count: TRIANGLES.length },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positions.length },
      { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
    ],
    buffers: [{ byteLength: bin.length, uri }],
  };
  return { gltf, bin };
}

export function cubeGlb(options) {
  const { gltf, bin } = cubeParts(options);
  return packGlb(gltf, bin);
}

/** A copy of a GLB file whose document has been through `edit`, and whose buffer is followed by `extra`. */
export function editGlb(glb, edit, extra = Buffer.alloc(0)) {
  const end = 20 + glb.readUInt32LE(12);
  const gltf = JSON.parse(glb.subarray(20, end));
  const bin = glb.subarray(end + 8);
  gltf.buffers[0].byteLength = bin.length + extra.length;
  edit(gltf, bin.length);
  return packGlb(gltf, Buffer.concat([bin, extra, Buffer.alloc(-extra.length & 3)]));
}

function packGlb(gltf, bin) {
  const text = Buffer.from(JSON.stringify(gltf));
  const json = Buffer.concat([text, Buffer.alloc(-text.length & 3, ' ')]);
  const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
  return Buffer.concat([
    ...[Buffer.from('glTF'), words(2, 28 + json.length + bin.length)],
    ...[words(json.length), Buffer.from('JSON'), json],
    ...[words(bin.length), Buffer.from('BIN\0'), bin],
  ]);
}
