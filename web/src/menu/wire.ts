// The parts of frames and commands that the menu uses, as docs/formats.md describes them.
import type { Body, Player, Side } from '../net/protocol';
import { compose, type Pose, type Triple } from '../pose';

/** In metres, as in tactus/panel.h. */
export const PANEL_WIDTH = 0.36;
export const PANEL_HEIGHT = 0.24;
export const STYLUS_LENGTH = 0.12;
const SIDE_GAP = 0.012;
const SIDE_ANGLE = 0.6;
/** Where the cursor is at the side panel's left edge. */
export const SIDE_START = PANEL_WIDTH + SIDE_GAP;
/** The side panel, in the frame of the menu's. */
export const SIDE_POSE = compose(
  [PANEL_WIDTH / 2 + SIDE_GAP, 0, 0, 0, -Math.sin(SIDE_ANGLE / 2), 0, Math.cos(SIDE_ANGLE / 2)],
  [PANEL_WIDTH / 2, 0, 0, 0, 0, 0, 1],
);

/** In metres from the panel's top left corner: to the right, and down. */
export type Cursor = readonly [x: number, y: number];

/** The cursor on the menu's panel, and on the side panel from its own corner. At most one has it. */
export function cursorsOf(cursor: Cursor | undefined): [menu?: Cursor, side?: Cursor] {
  return cursor && cursor[0] > SIDE_START - SIDE_GAP / 2 ? [undefined, [cursor[0] - SIDE_START, cursor[1]]] : [cursor];
}

export interface PanelState {
  /** Of its centre, in the tracking space. It faces +Z. */
  pose: Pose;
  /** Metres downward, summed since the player joined. */
  scroll: number;
  /** These are there while a hand owns the cursor. */
  hand?: Side;
  pointer?: 'touch' | 'laser';
  cursor?: Cursor;
  depth?: number;
  pressed?: boolean;
}

export type Measurement =
  'eye_height' | 'arm_length' | 'shoulder_width' | 'shoulder_drop' | 'hip_height' | 'shin_length';

/** In metres. The simulation guesses what is left out. */
export type Profile = Partial<Record<Measurement, number>>;

export interface Calibration {
  step: 'straight' | 'circles';
  progress: number;
}

export interface MenuState {
  panel?: PanelState;
  profile?: Profile;
  /** The keys of `profile` that aren't guesses. */
  measured?: Measurement[];
  calibration?: Calibration;
  /** Null without a body. */
  joints?: object | null;
}

export function menuStateOf(player: Player | undefined): MenuState {
  return (player ?? {}) as MenuState;
}

export type Tuning = Readonly<Record<string, string | number>>;

export type PlayerCommand =
  | { do: 'tune'; tuning: Tuning }
  | { do: 'set_rig'; rig: 'hands' | 'full' }
  | { do: 'set_profile'; profile: Profile }
  | { do: 'teleport'; to: Triple }
  | { do: 'turn'; angle: number }
  | { do: 'calibrate'; seated: boolean }
  | { do: 'set_stasis'; character: string; on: boolean }
  | { do: 'open_panel'; hand: 'head' }
  | { do: 'cancel_calibration' | 'close_panel' };

export type MenuCommand =
  | (PlayerCommand & { player: string })
  | { do: 'spawn'; body: Body & { restitution: number; friction: number; drag: number } };
