// The socket's messages, as docs/protocol.md describes them. Only the keys that the client uses are listed.
import type { MenuCommand } from '../menu/wire';
import type { Pose, Triple } from '../pose';

export const PROTOCOL_VERSION = 1;

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

/** A hand's joints by WebXR's names, in its order. */
export const JOINT_NAMES = [
  'wrist',
  ...['metacarpal', 'phalanx-proximal', 'phalanx-distal', 'tip'].map((bone) => `thumb-${bone}`),
  ...['index', 'middle', 'ring', 'pinky'].flatMap((finger) =>
    ['metacarpal', 'phalanx-proximal', 'phalanx-intermediate', 'phalanx-distal', 'tip'].map(
      (bone) => `${finger}-finger-${bone}`,
    ),
  ),
];

export interface Look {
  color?: string;
  material?: string;
}

/** A shape has exactly one of these keys. */
export interface ConvexShape {
  box?: Triple;
  sphere?: number;
  capsule?: readonly [radius: number, height: number];
  cylinder?: readonly [radius: number, height: number];
  hull?: readonly Triple[];
}

export interface Part extends ConvexShape, Look {
  pose?: Pose | Triple;
}

export interface Joint {
  kind: string;
  to?: string;
  pose?: Pose | Triple;
  axis?: Triple;
  limits?: readonly [low: number, high: number];
  stiffness?: number;
}

export interface Socket {
  pose?: Pose | Triple;
  radius?: number;
  accepts?: string;
}

export interface Body extends Look {
  name: string;
  shape: Part & { parts?: readonly Part[] };
  pose?: Pose | Triple;
  mass?: number;
  grabbable?: boolean;
  climbable?: boolean;
  marker?: boolean;
  caption?: string;
  tag?: string;
  joints?: readonly Joint[];
  sockets?: readonly Socket[];
  look?: ModelLook;
}

export interface ModelLook {
  asset?: string;
  /** The indices of the nodes whose meshes are the body's, with spaces between. Without it, all are. */
  nodes?: string;
  pose?: Pose | Triple;
  scale?: number;
}

export function partsOf(body: Body): readonly Part[] {
  return body.shape.parts ?? [body.shape];
}

export interface Entity {
  id: number;
  body: Body;
}

export interface Interactor {
  aim: Pose;
  aimed_at: string | null;
  /** Only while it is at a distance. */
  holding: string | null;
  distance?: number;
  placing: boolean;
}

/** The shoulder, the elbow and the end of the forearm. */
export type ArmPoints = readonly [Triple, Triple, Triple];

export interface Arm {
  points: ArmPoints;
  /** Only while tracking alone would put the arm far from where it is. */
  ghost?: ArmPoints;
}

export interface Hand {
  pose: Pose;
  target: Pose;
  holding: string | null;
  velocity: Triple;
  tracked: boolean;
  bare: boolean;
  gripping: boolean;
  touching: boolean;
  ghost: boolean;
  interactor: Interactor | null;
  arm?: Arm;
  joints: readonly Pose[];
}

/** What is fixed to the hand, and not held at a distance. */
export function heldInHand(hand: Hand | null | undefined): string | null {
  return hand && !hand.interactor?.holding ? hand.holding : null;
}

export interface Teleport {
  arc: readonly Triple[];
  valid: boolean;
  to: Triple;
  marker: string | null;
}

export interface Locomotion {
  /** Counts teleports and snap turns. */
  jumps: number;
  fade: number;
  vignette: number;
  anchored: readonly Side[];
  /** Only while one is being aimed. */
  teleport?: Teleport;
}

export interface Player {
  origin: Pose;
  head: Pose | null;
  /** Null without the full rig. */
  joints: { chest: Pose } | null;
  locomotion: Locomotion;
  left: Hand | null;
  right: Hand | null;
}

export interface WorldEvent {
  type: string;
  player?: string;
  hand?: Side;
  strength?: number;
  seconds?: number;
  reason?: string;
  command?: string;
  body?: string;
  other?: string;
  point?: Triple;
  speed?: number;
  impulse?: number;
  on?: boolean;
}

export interface Frame {
  time: number;
  bodies: Record<string, { pose: Pose; value?: number; socketed?: boolean }>;
  players: Record<string, Player>;
  events?: readonly WorldEvent[];
}

export type Button = 'primary' | 'secondary' | 'stick' | 'menu';

/** A key that is left out keeps its last value on the server, so a missing aim or joints is sent as null. */
export interface HandInput {
  pose: Pose;
  aim: Pose | null;
  joints: readonly Pose[] | null;
  grip: number;
  trigger: number;
  stick: readonly [right: number, forward: number];
  buttons: readonly Button[];
}

/** Poses are in the tracking space, and null is not tracked. */
export interface Input {
  head: Pose | null;
  left: HandInput | null;
  right: HandInput | null;
}

export const UNTRACKED: Input = { head: null, left: null, right: null };

/** What an interactor can be told to do. */
export type Order =
  | { do: 'acquire'; body: string; distance?: number }
  | { do: 'change_distance'; distance: number }
  | { do: 'rotate'; turn: Triple }
  | { do: 'cycle_target' | 'drop' | 'throw' | 'toggle_placement' };

export type HandCommand = Order & { hand: Side };

export type PlayerCommand = HandCommand | { do: 'teleport'; to: Triple };

interface Envelope {
  version: number;
  room: string;
  player: string;
}

export interface Welcome extends Envelope {
  type: 'welcome';
  floor: boolean;
  origin: Pose;
  bodies: readonly Entity[];
}

export type ServerMessage =
  | Welcome
  | (Envelope & { type: 'entities'; removed: readonly number[]; added: readonly Entity[] })
  | (Envelope & { type: 'frame'; frame: Frame })
  | (Envelope & { type: 'error'; message: string });

export type ClientMessage =
  | { type: 'input'; seq: number; time: number; input: Input }
  | { type: 'command'; command: MenuCommand }
  | { type: 'command'; command: PlayerCommand & { player: string } }
  | { type: 'reset' };
