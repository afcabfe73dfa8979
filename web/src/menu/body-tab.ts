// The Body tab: sends the character about, poses them, and shows their balance and what they feel.
import type { Study } from '../study/study';
import { type Button, choice, grid, type Row } from './rows';

/** Each has its action, its name in frames, and a label. */
const POSTURES = [
  ['half_kneel', 'half_kneeling', 'On one knee'],
  ['kneel', 'kneeling', 'Kneel'],
  ['sit_on_heels', 'on_heels', 'Sit on heels'],
  ['hands_and_knees', 'hands_and_knees', 'On all fours'],
  ['sit_on_floor', 'sitting', 'Sit on the floor'],
  ['lean_on_arms', 'on_arms', 'Lean on arms'],
  ['lean_on_elbows', 'on_elbows', 'Lean on elbows'],
  ['lie_down', 'supine', 'Lie on back'],
  ['lie_prone', 'prone', 'Lie face down'],
] as const;

const SWITCH = [
  [false, 'Off'],
  [true, 'On'],
] as const;

/** `switches` are the player's own settings, which follow the character's rows. */
export function bodyRows(study: Study, enabled: () => boolean, switches: readonly Row[]): () => Row[] {
  const button = (label: string, run: () => void): Button => ({ label, run, enabled });
  const poses = (): readonly string[] => study.character?.poses ?? [];
  const postures = POSTURES.map(([action, posture, label]) => ({
    ...button(label, () => study.act(action)),
    selected: () => study.character?.posture === posture,
  }));
  const before = [
    {
      label: 'Move',
      hint: 'They walk up to you, turn to you, or get to their feet',
      buttons: [
        button('Come here', () => study.act('walk_to', study.player)),
        button('Face me', () => study.act('turn_to', study.player)),
        button('Get up', () => study.act('get_up')),
      ],
    },
    ...grid('They take this posture, by way of those between', postures),
    choice(
      'Hold mode',
      'A limb stays wherever your hand leaves it',
      SWITCH,
      () => study.character?.hold_mode ?? false,
      (on) => study.setHoldMode(on),
      enabled,
    ),
    {
      label: 'Pose',
      hint: 'Saves the limbs that you have placed in hold mode, or lets them go',
      buttons: [button('Save', () => study.act('save_pose', freeName(poses()))), button('Relax', () => study.act('rest'))],
    },
  ];
  const strike = (name: string): Button => button(name, () => study.act('strike_pose', name));
  return () => [...before, ...grid('They strike this pose', poses().map(strike)), ...switches];
}

function freeName(taken: readonly string[]): string {
  let number = 1;
  while (taken.includes(`Pose ${number}`)) number++;
  return `Pose ${number}`;
}
