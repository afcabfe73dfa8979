// Runs an avatar's spring bones at a fixed step, so that they sway alike at any frame rate.
import { VRMSpringBoneCollider, type VRMSpringBoneJoint, type VRMSpringBoneManager } from '@pixiv/three-vrm';
import { Object3D, Quaternion } from 'three';
import type { Joints } from '../../net/protocol';
import { compose, IDENTITY, invert, place, type Pose } from '../../pose';
import { blendJoints } from '../../state/timeline';
import type { Armature } from './armature';
import { Obstacles, type Surroundings } from './obstacles';

/** Seconds. VRM's drag is by the step, and files are tuned at 60 a second. */
const STEP = 1 / 60;
/** Seconds between pictures, beyond which nothing is known of how the body moved. */
const STALL = 0.25;
/** Hair has fallen from its modelled shape before it is first seen. */
const SETTLING_STEPS = 30;
/** Radians in a step. */
const AT_REST = 0.001;

export interface Stance {
  joints: Joints;
  scale: number;
  /** Changes when the body is put somewhere, and hasn't moved there. */
  jumps: number;
}

interface Strand {
  joint: VRMSpringBoneJoint;
  /** Its rotation after the last two steps. */
  before: Quaternion;
  after: Quaternion;
}

export class Springs {
  private readonly strands: Strand[];
  /** The frame in which hair has its inertia. It goes along on a jump, and otherwise keeps still. */
  private readonly anchor = new Object3D();
  private anchorPose: Pose = IDENTITY;
  private readonly around: Surroundings = { floor: -Infinity, fingertips: [] };
  private last: Stance | undefined;
  /** Seconds since the last step. */
  private owed = 0;
  /** What the file's lengths have been multiplied by. */
  private size = 1;

  /** `unit` is the metres in one of the file's units. */
  constructor(
    private readonly manager: VRMSpringBoneManager,
    private readonly armature: Armature,
    private readonly unit: number,
  ) {
    for (const joint of manager.joints) {
      // VRM 0.x makes a spring of everything below a root, colliders too.
      if (armature.drives(joint.bone) || joint.bone instanceof VRMSpringBoneCollider) manager.deleteJoint(joint);
    }
    this.strands = Array.from(manager.joints, (joint) => {
      const obstacles = new VRMSpringBoneCollider(new Obstacles(joint.bone, this.around));
      joint.colliderGroups = [...joint.colliderGroups, { colliders: [obstacles] }];
      joint.center ??= this.anchor;
      return { joint, before: new Quaternion(), after: new Quaternion() };
    });
  }

  get moving(): boolean {
    return this.strands.some(({ before, after }) => before.angleTo(after) > AT_REST);
  }

  /** Leaves the armature at the last step's pose, and the springs turned as they should be drawn. */
  update(stance: Stance, around: Surroundings, seconds: number): void {
    Object.assign(this.around, around);
    this.resize(this.unit * stance.scale);
    if (!this.last) this.settle(stance);
    const jumped = this.last?.jumps !== stance.jumps || seconds > STALL;
    if (jumped) this.carry(stance);
    const from = jumped ? stance.joints : (this.last ?? stance).joints;
    this.last = stance;

    const span = Math.min(seconds, STALL);
    for (this.owed += span; this.owed >= STEP;) {
      this.owed -= STEP;
      this.step(blendJoints(from, stance.joints, 1 - this.owed / span), stance.scale);
    }
    for (const { joint, before, after } of this.strands) {
      joint.bone.quaternion.slerpQuaternions(before, after, this.owed / STEP);
      joint.bone.updateMatrix();
    }
  }

  private settle(stance: Stance): void {
    this.armature.pose(stance.joints, stance.scale);
    this.manager.reset();
    for (const { joint, after } of this.strands) after.copy(joint.bone.quaternion);
    for (let i = 0; i < SETTLING_STEPS; i++) this.step(stance.joints, stance.scale);
    this.last = stance;
  }

  private carry({ joints }: Stance): void {
    const [from, to] = [this.last?.joints.head, joints.head];
    if (!from || !to) return;
    this.anchorPose = compose(compose(to, invert(from)), this.anchorPose);
    place(this.anchor, this.anchorPose);
    this.anchor.quaternion.normalize();
    this.anchor.updateMatrixWorld();
  }

  private step(joints: Joints, scale: number): void {
    for (const { joint, before, after } of this.strands) {
      joint.bone.quaternion.copy(before.copy(after));
      joint.bone.updateMatrix();
    }
    this.armature.pose(joints, scale);
    this.manager.update(STEP);
    for (const { joint, after } of this.strands) after.copy(joint.bone.quaternion);
  }

  /** three-vrm takes radii and forces to be in metres, whatever the avatar's scale. */
  private resize(size: number): void {
    const ratio = size / this.size;
    if (ratio === 1 || !(ratio > 0)) return;
    this.size = size;
    for (const { settings } of this.manager.joints) {
      settings.hitRadius *= ratio;
      settings.stiffness *= ratio;
      settings.gravityPower *= ratio;
    }
    for (const { shape } of this.manager.colliders) if ('radius' in shape) shape.radius = Number(shape.radius) * ratio;
  }
}
