// The People tab of the headset's menu: who is here, a page for each of them, and the room's text.
import { type Button, choice, cut, grid, LONGEST_LABEL, type Page, reading, type Row, type Tab } from '../menu/rows';
import { LEVEL_HINTS } from './boundaries';
import { ignoreButton, isHeard, levelButtons, type Microphone, muteButton, removalsOf } from './controls';
import type { Person } from './messages';
import { needsHandle } from './names';
import { describeEntry, describePerson, type Roster } from './roster';

/** A headset has no keyboard. */
const PHRASES = ['Hello!', 'Yes', 'No', 'Thanks!', 'One moment', 'I can’t hear you'];
const MOST_LINES = 30;
const SWITCH = [
  [false, 'Off'],
  [true, 'On'],
] as const;

export class PeopleTab implements Tab {
  readonly label = 'People';
  private viewed: string | undefined;
  private writing = false;
  /** The removal that has been pressed once. */
  private asking: string | undefined;

  constructor(
    private readonly roster: Roster,
    private readonly voice: Microphone,
  ) {}

  shown(): boolean {
    return this.roster.shared;
  }

  page(): Page {
    const person = this.roster.find(this.viewed);
    if (person) return { name: `person/${person.player}`, rows: this.personRows(person) };
    return this.writing ? { name: 'text', rows: this.textRows() } : { rows: this.listRows() };
  }

  private view(player: string | undefined, writing = false): void {
    this.viewed = player;
    this.writing = writing;
    this.asking = undefined;
  }

  private get back(): Row[] {
    return grid('To everybody', [{ label: '‹ Back', run: () => this.view(undefined) }]);
  }

  private listRows(): Row[] {
    const { roster, voice } = this;
    const names = roster.others.map(({ player, name }) => ({
      label: cut(needsHandle({ player, name }, roster.people) ? `@${player}` : name, LONGEST_LABEL),
      id: player,
      run: () => this.view(player),
      selected: () => voice.speaking.has(player),
    }));
    const label = roster.unread ? `Read (${roster.unread} new)` : 'Read';
    const read = { label, id: 'read', run: () => this.view(undefined, true) };
    const setHeard = (on: boolean): void => voice.setMode(on ? 'people' : 'off');
    return [
      choice('Microphone', voice.notice || voice.state.text, SWITCH, () => isHeard(voice), setHeard),
      { label: 'Others may', hint: LEVEL_HINTS[roster.boundaries.everybody], buttons: levelButtons(roster) },
      { label: 'Text', hint: 'What people have written in this room', buttons: [read] },
      ...(names.length > 0
        ? grid('Choose what they may do to you, or ignore them', names)
        : [reading('', '', () => 'Nobody else is here. Invite people from the page.')]),
    ];
  }

  private personRows(person: Person): Row[] {
    const { roster } = this;
    const about = (): string =>
      [roster.labelOf(person), describePerson(person, roster.accounts)].filter(Boolean).join(' · ');
    const hint = LEVEL_HINTS[roster.boundaries.levelOf(person.player)];
    const rows = [
      ...this.back,
      reading(cut(person.player, 12), '', about),
      { label: 'They may', hint, buttons: levelButtons(roster, person.player) },
      { label: 'For you', hint: 'You get none of their voice, text or touch', buttons: [ignoreButton(roster, person)] },
    ];
    if (!roster.mayModerate(person)) return rows;
    const buttons = [muteButton(roster, person), ...this.removals(person)];
    return [...rows, { label: 'For everybody', hint: 'Whoever is kept out can’t come back', buttons }];
  }

  private removals({ player }: Person): Button[] {
    return removalsOf(this.roster).map(([sanction, label]) => ({
      label: this.asking === sanction ? 'Press again' : label,
      id: `${sanction}/${player}`,
      run: () => {
        this.asking = this.asking === sanction ? undefined : sanction;
        if (!this.asking) this.roster.moderate(player, sanction);
      },
    }));
  }

  private textRows(): Row[] {
    const { roster } = this;
    roster.unread = 0;
    const phrases = PHRASES.map((label) => ({ label, run: () => void roster.write(label) }));
    const lines = roster.entries.slice(-MOST_LINES).reverse();
    return [
      ...this.back,
      ...grid('Writes this to everybody', phrases),
      ...lines.map((entry) => reading('', '', () => describeEntry(entry))),
    ];
  }
}
