// The World tab's pages for the screen and the whiteboards, which the headset's panel and the page both show.
import { type Button, cut, grid, LONGEST_LABEL, type Page, reading, type Row } from '../menu/rows';
import { me } from '../net/me';
import type { Body } from '../net/protocol';
import { PORTABLE_BOARD } from './faces';
import type { Host, Library } from './library';
import type { Standing } from './messages';
import { describeTime, type Screening } from './screening';
import type { Whiteboards } from './whiteboards';

const SKIPS = [-60, -10, 10, 60];
const LONGEST_ROW_LABEL = 12;

export interface Parts {
  host: Host;
  screening: Screening;
  library: Library;
  ink: Whiteboards;
  boards(): Body[];
  standing(): Standing | undefined;
  /** Undefined in a headset, which has no chooser of files. */
  chooser(): HTMLElement | undefined;
}

export class BoardsMenu {
  readonly opener: Row;
  private open: 'video' | 'whiteboard' | undefined;
  private selected: string | undefined;
  /** The button that has been pressed once, of those that lose something. */
  private asking: string | undefined;

  constructor(private readonly parts: Parts) {
    const openVideo = (): void => {
      this.open = 'video';
      parts.library.refresh();
    };
    const buttons = [
      { label: 'Video…', run: openVideo },
      { label: 'Whiteboard…', run: () => (this.open = 'whiteboard') },
    ];
    this.opener = { label: 'Boards', hint: 'A video to watch together, and a whiteboard to draw on', buttons };
  }

  /** Undefined while it is closed. */
  page(): Page | undefined {
    if (!this.open) return undefined;
    const back = { label: '‹ Back', run: () => (this.open = this.asking = undefined) };
    const rows = this.open === 'video' ? [...this.controls(), ...this.videos()] : this.whiteboards();
    return { name: this.open, rows: [...grid('To the rest of the World tab', [back]), ...rows] };
  }

  private controls(): Row[] {
    const { screening } = this.parts;
    const enabled = (): boolean => screening.projection !== undefined;
    const about = (): string =>
      screening.projection
        ? `${screening.projection.video.name}\n${screening.notice || describeTime(screening)}`
        : 'No video\nis being shown';
    const skips = SKIPS.map((seconds) => ({
      label: `${seconds < 0 ? '−' : '+'}${Math.abs(seconds)} s`,
      run: () => screening.seek(screening.position + seconds),
      enabled,
    }));
    const buttons = [
      { label: screening.playing ? 'Pause' : 'Play', run: () => screening.toggle(), enabled },
      { label: 'Restart', run: () => screening.seek(0), enabled },
      { label: 'Stop', run: () => screening.stop(), enabled },
    ];
    return [
      reading('Showing', 'Everybody in the room sees the same', about),
      { label: 'Video', hint: 'For everybody', buttons },
      { label: 'Skip', hint: 'For everybody', buttons: skips },
    ];
  }

  private videos(): Row[] {
    const { library, chooser } = this.parts;
    if (!library.allowed) return [];
    const video = library.list.find(({ id }) => id === this.selected) ?? library.list.at(-1);
    const chosen = (): boolean => video !== undefined;
    const uses = [
      { label: 'Show', id: `show/${video?.id}`, run: () => video && library.show(video), enabled: chosen },
      this.twice('Delete', video?.id ?? '', () => video && library.remove(video), chosen),
      { label: 'Add a video', run: () => chooser()?.click(), enabled: () => chooser() !== undefined },
    ];
    const names = library.list.map(({ id, name }) => ({
      label: cut(name, LONGEST_LABEL),
      id,
      run: () => (this.selected = id),
      selected: () => id === video?.id,
    }));
    return [...grid('An MP4 or WebM file is added on the page, or dropped on it', uses), ...grid('Your videos', names)];
  }

  private whiteboards(): Row[] {
    const { host, ink, boards, standing } = this.parts;
    const hosts = (): boolean => !me.accounts || standing()?.host === true;
    const up = (): boolean => boards().some(({ name }) => name === PORTABLE_BOARD);
    const mayClear = (): boolean => hosts() || standing()?.moderates === true;
    const portable = [
      { label: 'Put it here', run: () => host.send({ type: 'board', do: 'place' }), enabled: hosts },
      { label: 'Take it away', run: () => host.send({ type: 'board', do: 'remove' }), enabled: () => hosts() && up() },
    ];
    const rows = boards().map(({ name, caption }) => {
      // Found afresh, since a reset replaces the body and not the button.
      const inked = (): Body | undefined => boards().find((body) => body.name === name && !ink.isBlank(body));
      const save = (body = inked()): void => body && ink.savePicture(body);
      const clear = (): void => host.send({ type: 'board', do: 'clear', board: name });
      const buttons = [
        { label: 'Save a picture', id: `save/${name}`, run: () => save(), enabled: () => inked() !== undefined },
        this.twice('Clear', name, clear, () => inked() !== undefined && mayClear()),
      ];
      const label = name === PORTABLE_BOARD ? 'Portable' : cut(caption ?? name, LONGEST_ROW_LABEL);
      return { label, hint: 'The host can clear it. Anybody can use the eraser', buttons };
    });
    const hint = 'The host can put a whiteboard on a free wall ahead of them, or on a stand';
    const clearAll = this.twice('Clear all', '', () => host.send({ type: 'board', do: 'clear' }), mayClear);
    return [
      { label: 'Add one', hint, buttons: portable },
      ...rows,
      { label: 'Ink', hint: 'On every board in this place, also those that were taken away', buttons: [clearAll] },
    ];
  }

  private twice(label: string, subject: string, act: () => void, enabled: () => boolean): Button {
    const id = `${label}/${subject}`;
    const run = (): void => {
      this.asking = this.asking === id ? undefined : id;
      if (!this.asking) act();
    };
    return { label: this.asking === id ? `${label}? Press again` : label, id, run, enabled };
  }
}
