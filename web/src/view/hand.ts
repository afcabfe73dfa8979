// A skinned hand and its ghost, posed by the 25 joints in a frame.
import leftUrl from '@webxr-input-profiles/assets/dist/profiles/generic-hand/left.glb?url';
import rightUrl from '@webxr-input-profiles/assets/dist/profiles/generic-hand/right.glb?url';
import { type Material, type Object3D, type SkinnedMesh } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { type Hand, heldInHand, JOINT_NAMES, type Side } from '../net/protocol';
import { blend, ease, place, type Pose } from '../pose';
import { Occasional } from './occasional';
import { ghostMaterial, paintSkin, skinMaterial } from './skin';

const FINGER_SECONDS = 0.03;
/** Tracked fingers are eased only enough to hide the change from posed ones. */
const BARE_FINGER_SECONDS = 0.008;
const GHOST_FADE_SECONDS = 0.08;

export interface HandModel {
  root: Object3D;
  skin: Material;
}

export type HandModels = Record<Side, HandModel>;

export async function loadHandModels(): Promise<HandModels> {
  const [left, right] = await Promise.all([leftUrl, rightUrl].map(loadHandModel));
  return { left, right };
}

export class HandView extends Occasional {
  private readonly solid: Puppet;
  private readonly ghost: Puppet;
  private readonly outline = ghostMaterial();
  private joints: readonly Pose[] = [];

  constructor(model: HandModel) {
    super();
    this.solid = new Puppet(model, model.skin);
    this.solid.mesh.castShadow = this.solid.mesh.receiveShadow = true;
    this.ghost = new Puppet(model, this.outline);
    this.ghost.mesh.renderOrder = 1;
    this.outline.opacity = 0;
    this.add(this.solid.root, this.ghost.root);
  }

  /** Without `solid` only the ghost is drawn, since an avatar has hands of its own. */
  update(hand: Hand | null, solid: boolean, seconds: number): void {
    this.visible = hand !== null;
    if (!hand) return;
    this.outline.opacity += (Number(hand.ghost) - this.outline.opacity) * ease(seconds, GHOST_FADE_SECONDS);
    this.ghost.root.visible = this.outline.opacity > 0.02;
    this.solid.root.visible = solid;

    const share = ease(seconds, hand.bare && !heldInHand(hand) ? BARE_FINGER_SECONDS : FINGER_SECONDS);
    const shown = solid || this.ghost.root.visible;
    this.joints = shown ? hand.joints.map((joint, i) => blend(this.joints[i] ?? joint, joint, share)) : hand.joints;
    if (solid) this.solid.pose(hand.pose, this.joints);
    if (this.ghost.root.visible) this.ghost.pose(hand.target, this.joints);
  }

  override dispose(): void {
    this.outline.dispose();
    for (const { mesh } of [this.solid, this.ghost]) mesh.skeleton.dispose();
  }
}

class Puppet {
  readonly root: Object3D;
  readonly mesh: SkinnedMesh;
  private readonly bones: Object3D[];

  constructor(model: HandModel, material: Material) {
    this.root = new Occasional().add(...clone(model.root).children);
    ({ mesh: this.mesh, bones: this.bones } = anatomy(this.root));
    this.mesh.material = material;
    // Its bounds are those of the bind pose.
    this.mesh.frustumCulled = false;
  }

  pose(pose: Pose, joints: readonly Pose[]): void {
    place(this.root, pose);
    joints.forEach((joint, i) => place(this.bones[i], joint));
  }
}

async function loadHandModel(url: string): Promise<HandModel> {
  const { scene: root } = await new GLTFLoader().loadAsync(url);
  root.updateMatrixWorld();
  const { mesh, bones } = anatomy(root);
  paintSkin(mesh, bones);
  return { root, skin: skinMaterial(bones) };
}

/** The model's bones have WebXR's names, and are siblings, so each takes its joint's pose as it is. */
function anatomy(root: Object3D): { mesh: SkinnedMesh; bones: Object3D[] } {
  const mesh = root.getObjectByProperty('isSkinnedMesh', true) as SkinnedMesh | undefined;
  const bones = JOINT_NAMES.flatMap((name) => root.getObjectByName(name) ?? []);
  if (!mesh || bones.length !== JOINT_NAMES.length) throw new Error("the hand model lacks its skin or WebXR's joints");
  return { mesh, bones };
}
