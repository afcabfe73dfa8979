// Every player's hands and body, or their avatar, and the heads and names of the others.
import { Group, MathUtils, type Mesh, type Vector3 } from 'three';
import { type Body, JOINT_NAMES, type Joints, type Player, type Side, SIDES } from '../net/protocol';
import { Mannequin } from '../people/mannequin';
import { type Badge, NameTag } from '../people/name-tag';
import { compose, place, type Pose, positionOf, rotationOf, toPose } from '../pose';
import type { Surroundings } from './avatar/obstacles';
import { Outfit, type Wardrobe } from './avatar/wardrobe';
import { GhostArm } from './ghost-arm';
import { type HandModels, HandView } from './hand';
import { DIRECT, REFLECTED } from './layers';
import { meshesOf } from './shapes';
import { GhostSkeleton } from './skeleton';
import type { Viewer } from './viewer';

/** A head in a headset, with the point between its eyes at the origin. */
const HEAD: Body = {
  name: 'head',
  shape: {
    parts: [
      { capsule: [0.085, 0.225], pose: [0, -0.005, 0.075], color: '#e6e1d8' },
      { cylinder: [0.088, 0.026], pose: [0, 0.01, 0.075], color: '#272c35' },
      { capsule: [0.043, 0.185], pose: [0, 0.005, -0.005, 0, 0, Math.SQRT1_2, Math.SQRT1_2], color: '#171b22' },
    ],
  },
};
/** Metres. A name grows with its distance, between these, so that it can be read across a room. */
const NAME_HEIGHT = [0.05, 0.22] as const;
const NAME_ANGLE = 0.045;
const NAME_RISE = 0.17;
/** Metres. Everyone starts on the same spot, and someone whose head is this near would block the view. */
const OVERLAP = 0.3;
/** From the wrist's joint, whose +Z is toward the elbow. */
const BEHIND_CUFF: Pose = [0, 0, 0.04, 0, 0, 0, 1];
const FINGERTIPS = [...JOINT_NAMES.keys()].filter((index) => JOINT_NAMES[index].endsWith('-tip'));

export class PlayersView extends Group {
  /** By player. */
  badges: ReadonlyMap<string, Badge> = new Map();
  private readonly views = new Map<string, PlayerView>();

  constructor(
    private readonly models: HandModels,
    private readonly wardrobe: Wardrobe,
  ) {
    super();
  }

  /** Whether anyone's hair or clothes are still in motion. */
  get swaying(): boolean {
    return [...this.views.values()].some(({ outfit }) => outfit.avatar?.swaying);
  }

  showOwn(shown: boolean): void {
    for (const view of this.views.values()) view.visible = shown || !view.own;
  }

  update(players: Map<string, Player>, self: string, viewer: Viewer, around: Surroundings, seconds: number): void {
    for (const [name, view] of this.views) {
      if (players.has(name) && view.own === (name === self)) continue;
      view.dispose();
      this.views.delete(name);
    }
    for (const [name, player] of players) {
      const view = this.views.get(name) ?? new PlayerView(name, name === self, this.models, this.wardrobe);
      if (!view.parent) this.add(view);
      this.views.set(name, view);
      view.update(player, viewer, around, seconds);
      view.show(this.badges.get(name) ?? { name, color: '#aeb7c4', voice: 'quiet' });
    }
  }
}

/** In the world. */
export function fingertipsOf(players: Iterable<Player>): Vector3[] {
  const hands = [...players].flatMap((player) => SIDES.flatMap((side) => player[side] ?? []));
  return hands.flatMap(({ pose, joints }) =>
    FINGERTIPS.flatMap((index) => (joints[index] ? [positionOf(compose(pose, joints[index]))] : [])),
  );
}

class PlayerView extends Group {
  readonly outfit: Outfit;
  private readonly skeleton = new GhostSkeleton();
  private readonly head: Mesh = meshesOf(HEAD)[0];
  private readonly mannequin = new Mannequin();
  private readonly label = new NameTag();
  private readonly hands: Record<Side, HandView>;
  private readonly arms: Record<Side, GhostArm> = { left: new GhostArm(), right: new GhostArm() };

  constructor(
    name: string,
    readonly own: boolean,
    models: HandModels,
    wardrobe: Wardrobe,
  ) {
    super();
    this.outfit = new Outfit(wardrobe, this, own ? 'Your avatar' : `The avatar of ${name}`);
    this.label.layers.set(DIRECT);
    this.hands = { left: new HandView(models.left), right: new HandView(models.right) };
    this.add(this.head, this.label, this.skeleton, this.mannequin);
    this.add(...SIDES.flatMap((side) => [this.hands[side], this.arms[side]]));
  }

  show(badge: Badge): void {
    if (this.label.visible) this.label.show(badge);
    this.mannequin.cloth.color.set(badge.color);
  }

  update(player: Player, viewer: Viewer, around: Surroundings, seconds: number): void {
    if (player.head) place(this.head, player.head);
    const apart = player.head !== null && this.head.position.distanceTo(viewer.position) > OVERLAP;
    const inside = this.own && !(player.embodied && apart);
    const shown = this.own || apart;

    this.outfit.wear(player.avatar?.asset);
    const { avatar } = this.outfit;
    if (avatar && player.avatar) {
      const look = { worn: true, inhabited: inside, opacity: 1, jumps: player.locomotion.jumps };
      avatar.update({ ...player.avatar, ...look }, { ...around, floor: player.origin[1] }, seconds);
      avatar.armature.visible = shown;
    }
    const joints = shown && !avatar && player.joints && withSimulatedArms(player, player.joints);
    // A mouse's hand is often out of its arm's reach, which is no fault of the estimate.
    const doubtful = player.doubtful?.filter((name) => !this.own || viewer.immersed || !/Arm$|Hand$/.test(name));
    this.skeleton.update(joints && this.own ? { joints, tracked: player.tracked, doubtful } : undefined, false);
    this.mannequin.visible = apart && !this.own && !avatar;
    if (this.mannequin.visible && player.head) this.mannequin.update(player.head, joints || null, seconds);
    for (const side of SIDES) {
      this.hands[side].update(player[side], !(avatar && shown), seconds);
      this.arms[side].update(this.own ? player[side]?.arm : undefined, inside && !viewer.immersed, seconds);
    }

    this.head.visible = shown && !avatar && player.head !== null;
    this.head.layers.set(inside ? REFLECTED : 0);
    this.label.visible = apart && !this.own;
    if (!this.label.visible) return;
    this.label.position.copy(this.head.position).y += Math.max(NAME_RISE, (avatar?.crown ?? 0) + NAME_HEIGHT[0]);
    const distance = this.label.position.distanceTo(viewer.position);
    this.label.scale.setScalar(MathUtils.clamp(NAME_ANGLE * distance, ...NAME_HEIGHT));
    viewer.face(this.label);
  }

  override dispose(): void {
    this.removeFromParent();
    this.outfit.wear(undefined);
    this.head.geometry.dispose();
    for (const part of [this.label, this.skeleton, this.mannequin]) part.dispose();
    for (const side of SIDES) for (const part of [this.hands[side], this.arms[side]]) part.dispose();
  }
}

/** An arm is drawn where it is simulated, so that it never passes through what stops it, and ends at its hand. */
function withSimulatedArms(player: Player, joints: Joints): Joints {
  const drawn: Record<string, Pose | undefined> = { ...joints };
  for (const side of SIDES) {
    const hand = player[side];
    const elbow = joints[`${side}LowerArm`];
    if (!hand?.arm || !elbow) continue;
    drawn[`${side}LowerArm`] = toPose(positionOf(hand.arm.points[1]), rotationOf(elbow));
    drawn[`${side}Hand`] = compose(compose(hand.pose, hand.joints[0]), BEHIND_CUFF);
  }
  return drawn;
}
