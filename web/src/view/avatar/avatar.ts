// One body drawn from an avatar's file.
import { Light, type Skeleton, SkinnedMesh, type Sphere, type Texture } from 'three';
import { type Expressions, SIDES } from '../../net/protocol';
import { IDENTITY, positionOf } from '../../pose';
import { Armature } from './armature';
import { Bounds } from './bounds';
import type { AvatarFile } from './files';
import type { Surroundings } from './obstacles';
import { OwnHead } from './own-head';
import { parseAvatar, type Parsed } from './parse';
import { Springs, type Stance } from './springs';
import { Surface } from './surface';
import { shareTwist } from './twist';

export interface Appearance extends Stance {
  expressions: Expressions;
  /** By a player. A character is drawn exactly as posed, since that is where their skin is felt. */
  worn: boolean;
  /** The player sees from inside its head. */
  inhabited: boolean;
  opacity: number;
}

export class Avatar {
  readonly armature: Armature;
  private readonly springs: Springs | undefined;
  private readonly surface: Surface;
  private readonly bounds: Bounds;
  private readonly head: OwnHead;
  /** Metres from its eyes to its top. */
  private readonly headroom: number;
  private scale = 1;
  private poses = 0;
  /** The arms whose twist the file doesn't spread by itself. */
  private readonly plainArms;

  static async load(file: AvatarFile): Promise<Avatar> {
    const parsed = await parseAvatar(file);
    return new Avatar(parsed, file, new Set(await Promise.all(file.textures.values())));
  }

  private constructor(
    private readonly parsed: Parsed,
    { description }: AvatarFile,
    private readonly shared: ReadonlySet<Texture | null>,
  ) {
    const armature = (this.armature = new Armature(parsed, description));
    this.springs = parsed.springs?.joints.size ? new Springs(parsed.springs, armature, description.scale) : undefined;
    this.surface = new Surface(parsed.meshes);
    this.bounds = new Bounds(parsed.meshes);
    this.head = new OwnHead(parsed, armature.nodeOf('head'));
    this.plainArms = SIDES.filter((side) => !['Hand', 'LowerArm'].some((bone) => armature.isFollowed(side + bone)));
    this.headroom = description.height - description.eye_height;
    for (const skeleton of new Set(parsed.meshes.map((mesh) => (mesh as Partial<SkinnedMesh>).skeleton))) {
      if (skeleton) this.uploadOnce(skeleton);
    }
    // The room has its own lights.
    armature.traverse((node) => node instanceof Light && node.layers.disableAll());
  }

  get textures(): Set<Texture> {
    return this.surface.textures;
  }

  /** In the world. */
  get sphere(): Sphere {
    return this.bounds.sphere;
  }

  /** Metres from its eyes to its top, as it is drawn. */
  get crown(): number {
    return this.headroom * this.scale;
  }

  /** Whether its hair or clothes are still in motion. */
  get swaying(): boolean {
    return this.springs?.moving ?? false;
  }

  update(appearance: Appearance, around: Surroundings, seconds: number): void {
    const { scale, jumps, worn } = appearance;
    const joints = worn ? this.plainArms.reduce(shareTwist, appearance.joints) : appearance.joints;
    const fingertips = around.fingertips.filter((fingertip) => this.sphere.containsPoint(fingertip));
    const tops = around.tops?.filter((top) => this.sphere.distanceToPoint(top.middle) < top.width + top.depth);
    this.springs?.update({ joints, scale, jumps }, { ...around, fingertips, tops }, seconds);
    this.armature.pose(joints, scale);
    this.armature.visible = true;
    this.scale = scale;
    this.poses++;
    this.bounds.update(positionOf(joints.hips ?? IDENTITY));
    this.head.hide(appearance.inhabited);

    const { expressions } = this.parsed;
    for (const expression of expressions?.expressions ?? []) {
      expression.weight = Number(appearance.expressions[expression.expressionName]) || 0;
    }
    expressions?.update();
    this.surface.update(appearance.opacity, seconds);
  }

  dispose(): void {
    this.armature.removeFromParent();
    for (const texture of this.textures) if (!this.shared.has(texture)) texture.dispose();
    this.surface.dispose();
    for (const mesh of this.parsed.meshes) {
      mesh.geometry.dispose();
      if (mesh instanceof SkinnedMesh) mesh.skeleton.dispose();
    }
  }

  /** three.js would work out its bones and send them again for each eye's view in a mirror. */
  private uploadOnce(skeleton: Skeleton): void {
    const update = skeleton.update.bind(skeleton);
    let uploaded = -1;
    skeleton.update = () => {
      if (uploaded !== this.poses) update();
      uploaded = this.poses;
    };
  }
}
