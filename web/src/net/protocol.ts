// The socket's messages, as docs/protocol.md describes them. Only the keys that the client uses are listed.
import type { BoardRequest } from '../boards/messages';
import type { MenuCommand } from '../menu/wire';
import type { PeopleMessage, PeopleRequest } from '../people/messages';
import type { Pose, Rotation, Triple } from '../pose';
import type { Environment, Place } from './surroundings';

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
  /** Only while it has hold of a character. */
  holding_character?: string;
  /** Or of another player. */
  holding_player?: string;
  holding_bone?: string;
  velocity: Triple;
  tracked: boolean;
  bare: boolean;
  gripping: boolean;
  touching: boolean;
  ghost: boolean;
  interactor: Interactor | null;
  arm?: Arm;
  joints: readonly Pose[];
  /** Only while the index fingertip is near a character. */
  skin?: NearSkin;
}

export interface NearSkin {
  character: string;
  region: string;
  /** From the fingertip, and negative inside. */
  distance: number;
  fingertip: Triple;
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

/** World poses by VRM 1.0's names for bones. Each rotation is the identity in a T-pose that faces -Z. */
export type Joints = Readonly<Record<string, Pose | undefined>>;

/** Weights by VRM 1.0's names for expressions. What is left out is 0. */
export type Expressions = Readonly<Record<string, number | undefined>>;

export interface WornAvatar {
  asset: string;
  scale: number;
  joints: Joints;
  expressions: Expressions;
}

/** The view is at `eyes`, and its rotation is `turn` times the tracked head's. */
export interface Embodied {
  character: string;
  eyes: Triple;
  turn: Rotation;
}

export interface Touch {
  player?: string;
  hand?: Side | 'head';
  force: number;
  seconds: number;
  centre: Triple;
  radius: number;
  /** Only a hand's: newtons on each fingertip from the thumb, and on the rest. */
  fingertips?: readonly number[];
  palm?: number;
}

/** The sole of a foot that isn't planted is where it will land. */
export interface Balance extends Record<Side, { planted: boolean; sole: readonly Triple[] }> {
  capture: Triple;
  pressure: Triple;
}

export interface Character {
  mode: string;
  /** Only on the floor. */
  posture?: string;
  mass: number;
  /** Of their mass. */
  centre: Triple;
  velocity: Triple;
  /** Only on their feet. */
  balance?: Balance;
  touches: readonly Touch[];
  hold_mode: boolean;
  /** The names of those that are saved. */
  poses: readonly string[];
  /** The asset's hash. */
  avatar: string;
  /** The hash of the asset with the edits to its skin. */
  skin: string;
  joints: Joints;
  expressions: Expressions;
  eyes: Pose;
  moving: boolean;
  speaking: boolean;
  playing: boolean;
  stasis: boolean;
}

export interface Player {
  origin: Pose;
  head: Pose | null;
  /** The estimate of the person, whatever they wear. Null without the full rig. */
  joints: Joints | null;
  /** The names of the joints that are measured, and of those that fail the estimate's own checks. */
  tracked?: readonly string[];
  doubtful?: readonly string[];
  avatar?: WornAvatar;
  embodied?: Embodied;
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
  bone?: string;
  character?: string;
  point?: Triple;
  speed?: number;
  impulse?: number;
  on?: boolean;
  text?: string;
  name?: string;
  names?: readonly string[];
  failed?: boolean;
}

export interface Frame {
  time: number;
  bodies: Record<string, { pose: Pose; value?: number; socketed?: boolean }>;
  /** Set by the unpacker where `bodies` leaves out those that are as in the last frame. */
  partial?: boolean;
  players: Record<string, Player>;
  characters?: Record<string, Character>;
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

/** As in tactus/command.h. */
export type CharacterCommand =
  | { do: 'embody'; player: string; character?: string }
  | { do: 'remove_character'; character: string }
  | { do: 'express'; character: string; expression: string; weight?: number; seconds?: number }
  | { do: 'act'; character: string; action: string; target?: string }
  | { do: 'set_hold_mode'; character: string; on: boolean }
  | { do: 'probe'; character: string; points: readonly Triple[] }
  | { do: 'set_stasis'; character: string; on: boolean }
  | { do: 'edit_skin'; character: string; to: Triple; radius?: number; points?: readonly Triple[] }
  | { do: 'undo_skin'; character: string; all?: boolean };

/** What `avatars/ASSET.json` says. */
export interface AvatarDescription {
  asset: string;
  format: string;
  name: string;
  authors: string;
  licence: string;
  terms: readonly string[];
  builtin: boolean;
  height: number;
  eye_height: number;
  /** These take the file's coordinates to metres, facing -Z. */
  turn: Rotation;
  scale: number;
  /** Each bone's index among the file's nodes, and its joint at rest. */
  bones: Readonly<Record<string, { node: number | null; pose: Pose } | undefined>>;
}

export type MindState =
  'no_model' | 'idle' | 'thinking' | 'speaking' | 'approving' | 'retrying' | 'failed' | 'dismissed';

export interface Mind {
  persona?: { id: number; name: string; pronouns: string } | null;
  state: MindState;
  /** Why it is retrying, or has failed. */
  detail?: string | null;
  /** From -1 to 1, and from 0 to 1. */
  valence: number;
  energy: number;
}

export interface Minds {
  /** Whether one is set. If not, `advice` says how to set one. */
  model: boolean;
  advice?: string | null;
  /** Whether this player answers for tools. */
  host: boolean;
  characters: Readonly<Record<string, Mind | undefined>>;
}

/** A later one with the same character and id replaces it. */
export interface Line {
  character: string;
  id: number;
  kind: 'player' | 'character' | 'aside' | 'deed' | 'tool' | 'note';
  speaker?: string | null;
  text: string;
  status: 'streaming' | 'done' | 'interrupted' | 'waiting' | 'failed';
  /** Seconds since 1970. */
  time: number;
}

export interface Approval {
  id: number;
  character: string;
  server: string;
  tool: string;
  /** JSON, or its text. */
  arguments: unknown;
  status: 'asked' | 'allowed' | 'denied' | 'expired';
}

export type Verdict = 'once' | 'always' | 'deny';

export type MicrophoneMode = 'off' | 'people' | 'talk' | 'passive';

export interface Microphone {
  mode: MicrophoneMode;
  /** Speech is under way. */
  hearing: boolean;
  heard?: string | null;
  error?: string | null;
  /** Seconds of this socket's sound that the server has finished with. */
  settled?: number;
  /** The players whose microphones listen passively. */
  passive?: readonly string[];
}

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
  | (Envelope & { type: 'place'; place: Place; floor: boolean; spawn: Pose })
  | (Envelope & { type: 'saved'; id: string; name: string })
  | (Envelope & { type: 'environment'; environment: Environment })
  | (Envelope & Minds & { type: 'minds' })
  | (Envelope & Line & { type: 'line' })
  | (Envelope & { type: 'lines_cleared'; character: string })
  | (Envelope & Approval & { type: 'approval' })
  | (Envelope & Microphone & { type: 'microphone' })
  | (Envelope & { type: 'hush'; voice?: 'character' | 'computer' })
  | (Envelope & PeopleMessage)
  /** `key` is that of the text that it is about. */
  | (Envelope & { type: 'error'; message: string; key?: string });

export type ClientMessage =
  | BoardRequest
  | { type: 'input'; seq: number; time: number; input: Input }
  | { type: 'command'; command: MenuCommand }
  | { type: 'command'; command: PlayerCommand & { player: string } }
  | { type: 'command'; command: CharacterCommand }
  /** Wears an avatar, or gives it to a character. */
  | { type: 'avatar'; asset: string | null; character?: string }
  /** Without a place, it ends this player's live scan. */
  | { type: 'open'; place?: string }
  | { type: 'save'; name?: string }
  | { type: 'command'; command: { do: 'say'; player: string; text: string; typed: boolean; character?: string } }
  | { type: 'approve'; id: number; answer: Verdict }
  | { type: 'chat'; do: 'stop' | 'retry'; character: string }
  /** `failure` goes to the server's log. */
  | { type: 'microphone'; mode: MicrophoneMode; answers?: boolean; character?: string; failure?: string }
  /** The switches that have changed on the page, and how it draws. */
  | { type: 'display'; switches?: Record<string, boolean>; meter: Record<string, number | boolean> }
  | PeopleRequest
  | { type: 'reset' };
