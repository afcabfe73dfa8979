// The menu's tabs, rows and buttons. The headset's panel and the page both show this one description.
import type { BoardsMenu } from '../boards/menu';
import type { Avatars } from '../net/avatars';
import type { Places } from '../net/places';
import type { Study } from '../study/study';
import { AvatarPicker } from './avatar-picker';
import { characterTabs } from './character-tabs';
import { describeProfile, type MenuModel } from './model';
import { PlacePicker } from './place-picker';
import { action, forHost, reading, type Row, type Tab } from './rows';
import { SETTINGS, type SettingId } from './settings';

export function settingRow(model: MenuModel, id: SettingId): Row {
  const { label, hint, choices } = SETTINGS[id];
  const buttons = choices.map(({ value, label: name }) => ({
    label: name,
    run: () => model.choose(id, value),
    selected: () => model.valueOf(id) === value,
  }));
  return { label, hint, buttons };
}

export function tabsOf(model: MenuModel, study: Study, avatars: Avatars, places: Places, boards: BoardsMenu): Tab[] {
  const settings = (...ids: SettingId[]): Row[] => ids.map((id) => settingRow(model, id));
  const online = (): boolean => model.connected;
  const picker = new AvatarPicker(avatars, study, online);
  const placePicker = new PlacePicker(places, online, (text) => model.note(text));
  const reset = (): void => model.resetProps();
  const canCalibrate = (): boolean => model.connected && model.immersed;

  const player = [
    action('Place', 'Where you started, facing the same way', 'Back to spawn', () => model.backToSpawn(), online),
    {
      label: 'Calibrate',
      hint: 'Measures your height and arms in ten seconds. It needs a headset',
      buttons: [
        { label: 'Standing', run: () => model.calibrate(false), enabled: canCalibrate },
        { label: 'Seated', run: () => model.calibrate(true), enabled: canCalibrate },
      ],
    },
    ...settings('body'),
    picker.opener,
    ...settings('strength', 'walking', 'walk_speed', 'turning', 'snap_angle'),
    ...settings('teleporting', 'world_grab', 'vignette'),
    reading('Profile', 'Your saved measurements', () => describeProfile(model.profile) || 'Not measured'),
  ];
  const world = [
    ...forHost(action('Props', 'Puts the scene back as it started, for everyone', 'Reset props', reset, online)),
    action('Ball', 'Drops a rubber ball in front of you', 'Spawn a ball', () => model.spawnBall(), online),
    ...forHost(
      action('Room', 'Has the headset scan your room, in passthrough', 'Scan again', () => model.scanAgain(), online),
      placePicker.opener,
    ),
  ];
  const system = [
    ...settings('volume', 'ghosts', 'captions', 'answers'),
    reading('Frame rate', 'Over the last second', () => `${model.frameRate} frames a second`),
  ];
  return [
    { label: 'Player', page: () => picker.page() ?? { rows: player, extra: 'profile' } },
    ...characterTabs(study, online, settings('balance', 'feelings')),
    { label: 'World', page: () => placePicker.page() ?? boards.page() ?? { rows: [...world, boards.opener] } },
    { label: 'System', page: () => ({ rows: system, extra: 'log' }) },
  ];
}
