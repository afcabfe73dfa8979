// One player's chest and arms, and the ghosts of arms that are held back.
import { type BufferGeometry, Group, type Material, Mesh, type Object3D, Vector3 } from 'three';
import { type Hand, type Player, type Side, SIDES } from '../net/protocol';
import { compose, ease, place, type Pose, positionOf, scenePose, type Triple } from '../pose';
import { CHEST_SIZE, FABRIC, GARMENT, SHEER, TUBE_LENGTH } from './garment';
import { ghostMaterial } from './skin';

/** The ends of the neck, in the frames of the chest and of the head. */
const COLLAR: Triple = [0, CHEST_SIZE[1] / 2 - 0.03, 0];
const NAPE: Triple = [0, -0.05, 0.085];
/** Metres that a sleeve stretches to meet its hand. A tether spans the rest, which a mouse's long reach needs. */
const GIVE = 0.04;
const GHOST_FADE_SECONDS = 0.08;
const GHOST_OPACITY = 0.6;
const UP = new Vector3(0, 1, 0);

/** Which parts to draw. */
export interface Shown {
  arms: boolean;
  chest: boolean;
  neck: boolean;
  /** Only the forearms, fading toward the elbow. */
  sheer: boolean;
}

export class Figure extends Group {
  private readonly chest = piece(this, GARMENT.chest);
  private readonly yoke = piece(this, GARMENT.yoke);
  private readonly neck = piece(this, GARMENT.neck);
  private readonly arms: Record<Side, ArmView> = { left: new ArmView(this), right: new ArmView(this) };

  /** The opaque meshes that are on show, for a batch to draw. */
  get solids(): Mesh[] {
    return (this.children as Mesh[]).filter((mesh) => mesh.visible && mesh.material === FABRIC);
  }

  update({ joints, head, left, right }: Player, shown: Shown, seconds: number): void {
    this.arms.left.update(shown.arms ? left : null, shown.sheer, seconds);
    this.arms.right.update(shown.arms ? right : null, shown.sheer, seconds);
    this.chest.visible = shown.chest && joints !== null;
    this.yoke.visible = this.chest.visible && Boolean(left?.arm && right?.arm);
    this.neck.visible = this.chest.visible && shown.neck;
    if (!joints?.chest) return;
    place(this.chest, joints.chest);
    if (head) span(this.neck, pointOn(joints.chest, COLLAR), pointOn(head, NAPE));
    if (left?.arm && right?.arm) span(this.yoke, positionOf(left.arm.points[0]), positionOf(right.arm.points[0]));
  }

  override dispose(): void {
    for (const side of SIDES) this.arms[side].outline.dispose();
  }
}

class ArmView {
  readonly outline = ghostMaterial();
  /** At the shoulder, the elbow, the forearm's end and the wrist, and between each and the next. */
  private readonly balls: Mesh[];
  private readonly tubes: Mesh[];
  private readonly ghosts: Mesh[];

  constructor(parent: Group) {
    const { shoulder, elbow, wrist, upperArm, forearm, tether, ghost } = GARMENT;
    this.balls = [shoulder, elbow, wrist, wrist].map((geometry) => piece(parent, geometry));
    this.tubes = [upperArm, forearm, tether].map((geometry) => piece(parent, geometry));
    this.ghosts = [ghost, ghost].map((geometry) => piece(parent, geometry, this.outline));
    for (const mesh of this.ghosts) mesh.renderOrder = 1;
    this.outline.opacity = 0;
  }

  update(hand: Hand | null, sheer: boolean, seconds: number): void {
    const arm = hand?.arm;
    const [upperArm, forearm] = this.tubes;
    for (const mesh of [...this.balls, ...this.tubes]) mesh.visible = arm !== undefined;
    if (sheer) for (const mesh of [upperArm, ...this.balls.slice(0, 2)]) mesh.visible = false;
    forearm.material = sheer ? SHEER : FABRIC;
    // A batch draws only what is opaque, and takes that off its layer.
    if (sheer) forearm.layers.enable(0);
    const opacity = arm?.ghost ? GHOST_OPACITY : 0;
    this.outline.opacity += (opacity - this.outline.opacity) * ease(seconds, GHOST_FADE_SECONDS);
    for (const mesh of this.ghosts) mesh.visible = arm !== undefined && this.outline.opacity > 0.02;
    if (sheer) this.ghosts[0].visible = false;
    if (!hand || !arm) return;

    const [shoulder, elbow, end] = arm.points.map(positionOf);
    const wrist = positionOf(compose(hand.pose, hand.joints[0]));
    const points = [shoulder, elbow, end.add(wrist.clone().sub(end).clampLength(0, GIVE)), wrist];
    this.balls.forEach((ball, i) => ball.position.copy(points[i]));
    this.tubes.forEach((tube, i) => span(tube, points[i], points[i + 1]));
    // A ghost that is fading away does so on the arm, and not where the player has left it.
    const ghost = (arm.ghost ?? arm.points).map(positionOf);
    this.ghosts.forEach((mesh, i) => span(mesh, ghost[i], ghost[i + 1]));
  }
}

function piece(parent: Group, geometry: BufferGeometry, material: Material = FABRIC): Mesh {
  const mesh = new Mesh(geometry, material);
  parent.add(mesh);
  return mesh;
}

function pointOn(pose: Pose, point: Triple): Vector3 {
  return positionOf(compose(pose, scenePose(point)));
}

function span(tube: Object3D, from: Vector3, to: Vector3): void {
  const way = to.clone().sub(from);
  tube.position.copy(from);
  // Never zero, which has no inverse.
  tube.scale.y = Math.max(way.length() / TUBE_LENGTH, 1e-4);
  if (way.lengthSq() > 1e-12) tube.quaternion.setFromUnitVectors(UP, way.normalize());
}
