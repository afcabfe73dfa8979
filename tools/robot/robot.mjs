// Puts the robot together.
import { makeFace } from './face.mjs';
import { makeScarf } from './scarf.mjs';
import { EYE, humanoidBones } from './skeleton.mjs';
import { makeSkin } from './skin.mjs';

/** @returns {import('./model.mjs').Model} */
export function makeRobot() {
  const bones = humanoidBones();
  const { part, chains, colliders } = makeScarf();
  return {
    name: 'Tactus robot',
    bones: [...bones, ...chains.flat()],
    humanoid: bones.map(({ name }) => name),
    parts: [makeSkin(), makeFace(), part],
    springs: chains.map((chain) => chain.map(({ name }) => name)),
    colliders,
    viewpoint: EYE.clone().setX(0),
  };
}
