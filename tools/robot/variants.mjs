// The robot as other people's files might have it, for tests.
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { writeGlb } from './gltf.mjs';
import { boneNamed } from './model.mjs';
import { reshape, withoutBones } from './reshape.mjs';
import { writeVrm0, writeVrm1 } from './vrm.mjs';

/** @typedef {import('./model.mjs').Model} Model */
/** @typedef {Record<'trunk' | 'head' | 'arm' | 'hand' | 'leg' | 'foot', number[]>} Build Scales along x, y and z. */

/** @type {Build} */
const SHORT = {
  trunk: [1.12, 0.78, 1.25],
  head: [1.4, 1.35, 1.35],
  arm: [0.72, 1.12, 1.15],
  hand: [0.9, 1, 1],
  leg: [1.12, 0.62, 1.2],
  foot: [1.1, 0.8, 0.95],
};
/** @type {Build} */
const TALL = {
  trunk: [0.9, 1.14, 0.85],
  head: [0.92, 1, 0.92],
  arm: [1.24, 0.85, 0.85],
  hand: [1.12, 0.95, 0.95],
  leg: [0.85, 1.26, 0.85],
  foot: [0.9, 1.05, 1.1],
};

const REQUIRED = /^(hips|spine|head|(left|right)((Upper|Lower)(Arm|Leg)|Hand|Foot))$/;

/** @type {(bone: string) => keyof Build} */
function regionOf(bone) {
  if (/head|Eye/.test(bone)) return 'head';
  if (/Arm/.test(bone)) return 'arm';
  if (/Hand|Thumb|Index|Middle|Ring|Little/.test(bone)) return 'hand';
  if (/Leg/.test(bone)) return 'leg';
  return /Foot|Toes/.test(bone) ? 'foot' : 'trunk';
}

/** @type {(model: Model, name: string, build: Build) => Model} */
function withBuild(model, name, build) {
  return reshape({ ...model, name }, (bone) => {
    const [x, y, z] = build[regionOf(bone)];
    return new Matrix3(x, 0, 0, 0, y, 0, 0, 0, z);
  });
}

/** @type {(model: Model) => Model} */
function inAPose(model) {
  return reshape(model, (bone) => {
    const degrees = ['arm', 'hand'].includes(regionOf(bone)) ? 45 : bone.endsWith('Leg') ? -5 : 0;
    return new Matrix3().makeRotation(((bone.startsWith('left') ? -degrees : degrees) * Math.PI) / 180);
  });
}

/** @type {Record<string, string>} */
const MIXAMO_NAMES = {
  ...{ hips: 'Hips', spine: 'Spine', chest: 'Spine1', upperChest: 'Spine2', neck: 'Neck', head: 'Head' },
  ...{ UpperArm: 'Arm', LowerArm: 'ForeArm', UpperLeg: 'UpLeg', LowerLeg: 'Leg', Toes: 'ToeBase' },
};

/** @type {(bone: string) => string} */
function mixamoName(bone) {
  const side = bone.startsWith('left') ? 'Left' : bone.startsWith('right') ? 'Right' : '';
  const part = bone.slice(side.length);
  const [, finger, joint] = /^(Thumb|Index|Middle|Ring|Little)(.*)/.exec(part) ?? [];
  if (!finger) return `mixamorig:${side}${MIXAMO_NAMES[part] ?? part}`;
  const joints = finger === 'Thumb' ? ['Metacarpal', 'Proximal', 'Distal'] : ['Proximal', 'Intermediate', 'Distal'];
  return `mixamorig:${side}Hand${finger.replace('Little', 'Pinky')}${joints.indexOf(joint) + 1}`;
}

/** @type {(model: Model) => Buffer} Each bone's +Y runs along it, under a root that is in centimetres and lies on its face. */
function writeMixamo(original) {
  const model = withoutBones(original, (bone) => !original.humanoid.includes(bone));
  /** @type {(bone: string) => Quaternion} */
  function rotation(bone) {
    const { parent, position } = boneNamed(model.bones, bone);
    const child = model.bones.find((other) => other.parent === bone && !/Eye|Thumb.*carpal|IndexProx/.test(other.name));
    if (!child) return rotation(String(parent));
    return new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), child.position.clone().sub(position).normalize());
  }
  const root = new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3(0.01, 0.01, 0.01));
  return writeGlb(model, { nodeName: mixamoName, rotation, root });
}

/** @type {Record<string, (robot: Model) => Buffer>} By file name. */
export const VARIANTS = {
  'robot.vrm': writeVrm1,
  'short.vrm': (robot) => writeVrm1(withBuild(robot, 'Short robot', SHORT)),
  'tall.vrm': (robot) => writeVrm1(withBuild(robot, 'Tall robot', TALL)),
  'a_pose.vrm': (robot) => writeVrm1(inAPose(robot)),
  'vrm0.vrm': writeVrm0,
  'mixamo.glb': writeMixamo,
  'minimal.vrm': (robot) =>
    writeVrm1(withoutBones(robot, (bone) => robot.humanoid.includes(bone) && !REQUIRED.test(bone))),
  'no_left_foot.vrm': (robot) =>
    writeVrm1({ ...robot, humanoid: robot.humanoid.filter((bone) => bone !== 'leftFoot') }),
};
