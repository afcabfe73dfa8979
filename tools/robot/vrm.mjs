// Writes a model as VRM 1.0 or VRM 0.x.
import { Matrix3 } from 'three';
import { AUTHOR, tidy, writeGlb } from './gltf.mjs';
import { boneNamed } from './model.mjs';
import { reshape } from './reshape.mjs';
import { SPRING } from './scarf.mjs';

/** @typedef {import('./model.mjs').Model} Model */
/** @typedef {import('three').Vector3} Vector3 */

const LICENCE = 'https://vrm.dev/licenses/1.0/';
const FEELINGS = ['happy', 'angry', 'sad', 'relaxed', 'surprised'];
/** In degrees: a target this far to one side turns an eye that far, which takes the pupil to its edge. */
const GAZE = { input: 45, output: 11 };

/** @type {(model: Model, bone: string) => number} */
const nodeOf = ({ bones }, bone) => bones.indexOf(boneNamed(bones, bone));

/** @type {(model: Model, bone: string, point: Vector3) => [number, number, number]} */
function offsetFrom({ bones }, bone, point) {
  const [x, y, z] = tidy(point.clone().sub(boneNamed(bones, bone).position));
  return [x, y, z];
}

/** @type {(model: Model) => { name: string, mesh: number, index: number }[]} */
const morphsOf = ({ parts }) =>
  parts.flatMap((part, mesh) => part.expressions.map((name, index) => ({ name, mesh, index })));

/** @type {(model: Model) => import('@pixiv/types-vrmc-vrm-1.0').VRMCVRM} */
function vrmExtension(model) {
  const range = { inputMaxValue: GAZE.input, outputScale: GAZE.output };
  const humanBones = model.humanoid.map((bone) => [bone, { node: nodeOf(model, bone) }]);
  const presets = morphsOf(model).map(({ name, mesh, index }) => [
    name,
    {
      morphTargetBinds: [{ node: model.bones.length + mesh, index, weight: 1 }],
      // A feeling reshapes the eyes, and a whole blink on top would turn them inside out.
      overrideBlink: FEELINGS.includes(name) ? 'blend' : 'none',
    },
  ]);
  return {
    specVersion: '1.0',
    meta: {
      name: model.name,
      version: '1',
      authors: [AUTHOR],
      licenseUrl: LICENCE,
      avatarPermission: 'everyone',
      commercialUsage: 'corporation',
      creditNotation: 'unnecessary',
      allowRedistribution: true,
      modification: 'allowModificationRedistribution',
      allowExcessivelyViolentUsage: false,
      allowExcessivelySexualUsage: false,
      allowPoliticalOrReligiousUsage: true,
      allowAntisocialOrHateUsage: false,
    },
    humanoid: { humanBones: Object.fromEntries(humanBones) },
    firstPerson: {
      meshAnnotations: model.parts.map(({ firstPerson }, i) => ({ node: model.bones.length + i, type: firstPerson })),
    },
    lookAt: {
      type: 'bone',
      offsetFromHeadBone: offsetFrom(model, 'head', model.viewpoint),
      rangeMapHorizontalInner: range,
      rangeMapHorizontalOuter: range,
      rangeMapVerticalDown: range,
      rangeMapVerticalUp: range,
    },
    expressions: { preset: Object.fromEntries(presets) },
  };
}

/** @type {(model: Model) => import('@pixiv/types-vrmc-springbone-1.0').VRMCSpringBone} */
function springExtension(model) {
  const { stiffness, gravity: gravityPower, drag: dragForce, radius: hitRadius } = SPRING;
  const settings = { hitRadius, stiffness, gravityPower, dragForce };
  return {
    specVersion: '1.0',
    colliders: model.colliders.map(({ bone, ends, radius }) => {
      const [offset, tail] = ends.map((end) => offsetFrom(model, bone, end));
      return { node: nodeOf(model, bone), shape: { capsule: { offset, tail, radius } } };
    }),
    colliderGroups: [{ name: 'Body', colliders: [...model.colliders.keys()] }],
    springs: model.springs.map((bones) => ({
      name: bones[0],
      joints: bones.map((bone) => ({ node: nodeOf(model, bone), ...settings, gravityDir: [0, -1, 0] })),
      colliderGroups: [0],
    })),
  };
}

/** @type {(model: Model) => Buffer} */
export function writeVrm1(model) {
  return writeGlb(model, { extensions: { VRMC_vrm: vrmExtension(model), VRMC_springBone: springExtension(model) } });
}

/** @type {Record<string, string>} It has no preset for surprise. */
const OLD_PRESETS = {
  ...{ happy: 'joy', angry: 'angry', sad: 'sorrow', relaxed: 'fun', aa: 'a', ih: 'i', ou: 'u', ee: 'e', oh: 'o' },
  ...{ blink: 'blink', blinkLeft: 'blink_l', blinkRight: 'blink_r' },
  ...{ lookUp: 'lookup', lookDown: 'lookdown', lookLeft: 'lookleft', lookRight: 'lookright' },
};

/** @type {(bone: string) => string} */
const oldBoneName = (bone) =>
  bone.replace('ThumbProximal', 'ThumbIntermediate').replace('ThumbMetacarpal', 'ThumbProximal');

/** @type {(name: string) => string} */
const capitalised = (name) => name[0].toUpperCase() + name.slice(1);

/** @type {(vector: number[]) => object} The extension's own vectors are Unity's, with z the other way. */
const oldVector = ([x, y, z]) => ({ x, y, z: -z });

/** @type {(model: Model) => object} It has only spheres, so each capsule becomes a row of them. */
function secondaryAnimation(model) {
  const colliderGroups = model.colliders.map(({ bone, ends: [from, to], radius }) => {
    const gaps = Math.ceil((1.5 * from.distanceTo(to)) / radius);
    const centres = Array.from({ length: gaps + 1 }, (_, i) => from.clone().lerp(to, i / gaps));
    const colliders = centres.map((centre) => ({ offset: oldVector(offsetFrom(model, bone, centre)), radius }));
    return { node: nodeOf(model, bone), colliders };
  });
  const scarf = {
    comment: 'Scarf',
    stiffiness: SPRING.stiffness, // The format's own spelling.
    gravityPower: SPRING.gravity,
    gravityDir: oldVector([0, -1, 0]),
    dragForce: SPRING.drag,
    center: -1,
    hitRadius: SPRING.radius,
    bones: model.springs.map(([root]) => nodeOf(model, root)),
    colliderGroups: [...colliderGroups.keys()],
  };
  return { boneGroups: [scarf], colliderGroups };
}

/** @type {(model: Model) => Buffer} */
export function writeVrm0(facingForward) {
  const model = reshape(facingForward, () => new Matrix3(-1, 0, 0, 0, 1, 0, 0, 0, -1));
  const range = { curve: [0, 0, 0, 1, 1, 1, 1, 0], xRange: GAZE.input, yRange: GAZE.output };
  const VRM = {
    exporterVersion: 'Tactus',
    specVersion: '0.0',
    meta: {
      title: model.name,
      version: '1',
      author: AUTHOR,
      allowedUserName: 'Everyone',
      violentUssageName: 'Disallow',
      sexualUssageName: 'Disallow',
      commercialUssageName: 'Allow',
      licenseName: 'Other',
      otherLicenseUrl: LICENCE,
    },
    humanoid: {
      humanBones: model.humanoid.map((bone) => ({
        bone: oldBoneName(bone),
        node: nodeOf(model, bone),
        useDefaultValues: true,
      })),
    },
    firstPerson: {
      firstPersonBone: nodeOf(model, 'head'),
      firstPersonBoneOffset: oldVector(offsetFrom(model, 'head', model.viewpoint)),
      meshAnnotations: model.parts.map(({ firstPerson }, mesh) => ({
        mesh,
        firstPersonFlag: capitalised(firstPerson),
      })),
      lookAtTypeName: 'Bone',
      lookAtHorizontalInner: range,
      lookAtHorizontalOuter: range,
      lookAtVerticalDown: range,
      lookAtVerticalUp: range,
    },
    blendShapeMaster: {
      blendShapeGroups: morphsOf(model).map(({ name, mesh, index }) => ({
        name: capitalised(name),
        presetName: OLD_PRESETS[name] ?? 'unknown',
        binds: [{ mesh, index, weight: 100 }],
        materialValues: [],
      })),
    },
    secondaryAnimation: secondaryAnimation(model),
    materialProperties: model.parts.map(({ name }) => ({
      ...{ name, shader: 'VRM_USE_GLTFSHADER', renderQueue: 2000 },
      ...{ floatProperties: {}, vectorProperties: {}, textureProperties: {}, keywordMap: {}, tagMap: {} },
    })),
  };
  return writeGlb(model, { extensions: { VRM } });
}
