// The socket's messages, as docs/protocol.md describes them. Only the keys that the client uses are listed.
import type { Pose, Triple } from '../pose';

export const PROTOCOL_VERSION = 1;

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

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

export interface Body extends Look {
  name: string;
  shape: Part & { parts?: readonly Part[] };
  pose?: Pose | Triple;
  mass?: number;
  grabbable?: boolean;
  caption?: string;
}

export function partsOf(body: Body): readonly Part[] {
  return body.shape.parts ?? [body.shape];
}

export interface Entity {
  id: number;
  body: Body;
}

export interface Hand {
  pose: Pose;
  target: Pose;
  holding: string | null;
  tracked: boolean;
  gripping: boolean;
  touching: boolean;
  ghost: boolean;
  joints: readonly Pose[];
}

export interface Player {
  origin: Pose;
  head: Pose | null;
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
}

export interface Frame {
  time: number;
  bodies: Record<string, { pose: Pose }>;
  players: Record<string, Player>;
  events?: readonly WorldEvent[];
}

export type Button = 'primary' | 'secondary' | 'stick' | 'menu';

export interface HandInput {
  pose: Pose;
  aim?: Pose;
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

export interface Tuning {
  hand_force: number;
  hand_torque: number;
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
  | (Envelope & { type: 'error'; message: string });

export type ClientMessage =
  | { type: 'input'; seq: number; time: number; input: Input }
  | { type: 'command'; command: { do: 'tune'; player: string; tuning: Tuning } }
  | { type: 'reset' };
