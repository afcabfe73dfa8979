// The buttons about people. The page's list and the headset's tab both show these.
import type { Voice } from '../audio/voice';
import type { Button } from '../menu/rows';
import { LEVEL_NAMES, LEVELS } from './boundaries';
import type { Person, Sanction } from './messages';
import type { Roster } from './roster';

export type Microphone = Pick<Voice, 'mode' | 'setMode' | 'state' | 'speaking' | 'notice'>;

export function isHeard({ mode }: Microphone): boolean {
  return mode === 'people' || mode === 'talk';
}

/** Without a player, they are for everybody. */
export function levelButtons(roster: Roster, player?: string): Button[] {
  const { boundaries } = roster;
  return LEVELS.map((level) => ({
    label: LEVEL_NAMES[level],
    id: player === undefined ? level : `${level}/${player}`,
    run: () => roster.allow(level, player),
    selected: () => level === (player === undefined ? boundaries.everybody : boundaries.levelOf(player)),
    enabled: () => player === undefined || !boundaries.ignores(player),
  }));
}

export function ignoreButton(roster: Roster, { player }: Person): Button {
  const selected = (): boolean => roster.boundaries.ignores(player);
  return { label: 'Ignore', id: `ignore/${player}`, run: () => roster.ignore(player, !selected()), selected };
}

export function muteButton(roster: Roster, { player, muted }: Person): Button {
  const run = (): void => roster.moderate(player, muted ? 'unmute' : 'mute');
  return { label: muted ? 'Unmute' : 'Mute', id: `mute/${player}`, run };
}

/** Each is asked for twice. Without accounts there is nobody to know again. */
export function removalsOf({ accounts }: Roster): (readonly [Sanction, string])[] {
  return accounts
    ? [
        ['remove', 'Remove'],
        ['keep_out', 'Keep out'],
      ]
    : [['remove', 'Remove']];
}
