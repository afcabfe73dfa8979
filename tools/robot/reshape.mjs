// Makes one model from another.
import { Vector3 } from 'three';
import { boneNamed } from './model.mjs';

/** @typedef {import('./model.mjs').Model} Model */
/** @typedef {import('./model.mjs').Vertex} Vertex */
/** @typedef {import('three').Matrix3} Matrix3 */

/**
 * Turns or stretches what each bone carries about its joint, and stands the result on the floor.
 * @type {(model: Model, matrixOf: (bone: string) => Matrix3) => Model}
 */
export function reshape(model, matrixOf) {
  /** @type {Record<string, { matrix: Matrix3, normals: Matrix3, from: Vector3, to: Vector3 }>} */
  const moves = {};
  /** @type {(bone: string, point: Vector3) => Vector3} */
  const carry = (bone, point) =>
    point.clone().sub(moves[bone].from).applyMatrix3(moves[bone].matrix).add(moves[bone].to);
  for (const { name, parent, position } of model.bones) {
    const matrix = matrixOf(name);
    const to = parent ? carry(parent, position) : position.clone();
    moves[name] = { matrix, normals: matrix.clone().invert().transpose(), from: position, to };
  }

  /** @type {(vertex: Vertex, move: (bone: string) => Vector3) => Vector3} */
  function blended({ weights }, move) {
    const sum = new Vector3();
    for (const bone in weights) if (weights[bone]) sum.addScaledVector(move(bone), weights[bone]);
    return sum;
  }
  /** @type {(vertex: Vertex) => Vector3} */
  const place = (vertex) => blended(vertex, (bone) => carry(bone, vertex.position));
  /** @type {(vertex: Vertex, vector: Vector3) => Vector3} */
  const turn = (vertex, vector) => blended(vertex, (bone) => vector.clone().applyMatrix3(moves[bone].matrix));
  const sole = model.parts[0].vertices.reduce((a, b) => (b.position.y < a.position.y ? b : a));
  const drop = place(sole).y - sole.position.y;
  for (const { to } of Object.values(moves)) to.y -= drop;

  /** @type {(vertex: Vertex) => Vertex} */
  const moved = (vertex) => ({
    ...vertex,
    position: place(vertex),
    normal: blended(vertex, (bone) => vertex.normal.clone().applyMatrix3(moves[bone].normals)).normalize(),
    tangent: vertex.tangent && turn(vertex, vertex.tangent).normalize(),
    morphs: vertex.morphs.map((morph) => turn(vertex, morph)),
  });
  return {
    ...model,
    bones: model.bones.map((bone) => ({ ...bone, position: moves[bone.name].to })),
    parts: model.parts.map((part) => ({ ...part, vertices: part.vertices.map(moved) })),
    colliders: model.colliders.map(({ bone, ends, radius }) => ({
      bone,
      ends: ends.map((end) => carry(bone, end)),
      radius: radius * new Vector3(0, 0, 1).applyMatrix3(moves[bone].matrix).length(),
    })),
    viewpoint: carry('head', model.viewpoint),
  };
}

/** @type {(model: Model, gone: (bone: string) => boolean) => Model} What they carried passes to the bones above. */
export function withoutBones(model, gone) {
  /** @type {(bone: string) => string} */
  const heir = (bone) => (gone(bone) ? heir(String(boneNamed(model.bones, bone).parent)) : bone);
  const heirs = Object.fromEntries(model.bones.map(({ name }) => [name, heir(name)]));
  /** @type {(vertex: Vertex) => Vertex} */
  function reweighed(vertex) {
    /** @type {Vertex['weights']} */
    const weights = {};
    for (const bone in vertex.weights) weights[heirs[bone]] = (weights[heirs[bone]] ?? 0) + vertex.weights[bone];
    return { ...vertex, weights };
  }
  const kept = model.bones.filter(({ name }) => !gone(name));
  return {
    ...model,
    bones: kept.map((bone) => ({ ...bone, parent: bone.parent && heirs[bone.parent] })),
    humanoid: model.humanoid.filter((bone) => !gone(bone)),
    parts: model.parts.map((part) => ({ ...part, vertices: part.vertices.map(reweighed) })),
    colliders: model.colliders.map((collider) => ({ ...collider, bone: heirs[collider.bone] })),
  };
}
