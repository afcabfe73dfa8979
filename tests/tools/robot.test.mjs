import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import {
  VRMExpressionPresetName,
  VRMHumanBoneName,
  VRMHumanBoneParentMap,
  VRMLoaderPlugin,
  VRMUtils,
} from '@pixiv/three-vrm';
import validator from 'gltf-validator';
import { Box3, Ray, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { VARIANTS } from '../../tools/robot/variants.mjs';
import { robotPath } from '../support/robots.mjs';

const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const bytesOf = (name) => new Uint8Array(readFileSync(robotPath(name)));

async function load(name) {
  // Node can't decode pictures.
  const loader = new GLTFLoader()
    .register(() => ({ name: 'blank textures', loadTexture: async () => new Texture() }))
    .register((parser) => new VRMLoaderPlugin(parser));
  const { scene, userData } = await loader.parseAsync(bytesOf(name).buffer, '');
  if (userData.vrm) VRMUtils.rotateVRM0(userData.vrm);
  scene.updateMatrixWorld(true);
  return userData.vrm ?? { scene };
}

function pointsOf({ scene }, name) {
  scene.updateMatrixWorld(true);
  const mesh = scene.getObjectByName(name);
  const { count } = mesh.geometry.attributes.position;
  return Array.from({ length: count }, (_, i) => mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())));
}

function trianglesOf({ scene }, name) {
  const { array } = scene.getObjectByName(name).geometry.index;
  return Array.from({ length: array.length / 3 }, (_, i) => [...array.subarray(3 * i, 3 * i + 3)]);
}

const farthest = (a, b) => Math.max(...a.map((point, i) => point.distanceTo(b[i])));

test('the generator still makes the committed robot', () => {
  const same = readFileSync(inRepository('assets/robot.vrm')).equals(bytesOf('robot.vrm'));
  assert.ok(same, 'run: node tools/robot/main.mjs assets/robot.vrm');
});

test('every variant is valid glTF, and light enough for a headset', async () => {
  for (const name of Object.keys(VARIANTS)) {
    const bytes = bytesOf(name);
    const { issues, info } = await validator.validateBytes(bytes);
    const faults = issues.messages.filter(({ severity }) => severity < 2).map(({ code }) => code);
    // The name of VRM 0.x's extension has no vendor's prefix.
    assert.deepEqual(faults, name === 'vrm0.vrm' ? ['INVALID_EXTENSION_NAME_FORMAT'] : [], name);
    assert.ok(info.totalTriangleCount <= 30_000 && info.drawCallCount <= 5 && bytes.length < 1.5e6, name);
  }
});

test('the robot has what VRM 1.0 requires, every bone but the jaw, and every preset but neutral', async () => {
  const file = Buffer.from(bytesOf('robot.vrm'));
  const { extensions, nodes } = JSON.parse(file.subarray(20, 20 + file.readUInt32LE(12)));
  const { specVersion, meta, humanoid, expressions } = extensions.VRMC_vrm;
  assert.deepEqual([specVersion, extensions.VRMC_springBone.specVersion], ['1.0', '1.0']);
  assert.ok(meta.name && meta.authors[0]);
  assert.equal(meta.licenseUrl, 'https://vrm.dev/licenses/1.0/');

  const missing = (names, present) => Object.values(names).filter((name) => !(name in present));
  assert.deepEqual(missing(VRMHumanBoneName, humanoid.humanBones), ['jaw']);
  assert.deepEqual(missing(VRMExpressionPresetName, expressions.preset), ['neutral']);
  const isChild = (node, parent) => nodes[parent].children.includes(node);
  for (const [bone, { node }] of Object.entries(humanoid.humanBones))
    assert.ok(bone === 'hips' || isChild(node, humanoid.humanBones[VRMHumanBoneParentMap[bone]].node), bone);
  assert.equal(extensions.VRMC_springBone.springs.length, 2);
  for (const { joints } of extensions.VRMC_springBone.springs)
    assert.ok(joints.slice(1).every(({ node }, i) => isChild(node, joints[i].node)));

  // A T-pose that faces +Z.
  const robot = await load('robot.vrm');
  const at = (bone) => robot.humanoid.getRawBoneNode(bone).getWorldPosition(new Vector3());
  const way = (from, to) => at(to).sub(at(from)).normalize();
  assert.ok(way('leftUpperArm', 'leftHand').x > 0.999 && way('rightUpperArm', 'rightHand').x < -0.999);
  assert.ok(way('leftUpperLeg', 'leftFoot').y < -0.999 && way('leftFoot', 'leftToes').z > 0.8);
});

test('in a squat nothing hangs below the seat', async () => {
  const robot = await load('robot.vrm');
  const rest = pointsOf(robot, 'Skin');
  for (const bone of ['leftUpperLeg', 'rightUpperLeg']) robot.humanoid.getNormalizedBoneNode(bone).rotation.x = -2;
  robot.update(0);
  const posed = pointsOf(robot, 'Skin');
  const lowest = (within) => Math.min(...posed.filter((_, i) => Math.abs(rest[i].x) < within).map(({ y }) => y));
  assert.ok(lowest(0.005) > lowest(0.2) + 0.005, `the middle is at ${lowest(0.005)}, and the seat at ${lowest(0.2)}`);
});

test('the skin is one closed surface without handles, 1.68 m tall, on the floor', async () => {
  const robot = await load('robot.vrm');
  const [points, triangles] = [pointsOf(robot, 'Skin'), trianglesOf(robot, 'Skin')];
  const edges = new Set(triangles.flatMap(([a, b, c]) => [`${a} ${b}`, `${b} ${c}`, `${c} ${a}`]));
  assert.equal(edges.size, 3 * triangles.length);
  assert.ok([...edges].every((edge) => edges.has(edge.split(' ').reverse().join(' '))));
  assert.equal(points.length - edges.size / 2 + triangles.length, 2);
  const { min, max } = new Box3().setFromPoints(points);
  assert.ok(Math.abs(min.y) < 0.001 && Math.abs(max.y - 1.68) < 0.002, `${min.y} to ${max.y}`);
});

test('VRM 0.x and the plain glTF hold the same body, and the other builds differ', async () => {
  const skin = pointsOf(await load('robot.vrm'), 'Skin');
  for (const name of ['vrm0.vrm', 'mixamo.glb', 'minimal.vrm'])
    assert.ok(farthest(skin, pointsOf(await load(name), 'Skin')) < 1e-4, name);
  const bounds = async (name) => new Box3().setFromPoints(pointsOf(await load(name), 'Skin'));
  const [short, tall, lowered] = [await bounds('short.vrm'), await bounds('tall.vrm'), await bounds('a_pose.vrm')];
  assert.ok(short.max.y < 1.4 && tall.max.y > 1.9, `${short.max.y} and ${tall.max.y}`);
  assert.ok(Math.abs(short.min.y) < 0.003 && Math.abs(tall.min.y) < 0.003);
  assert.ok(lowered.max.x < 0.7);
  await assert.rejects(load('no_left_foot.vrm'), /leftFoot/);
});

test('each expression moves the face by at least 5 mm, and none sinks into the visor', async () => {
  const robot = await load('robot.vrm');
  const [rest, skin] = [pointsOf(robot, 'Face'), pointsOf(robot, 'Skin')];
  const visor = trianglesOf(robot, 'Skin')
    .map((corners) => corners.map((corner) => skin[corner]))
    .filter(([{ y, z }]) => y > 1.47 && z > 0.05);
  const names = Object.keys(robot.expressionManager.presetExpressionMap);
  assert.equal(names.length, 17);
  for (const name of names) {
    robot.expressionManager.resetValues();
    robot.expressionManager.setValue(name, 1);
    robot.update(0);
    const face = pointsOf(robot, 'Face');
    assert.ok(farthest(rest, face) > 0.005, name);
    const rays = face.map((point) => new Ray(point, new Vector3(0, 0, -1)));
    const hit = new Vector3();
    assert.ok(
      rays.every((ray) => visor.some(([a, b, c]) => ray.intersectTriangle(a, b, c, true, hit))),
      name,
    );
  }
});

test('with the arms down, the scarf comes to rest close to where it was made', async () => {
  for (const name of ['robot.vrm', 'vrm0.vrm']) {
    const robot = await load(name);
    const made = pointsOf(robot, 'Scarf');
    const turn = name === 'vrm0.vrm' ? 1.35 : -1.35;
    robot.humanoid.getNormalizedBoneNode('leftUpperArm').rotation.z = turn;
    robot.humanoid.getNormalizedBoneNode('rightUpperArm').rotation.z = -turn;
    const after = (frames) => {
      for (let i = 0; i < frames; i++) robot.update(1 / 60);
      return pointsOf(robot, 'Scarf');
    };
    const [settled, later] = [after(240), after(7)];
    assert.ok(farthest(made, settled) < 0.02, `${name} moved ${farthest(made, settled)}`);
    assert.ok(farthest(settled, later) < 0.0005, `${name} trembles by ${farthest(settled, later)}`);
  }
});

test('the generator explains a wrong command', () => {
  const { status, stderr } = spawnSync(process.execPath, [inRepository('tools/robot/main.mjs'), '--variants']);
  assert.equal(status, 2);
  assert.match(String(stderr), /usage/);
});
