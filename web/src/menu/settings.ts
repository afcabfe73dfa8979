// Every setting: its choices, and what each asks of the simulation. Ids and values are stored, so they never change.
import type { Measurement, PlayerCommand, Tuning } from './wire';

export type Value = string | number;

export interface Choice {
  value: Value;
  label: string;
  tuning?: Tuning;
  rig?: 'hands' | 'full';
}

export interface Setting {
  label: string;
  hint: string;
  /** Shown until the user chooses. */
  usual: Value;
  /** The usual choice is the app's and not the library's, so it is sent too. */
  sendsUsual?: boolean;
  choices: readonly Choice[];
}

/** Metres of lag that no hand reaches. */
const NEVER = 1000;

/** Choices that each give one key of the tuning their value. */
function tunes(key: string, ...choices: (readonly [value: Value, label: string])[]): Choice[] {
  return choices.map(([value, label]) => ({ value, label, tuning: { [key]: value } }));
}

const TABLE = {
  body: {
    label: 'Body',
    hint: 'A body that meets the world and wears your avatar, or hands alone',
    usual: 'off',
    choices: [
      { value: 'off', label: 'Hands only', rig: 'hands' },
      { value: 'on', label: 'Whole body', rig: 'full' },
    ],
  },
  strength: {
    label: 'Strength',
    hint: '90, 300 or 1,000 N a hand. The anvil weighs 490 N',
    usual: 'human',
    choices: [
      { value: 'human', label: 'Human', tuning: { hand_force: 90, hand_torque: 20 } },
      { value: 'strong', label: 'Strong', tuning: { hand_force: 300, hand_torque: 70 } },
      { value: 'giant', label: 'Giant', tuning: { hand_force: 1000, hand_torque: 220 } },
    ],
  },
  walking: {
    label: 'Walking',
    hint: 'The left stick walks where the head faces, or where that hand aims',
    usual: 'head',
    choices: tunes('walking', ['head', 'By head'], ['hand', 'By hand'], ['off', 'Off']),
  },
  walk_speed: {
    label: 'Speed',
    hint: 'Of walking, with the stick pushed all the way',
    usual: 1.5,
    choices: tunes('walk_speed', [0.8, '0.8 m/s'], [1.5, '1.5 m/s'], [2.5, '2.5 m/s'], [4, '4 m/s']),
  },
  turning: {
    label: 'Turning',
    hint: 'By the right stick',
    usual: 'snap',
    sendsUsual: true,
    choices: tunes('turning', ['snap', 'Snap'], ['smooth', 'Smooth'], ['off', 'Off']),
  },
  snap_angle: {
    label: 'Snap angle',
    hint: 'Of each snap turn',
    usual: 45,
    choices: [15, 30, 45, 90].map((value) => ({
      value,
      label: `${value}°`,
      tuning: { snap_angle: (value * Math.PI) / 180 },
    })),
  },
  teleporting: {
    label: 'Teleport',
    hint: 'Push the right stick forward, aim, and let go',
    usual: 'on',
    sendsUsual: true,
    choices: tunes('teleporting', ['off', 'Off'], ['on', 'On']),
  },
  world_grab: {
    label: 'Grab the world',
    hint: 'A grip that closes on nothing pulls you along',
    usual: 'off',
    choices: tunes('world_grab', ['off', 'Off'], ['on', 'On']),
  },
  vignette: {
    label: 'Vignette',
    hint: 'Darkens the edge of the view while you move, for comfort',
    usual: 0.6,
    choices: tunes('vignette', [0, 'Off'], [0.3, 'Light'], [0.6, 'Medium'], [1, 'Heavy']),
  },
  volume: {
    label: 'Volume',
    hint: 'Of impacts, footsteps and clicks',
    usual: 0.8,
    choices: [0, 0.2, 0.4, 0.6, 0.8, 1].map((value) => ({ value, label: value ? `${100 * value}` : 'Off' })),
  },
  ghosts: {
    label: 'Ghost hands',
    hint: 'An outline where your real hand is, when the physical one is held back',
    usual: 'on',
    choices: [
      { value: 'off', label: 'Off', tuning: { ghost_distance: NEVER } },
      { value: 'on', label: 'On', tuning: { ghost_distance: 0.1 } },
    ],
  },
  answers: {
    label: 'Answers',
    hint: 'Whether the computer says its answers to spoken commands aloud',
    usual: 'on',
    choices: [
      { value: 'off', label: 'Written' },
      { value: 'on', label: 'Spoken too' },
    ],
  },
  captions: {
    label: 'Captions',
    hint: "Props' names and masses",
    usual: 'on',
    choices: [
      { value: 'off', label: 'Off' },
      { value: 'on', label: 'On' },
    ],
  },
  balance: {
    label: 'Balance',
    hint: 'Yellow: centre of mass. Red: pressure. Blue: capture point. Green: next step',
    usual: 'off',
    choices: [
      { value: 'off', label: 'Off' },
      { value: 'on', label: 'On' },
    ],
  },
  feelings: {
    label: 'Feelings',
    hint: 'A caption of what a character near you feels',
    usual: 'on',
    choices: [
      { value: 'off', label: 'Off' },
      { value: 'on', label: 'On' },
    ],
  },
} satisfies Record<string, Setting>;

export type SettingId = keyof typeof TABLE;
export type Chosen = Partial<Record<SettingId, Value>>;

export const SETTINGS: Readonly<Record<SettingId, Setting>> = TABLE;
export const SETTING_IDS = Object.keys(TABLE) as SettingId[];

/** The ranges that the simulation accepts, in metres. */
export const MEASUREMENTS: readonly { key: Measurement; label: string; least: number; most: number }[] = [
  { key: 'eye_height', label: 'Eye height', least: 0.3, most: 3 },
  { key: 'arm_length', label: 'Arm length', least: 0.1, most: 1.5 },
  { key: 'shoulder_width', label: 'Shoulder width', least: 0.1, most: 1 },
  { key: 'shoulder_drop', label: 'Eyes to shoulders', least: 0.05, most: 0.6 },
  { key: 'hip_height', label: 'Hip height', least: 0.15, most: 1.8 },
  { key: 'shin_length', label: 'Shin length', least: 0.05, most: 0.9 },
];

export function choiceOf(id: SettingId, value: unknown): Choice | undefined {
  return SETTINGS[id].choices.find((choice) => choice.value === value);
}

export function commandsFor(choices: readonly Pick<Choice, 'tuning' | 'rig'>[]): PlayerCommand[] {
  const tuning: Tuning = Object.assign({}, ...choices.map((choice) => choice.tuning));
  const commands: PlayerCommand[] = choices.flatMap(({ rig }) => (rig ? [{ do: 'set_rig', rig }] : []));
  return Object.keys(tuning).length > 0 ? [{ do: 'tune', tuning }, ...commands] : commands;
}

/** Only what was chosen, and the app's own defaults, so that the rest of a scene's tuning stands. */
export function joiningCommands(chosen: Chosen): PlayerCommand[] {
  const choices = SETTING_IDS.flatMap((id) => {
    const { sendsUsual, usual } = SETTINGS[id];
    return choiceOf(id, chosen[id] ?? (sendsUsual ? usual : undefined)) ?? [];
  });
  return commandsFor([{ tuning: { menu: 'on', side_panel: 'on' } }, ...choices]);
}
