// The robot as plain data, in VRM 1.0's axes: metres, +Y up, facing +Z, with the left arm along +X.

/** @typedef {import('three').Vector3} Vector3 */
/** @typedef {(x: number, y: number, z: number) => number} Field */
/** @typedef {Record<string, number>} Weights By bone name. They sum to 1. */

/**
 * @typedef {object} Bone A parent comes before its children.
 * @property {string} name
 * @property {string | undefined} parent
 * @property {Vector3} position In the model's frame.
 *
 * @typedef {object} Vertex
 * @property {Vector3} position
 * @property {Vector3} normal
 * @property {Vector3} [tangent] For a material with `relief`.
 * @property {[number, number]} uv
 * @property {Weights} weights
 * @property {Vector3[]} morphs How far each of the part's expressions moves it.
 *
 * @typedef {object} Material The pictures are PNG files.
 * @property {Uint8Array} [color] Without one, it is `tint` all over.
 * @property {number[]} [tint] Linear RGB.
 * @property {Uint8Array} [finish] Roughness in green, and metal in blue.
 * @property {number} [roughness]
 * @property {number} [metal]
 * @property {Uint8Array} [glow]
 * @property {Uint8Array} [relief] A normal map.
 *
 * @typedef {object} Part One mesh, and one draw call.
 * @property {string} name
 * @property {Vertex[]} vertices
 * @property {number[][]} triangles
 * @property {Material} material
 * @property {string[]} expressions
 * @property {'auto' | 'both' | 'thirdPersonOnly'} firstPerson
 *
 * @typedef {object} Collider A capsule, with its ends in the model's frame.
 * @property {string} bone
 * @property {Vector3[]} ends
 * @property {number} radius
 *
 * @typedef {object} Model
 * @property {string} name
 * @property {Bone[]} bones
 * @property {string[]} humanoid The bones that the file declares as VRM's.
 * @property {Part[]} parts
 * @property {string[][]} springs Chains of bones.
 * @property {Collider[]} colliders
 * @property {Vector3} viewpoint Between the eyes.
 */

/** @type {(bones: Bone[], name: string) => Bone} */
export function boneNamed(bones, name) {
  const bone = bones.find((other) => other.name === name);
  if (!bone) throw new Error(`no bone is called ${name}`);
  return bone;
}

/** @type {(name: string) => string} */
export const mirrorName = (name) => name.replace(/^(left|right)/, (side) => (side === 'left' ? 'right' : 'left'));

/** @type {(vector: Vector3) => Vector3} */
export const mirrorVector = (vector) => vector.clone().setX(-vector.x);

/**
 * Triangles for vertices that are listed row by row.
 * @type {(first: number, rows: number, columns: number, closed?: boolean) => number[][]}
 */
export function gridTriangles(first, rows, columns, closed = false) {
  const triangles = [];
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < (closed ? columns : columns - 1); column++) {
      const [a, b] = [column, (column + 1) % columns].map((at) => first + row * columns + at);
      triangles.push([a, b, b + columns], [a, b + columns, a + columns]);
    }
  }
  return triangles;
}
