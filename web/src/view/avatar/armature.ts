// Puts an avatar's nodes at a frame's joints, by the rule in tactus/avatar.h.
import type { VRMNodeConstraintManager } from '@pixiv/three-vrm';
import { Group, Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { AvatarDescription, Joints } from '../../net/protocol';
import { invert, type Pose, positionOf, rotationOf } from '../../pose';
import type { Parsed } from './parse';

interface Bone {
  name: string;
  /** The node in its joint's frame, whatever scale and rest rotation it and the nodes above it have. */
  inJoint: Matrix4;
}

const world = new Matrix4();
const toParent = new Matrix4();
const [position, rotation, size] = [new Vector3(), new Quaternion(), new Vector3()];

/** It belongs directly in the world. */
export class Armature extends Group {
  private readonly bones = new Map<Object3D, Bone>();
  /** The bones, and every node above one. Parents come first. */
  private readonly trunk = new Set<Object3D>();
  private readonly constraints: VRMNodeConstraintManager | undefined;

  constructor({ scene, nodes, constraints }: Parsed, description: AvatarDescription) {
    super();
    this.add(scene);
    this.quaternion.fromArray(description.turn);
    this.scale.setScalar(description.scale);
    super.updateMatrixWorld(true);

    const bind = (node: Object3D, name: string, rest: Pose): void => {
      this.bones.set(node, { name, inJoint: matrixOf(invert(rest)).multiply(node.matrixWorld) });
      node.matrixAutoUpdate = false;
    };
    for (const [name, bone] of Object.entries(description.bones)) {
      const node = nodes[bone?.node ?? -1];
      if (bone && node) bind(node, name, bone.pose);
      // What hangs from no bone goes with the hips.
      if (bone && name === 'hips') bind(this, name, bone.pose);
    }
    const above = new Set(this.bones.keys());
    for (const node of this.bones.keys()) node.traverseAncestors((ancestor) => above.add(ancestor));
    this.traverse((node) => above.has(node) && this.trunk.add(node));

    for (const constraint of constraints?.constraints ?? []) {
      if (this.bones.has(constraint.destination)) constraints?.deleteConstraint(constraint);
    }
    this.constraints = constraints?.constraints.size ? constraints : undefined;
  }

  nodeOf(name: string): Object3D | undefined {
    return [...this.bones].find(([node, bone]) => node !== this && bone.name === name)?.[0];
  }

  /** Whether frames place this node, or one below it. */
  drives(node: Object3D): boolean {
    return this.trunk.has(node);
  }

  /** Whether one of the file's constraints follows this bone. */
  isFollowed(name: string): boolean {
    const node = this.nodeOf(name);
    return [...(this.constraints?.constraints ?? [])].some(({ source }) => source === node);
  }

  /** Leaves every node's world matrix up to date. */
  pose(joints: Joints, scale: number): void {
    this.placeBones(joints, scale);
    if (this.constraints) {
      this.constraints.update();
      // A constrained node may lie between two bones.
      this.placeBones(joints, scale);
    }
    super.updateMatrixWorld(true);
  }

  /** Only `pose` moves it. Whoever hangs something on one of its nodes updates that once. */
  override updateMatrixWorld(): void {}

  private placeBones(joints: Joints, scale: number): void {
    for (const node of this.trunk) {
      const bone = this.bones.get(node);
      const joint = bone && joints[bone.name];
      node.matrixWorldAutoUpdate = !joint;
      if (!bone || !joint) {
        node.updateWorldMatrix(false, false, true);
        continue;
      }
      world.compose(position.fromArray(joint), rotation.fromArray(joint, 3).normalize(), size.setScalar(scale));
      node.matrixWorld.multiplyMatrices(world, bone.inJoint);
      // The world matrix is what is drawn, since uneven scales shear. Only constraints read the rest.
      if (!this.constraints) continue;
      node.matrix.copy(node.matrixWorld);
      if (node !== this && node.parent) node.matrix.premultiply(toParent.copy(node.parent.matrixWorld).invert());
      node.matrix.decompose(node.position, node.quaternion, node.scale);
    }
  }
}

function matrixOf(pose: Pose): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotationOf(pose).normalize()).setPosition(positionOf(pose));
}
