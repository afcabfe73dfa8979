// The menu's tabs, rows and buttons. The headset's panel and the page both show this one description.
import { describeProfile, type MenuModel } from './model';
import { SETTINGS, type SettingId } from './settings';

export interface Button {
  label: string;
  run(): void;
  /** Only a choice has this. */
  selected?(): boolean;
  enabled?(): boolean;
}

export interface Row {
  label: string;
  hint: string;
  /** A row has buttons, or this. */
  text?(): string;
  buttons: readonly Button[];
}

export interface Tab {
  label: string;
  rows: readonly Row[];
  /** What follows the rows. */
  extra?: 'profile' | 'log';
}

export function settingRow(model: MenuModel, id: SettingId): Row {
  const { label, hint, choices } = SETTINGS[id];
  const buttons = choices.map(({ value, label: name }) => ({
    label: name,
    run: () => model.choose(id, value),
    selected: () => model.valueOf(id) === value,
  }));
  return { label, hint, buttons };
}

export function tabsOf(model: MenuModel): Tab[] {
  const settings = (...ids: SettingId[]): Row[] => ids.map((id) => settingRow(model, id));
  const action = (label: string, hint: string, name: string, run: () => void): Row => ({
    label,
    hint,
    buttons: [{ label: name, run, enabled: () => model.connected }],
  });
  const reading = (label: string, hint: string, text: () => string): Row => ({ label, hint, text, buttons: [] });
  const canCalibrate = (): boolean => model.connected && model.immersed;

  const player = [
    action('Place', 'Where you started, facing the same way', 'Back to spawn', () => model.backToSpawn()),
    {
      label: 'Calibrate',
      hint: 'Measures your height and arms in ten seconds. It needs a headset',
      buttons: [
        { label: 'Standing', run: () => model.calibrate(false), enabled: canCalibrate },
        { label: 'Seated', run: () => model.calibrate(true), enabled: canCalibrate },
      ],
    },
    ...settings('body', 'strength', 'walking', 'walk_speed', 'turning', 'snap_angle'),
    ...settings('teleporting', 'world_grab', 'vignette'),
    reading('Profile', 'Your saved measurements', () => describeProfile(model.profile) || 'Not measured'),
  ];
  const world = [
    action('Props', 'Puts the scene back as it started, for everyone', 'Reset props', () => model.resetProps()),
    action('Ball', 'Drops a rubber ball in front of you', 'Spawn a ball', () => model.spawnBall()),
  ];
  const system = [
    ...settings('volume', 'ghosts', 'captions'),
    reading('Frame rate', 'Over the last second', () => `${model.frameRate} frames a second`),
  ];
  return [
    { label: 'Player', rows: player, extra: 'profile' },
    { label: 'World', rows: world },
    { label: 'System', rows: system, extra: 'log' },
  ];
}
