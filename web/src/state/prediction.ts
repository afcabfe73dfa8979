// Takes the network's delay out of the player's own hands and head.
//
// A frame says where a hand was, and where it was told to be. The gap between them is physics, such as weight, and is
// kept. The gap between that target and the newest tracked pose is only delay, and is taken out, for as long as the
// hand is free to follow.
import { MathUtils } from 'three';
import { type ArmPoints, type Hand, heldInHand, type Input, type Player, type Side, SIDES } from '../net/protocol';
import {
  blend,
  compose,
  distanceBetween,
  ease,
  IDENTITY,
  invert,
  type Pose,
  positionOf,
  relative,
  scenePose,
} from '../pose';
import { leadBody } from './lead-body';
import { amend, type Poses } from './poses';
import type { Snapshot } from './timeline';

/** Metres of lag over which a hand goes from free to held back. */
const LAG_FADE = [0.04, 0.12] as const;
/** Metres from a character's skin over which it goes from held back to free. */
const SKIN_FADE = [0.03, 0.12] as const;
/** Time constants, in seconds. Contact must show at once; freedom can return gently. */
const FADE_OUT = 0.025;
const FADE_IN = 0.15;
const HAND_BACK = 0.08;
/** In metres, and in a quaternion's components: a lead that is less than this is over. */
const SPENT = 1e-6;
/** Seconds without a frame, after which nothing is known about what a hand might meet. */
const STALE = 0.25;
/** In the hand's frame, near enough for either side. */
const WRIST = [0, 0.057, 0] as const;

export interface Moment {
  /** The interpolated world. */
  snapshot: Snapshot;
  player: string;
  /** The player in the newest frame, which warns of contact before the snapshot does. */
  newest: Player | undefined;
  /** Seconds since that frame came. */
  silence: number;
  input: Input;
}

export class Predictor {
  private readonly trust: Record<Side, number> = { left: 0, right: 0 };
  /** How far each body is drawn from its simulated pose, in its own frame. It dies away once the body is let go. */
  private readonly leads = new Map<string, Pose>();

  /** The snapshot, with the player's body and what they hold moved to where they should be drawn. */
  apply(moment: Moment, seconds: number): Snapshot {
    const { snapshot, player } = moment;
    const self = snapshot.players.get(player);
    if (!self) return snapshot;

    const drawn: Player = { ...self };
    for (const side of SIDES) drawn[side] = this.leadHand(moment, self, side, seconds);
    const bodies = this.leadBodies(snapshot, self, drawn, seconds);
    for (const side of SIDES) drawn[side] = keepOnProp(self[side], drawn[side], snapshot.bodies, bodies);
    for (const side of SIDES) drawn[side] = leadArm(self[side], drawn[side]);
    Object.assign(drawn, leadWearer(self, drawn, moment.input.head));
    return { ...snapshot, bodies, players: new Map(snapshot.players).set(player, drawn) };
  }

  private leadHand(moment: Moment, self: Player, side: Side, seconds: number): Hand | null {
    const [hand, input] = [self[side], moment.input[side]];
    if (!hand || !input) {
      this.trust[side] = 0;
      return hand;
    }
    const goal = freedom(moment, hand, side);
    this.trust[side] += (goal - this.trust[side]) * ease(seconds, goal < this.trust[side] ? FADE_OUT : FADE_IN);

    const target = compose(self.origin, input.pose);
    const led = compose(target, relative(hand.target, hand.pose));
    const pose = blend(hand.pose, led, this.trust[side]);
    const free = hand.bare && !heldInHand(hand);
    const joints = free && input.joints ? input.joints.map((joint) => relative(input.pose, joint)) : hand.joints;
    const interactor = hand.interactor && { ...hand.interactor, aim: carry(hand.interactor.aim, hand.pose, pose) };
    return { ...hand, target, pose, joints, interactor };
  }

  private leadBodies({ bodies }: Snapshot, self: Player, drawn: Player, seconds: number): Poses {
    const led = new Map<string, Pose>();
    for (const name of new Set([...this.leads.keys(), ...SIDES.flatMap((side) => heldInHand(self[side]) ?? [])])) {
      const pose = bodies.get(name);
      const lead = pose && this.leadOf(name, pose, self, drawn, seconds);
      this.leads.delete(name);
      if (!lead) continue;
      this.leads.set(name, lead);
      led.set(name, compose(pose, lead));
    }
    return amend(bodies, led);
  }

  private leadOf(name: string, pose: Pose, self: Player, drawn: Player, seconds: number): Pose | undefined {
    const carried = SIDES.flatMap((side) => {
      const [from, to] = [self[side], drawn[side]];
      return from && heldInHand(from) === name && to ? [carry(pose, from.pose, to.pose)] : [];
    });
    if (carried.length > 0) return relative(pose, blend(carried[0], carried[1] ?? carried[0], 0.5));
    const lead = blend(this.leads.get(name) ?? IDENTITY, IDENTITY, ease(seconds, HAND_BACK));
    return lead.some((value, i) => i < 6 && Math.abs(value) > SPENT) ? lead : undefined;
  }
}

/** 1 for a hand that goes where it is told, and 0 for one that the world decides for. */
function freedom(moment: Moment, hand: Hand, side: Side): number {
  const newest = moment.newest?.[side] ?? hand;
  // An anchored hand stays put in the world, and it is the origin that answers its motion.
  const players = [moment.newest, moment.snapshot.players.get(moment.player)];
  if (players.some((player) => player?.locomotion.anchored.includes(side))) return 0;
  if (moment.silence > STALE || !hand.tracked || hand.touching || newest.touching || isShared(moment, hand)) return 0;
  const lag = MathUtils.smoothstep(distanceBetween(newest.pose, newest.target), ...LAG_FADE);
  return Math.min(1 - lag, ...[hand, newest].map((each) => clearOfCharacters(moment, each, side)));
}

/** Skin gives way, so a hand that was led up to it would sink in before any frame showed the contact. */
function clearOfCharacters({ snapshot, player }: Moment, { holding_character, skin }: Hand, side: Side): number {
  const touches = [...snapshot.characters.values()].flatMap((character) => character.touches);
  if (holding_character !== undefined || touches.some((one) => one.player === player && one.hand === side)) return 0;
  if (!skin || snapshot.characters.get(skin.character)?.stasis) return 1;
  return MathUtils.smoothstep(skin.distance, ...SKIN_FADE);
}

function isShared({ snapshot, player }: Moment, { holding }: Hand): boolean {
  if (holding === null) return false;
  return [...snapshot.players].some(
    ([name, other]) => name !== player && SIDES.some((side) => other[side]?.holding === holding),
  );
}

/** Two hands on one prop each want it somewhere else. Both are drawn where they hold it. */
function keepOnProp(hand: Hand | null, drawn: Hand | null, from: Poses, to: Poses): Hand | null {
  const held = heldInHand(hand);
  if (!hand || !held || !drawn) return drawn;
  const [before, after] = [from.get(held), to.get(held)];
  return before && after ? { ...drawn, pose: carry(hand.pose, before, after) } : drawn;
}

/** The head is at its newest tracked pose, and the body and avatar go with it and with the hands. */
function leadWearer(self: Player, drawn: Player, tracked: Pose | null): Pick<Player, 'head' | 'joints' | 'avatar'> {
  const head = self.head && tracked ? compose(self.origin, tracked) : self.head;
  const lead = (from?: Pose | null, to?: Pose | null): Pose | undefined =>
    from && to ? compose(to, invert(from)) : undefined;
  const [left, right] = SIDES.map((side) => lead(self[side]?.pose, drawn[side]?.pose));
  const leads = { head: lead(self.head, head), left, right };
  const { joints, avatar } = self;
  return {
    head,
    joints: joints && leadBody(joints, leads),
    avatar: avatar && { ...avatar, joints: leadBody(avatar.joints, leads) },
  };
}

/** The forearm goes where its hand is drawn. */
function leadArm(hand: Hand | null, drawn: Hand | null): Hand | null {
  if (!hand?.arm || !drawn) return drawn;
  const { points, ghost } = hand.arm;
  const arm = { points: bend(points, hand.pose, drawn.pose), ghost: ghost && bend(ghost, hand.target, drawn.target) };
  return { ...drawn, arm };
}

/** The shoulder stays, and the elbow goes half as far as the wrist. */
function bend([shoulder, elbow, end]: ArmPoints, from: Pose, to: Pose): ArmPoints {
  const wrist = scenePose(WRIST);
  const lead = positionOf(compose(to, wrist)).sub(positionOf(compose(from, wrist)));
  return [shoulder, positionOf(elbow).addScaledVector(lead, 0.5).toArray(), positionOf(end).add(lead).toArray()];
}

/** Where `pose` ends up when something that it is fixed to moves. */
function carry(pose: Pose, from: Pose, to: Pose): Pose {
  return compose(to, relative(from, pose));
}
