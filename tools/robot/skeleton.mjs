// Where the joints are, in a T-pose.
import { Vector3 } from 'three';
import { mirrorName, mirrorVector } from './model.mjs';

export const SHOULDER = new Vector3(0.172, 1.355, -0.015);
export const ELBOW = new Vector3(0.455, 1.355, -0.015);
export const WRIST = new Vector3(0.7, 1.355, -0.015);
export const HIP = new Vector3(0.09, 0.875, 0);
export const KNEE = new Vector3(0.09, 0.475, 0);
export const ANKLE = new Vector3(0.09, 0.075, -0.015);
export const TOES = new Vector3(0.09, 0.022, 0.105);
export const EYE = new Vector3(0.029, 1.572, 0.058);

/** @typedef {{ bones: string[], joints: Vector3[], axis: Vector3, radius: number }} Finger The last joint is the tip. */

/**
 * The knuckles and lengths are those of src/rig/hand_model.c, so that tracked fingers fit.
 * @type {Finger[]}
 */
export const FINGERS = [
  finger('Thumb', [0.036, -0.018, 0.028], [0.72, -0.12, 0.69], [0.033, 0.034, 0.016], 0.0105),
  finger('Index', [0.089, -0.007, 0.023], [1, 0, 0.06], [0.045, 0.024, 0.013], 0.0088),
  finger('Middle', [0.092, -0.006, 0.002], [1, 0, 0], [0.047, 0.028, 0.013], 0.0089),
  finger('Ring', [0.086, -0.006, -0.018], [1, 0, -0.08], [0.043, 0.026, 0.013], 0.0085),
  finger('Little', [0.075, -0.013, -0.035], [1, 0, -0.19], [0.035, 0.02, 0.012], 0.0078),
];

/** @type {(name: string, knuckle: number[], direction: number[], lengths: number[], radius: number) => Finger} */
function finger(name, knuckle, direction, lengths, radius) {
  const axis = new Vector3(...direction).normalize();
  const joints = [new Vector3(...knuckle).add(WRIST)];
  lengths.forEach((length, i) => joints.push(joints[i].clone().addScaledVector(axis, length)));
  const parts = name === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return { bones: parts.map((part) => `left${name}${part}`), joints, axis, radius };
}

/** @typedef {import('./model.mjs').Bone} Bone */

/** @type {(parent: string | undefined, joints: Record<string, Vector3>) => Bone[]} */
export function chain(parent, joints) {
  const names = Object.keys(joints);
  return names.map((name, i) => ({ name, parent: i ? names[i - 1] : parent, position: joints[name] }));
}

/** @returns {Bone[]} */
export function humanoidBones() {
  const middle = chain(undefined, {
    hips: new Vector3(0, 0.93, 0),
    spine: new Vector3(0, 1.02, 0),
    chest: new Vector3(0, 1.13, -0.005),
    upperChest: new Vector3(0, 1.25, -0.01),
    neck: new Vector3(0, 1.41, -0.015),
    head: new Vector3(0, 1.495, -0.01),
  });
  const left = [
    ...chain('head', { leftEye: EYE }),
    ...chain('hips', { leftUpperLeg: HIP, leftLowerLeg: KNEE, leftFoot: ANKLE, leftToes: TOES }),
    ...chain('upperChest', {
      leftShoulder: new Vector3(0.03, SHOULDER.y, SHOULDER.z),
      leftUpperArm: SHOULDER,
      leftLowerArm: ELBOW,
      leftHand: WRIST,
    }),
    ...FINGERS.flatMap(({ bones, joints }) =>
      chain('leftHand', Object.fromEntries(bones.map((name, i) => [name, joints[i]]))),
    ),
  ];
  const right = left.map(({ name, parent, position }) => ({
    name: mirrorName(name),
    parent: parent && mirrorName(parent),
    position: mirrorVector(position),
  }));
  return [...middle, ...left, ...right];
}
