// The Player tab's page of avatars. One is looked at, with its author and terms, before it is worn.
import type { Avatar, Avatars } from '../net/avatars';
import type { Study } from '../study/study';
import { type Button, cut, grid, LONGEST_LABEL, type Page, reading, type Row } from './rows';

/** A file's own text may be of any length. */
const LONGEST_TEXT = 240;

function nameOf(avatar: Avatar, most: number): string {
  return cut(avatar.name, most) || 'Unnamed';
}

export class AvatarPicker {
  readonly opener: Row;
  private open = false;
  private viewed: string | null = null;

  constructor(
    private readonly avatars: Avatars,
    private readonly study: Study,
    private readonly online: () => boolean,
  ) {
    const run = (): void => {
      this.open = true;
      this.viewed = avatars.worn;
      void avatars.refresh();
    };
    const off = {
      label: 'None',
      run: () => avatars.wear(null),
      selected: () => avatars.worn === null,
      enabled: online,
    };
    const choose = { label: 'Choose…', run, selected: () => avatars.worn !== null, enabled: online };
    this.opener = { label: 'Avatar', hint: 'The body that you and others see', buttons: [off, choose] };
  }

  /** Undefined while it is closed. */
  page(): Page | undefined {
    if (!this.open) return undefined;
    const { list } = this.avatars;
    const back = { label: '‹ Back', run: () => (this.open = false) };
    const avatar = this.avatars.find(this.viewed) ?? list.at(0);
    const names = list.map((each) => ({
      label: nameOf(each, LONGEST_LABEL),
      id: each.asset,
      run: () => (this.viewed = each.asset),
      selected: () => each.asset === avatar?.asset,
    }));
    const rows = [
      ...grid('Wearing an avatar is using it under the terms below', [back, ...(avatar ? this.uses(avatar) : [])]),
      ...(avatar ? describe(avatar) : [reading('Avatars', '', () => 'Waiting for the server')]),
    ];
    rows.splice(1, 0, ...grid('Drop a VRM or GLB file on the page to add one', names));
    return { name: 'avatars', rows };
  }

  private uses({ asset }: Avatar): Button[] {
    const { avatars, online: enabled } = this;
    const { name } = this.study;
    const worn = avatars.worn === asset;
    const label = !worn ? 'Wear' : avatars.dressed ? 'Wearing' : 'Putting it on…';
    const wear = { label, id: 'wear', run: () => avatars.wear(asset), selected: () => worn, enabled };
    if (name === undefined) return [wear];
    const selected = (): boolean => avatars.characters.get(name) === asset;
    return [wear, { label: `Give to ${name}`, run: () => avatars.give(name, asset), selected, enabled, forHost: true }];
  }
}

function describe(avatar: Avatar): Row[] {
  const { authors, licence, terms, capsules } = avatar;
  const line = (label: string, ...texts: string[]): Row =>
    reading(label, 'As its file says', () => texts.map((text) => cut(text, LONGEST_TEXT)).join('\n') || 'Not stated');
  return [
    line('Name', nameOf(avatar, LONGEST_TEXT)),
    line('Author', authors),
    line('Licence', licence),
    line('Terms', ...terms),
    ...(capsules ? [line('Skin', "Its mesh isn't a body, so capsules stand in")] : []),
  ];
}
