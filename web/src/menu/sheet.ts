// Lays the menu out on the headset's panel, and turns the cursor's presses into clicks. Lengths are in millimetres.
import { describeEntry, type MenuModel } from './model';
import type { Button, Row, Tab } from './rows';
import { type Cursor, PANEL_HEIGHT, PANEL_WIDTH } from './wire';

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Key extends Box {
  /** Such as "Turning/Smooth". */
  id: string;
  label: string;
  kind: 'tab' | 'button' | 'close' | 'up' | 'down';
  selected: boolean;
  enabled: boolean;
  run(): void;
}

export interface Line {
  text: string;
  x: number;
  /** Of its middle. */
  y: number;
  kind: 'label' | 'reading' | 'time' | 'log';
}

/** All that decides what the panel looks like. */
export interface Picture {
  keys: Key[];
  lines: Line[];
  thumb?: Box;
  hint: string;
  hovered?: string;
  pressed?: string;
}

export const WIDTH = 1000 * PANEL_WIDTH;
export const HEIGHT = 1000 * PANEL_HEIGHT;
export const MARGIN = 8;
const KEY_SIZE = 24;
const GAP = 3;
const PITCH = KEY_SIZE + GAP;
const LABEL_WIDTH = 76;
const SIDE_X = WIDTH - MARGIN - KEY_SIZE;
const READING_HEIGHT = 18;
const READING_PITCH = 12;
const READING_COLUMNS = 48;
const LOG_PITCH = 11;
const LOG_INDENT = 38;
const LOG_COLUMNS = 64;

/** The part that scrolls. */
export const BODY: Box = { x: MARGIN, y: 37, width: SIDE_X - 2 * GAP - MARGIN, height: 7 * PITCH - GAP };
const PAGE = 5 * PITCH;
const USAGE = 'Touch, or point and pull the trigger. The stick scrolls, and a grip moves the panel';

export class Sheet {
  private tab: Tab;
  private pageName: string | undefined;
  private offset = 0;
  private lastScroll: number | undefined;
  private pressed: string | undefined;

  constructor(
    private readonly model: MenuModel,
    private readonly tabs: readonly Tab[],
  ) {
    this.tab = tabs[0];
  }

  /** `total` is the frame's summed scroll in metres, or undefined while the panel is closed. */
  scroll(total: number | undefined): void {
    if (total !== undefined) this.offset += 1000 * (total - (this.lastScroll ?? total));
    this.lastScroll = total;
  }

  /** Whether it is on a button. */
  press(cursor: Cursor): boolean {
    this.pressed = keyAt(this.picture().keys, cursor)?.id;
    return this.pressed !== undefined;
  }

  /** Clicks, if the press ends on the button where it began. A cancelled press ends nowhere. */
  release(cursor?: Cursor): void {
    const key = keyAt(this.picture().keys, cursor);
    if (key && key.id === this.pressed) key.run();
    this.pressed = undefined;
  }

  picture(cursor?: Cursor): Picture {
    const page = this.tab.page();
    if (page.name !== this.pageName) this.offset = 0;
    this.pageName = page.name;
    const tops = page.rows.reduce((ys, row, i) => [...ys, ys[i] + heightOf(row)], [0]);
    const end = tops[page.rows.length];
    const log = page.extra === 'log' ? this.logLines(end) : [];
    const height = Math.max(end - GAP, (log.at(-1)?.y ?? 0) + LOG_PITCH / 2);
    const most = Math.max(height - BODY.height, 0);
    this.offset = Math.min(Math.max(this.offset, 0), most);

    const top = BODY.y - this.offset;
    const rows = page.rows.map((row, i) => layRow(row, top + tops[i]));
    const keys = [...this.header(), ...this.pagers(most), ...rows.flatMap((row) => row.keys)];
    const lines = [...rows.flatMap((row) => row.lines), ...log.map((line) => ({ ...line, y: line.y + top }))];
    const under = keyAt(keys, cursor)?.id;
    return {
      keys,
      lines: lines.filter(({ y }) => y > BODY.y - PITCH && y < BODY.y + BODY.height + PITCH),
      thumb: most > 0 ? thumbOf(this.offset / most, BODY.height / height) : undefined,
      hint: page.rows.find((_, i) => rows[i].keys.some(({ id }) => id === under))?.hint ?? USAGE,
      hovered: this.pressed === undefined || this.pressed === under ? under : undefined,
      pressed: this.pressed === under ? under : undefined,
    };
  }

  private header(): Key[] {
    const buttons = this.tabs.map((tab) => ({
      label: tab.label,
      selected: () => tab === this.tab,
      run: () => {
        this.tab = tab;
        this.offset = 0;
      },
    }));
    const close = { label: 'Close', run: () => this.model.closePanel() };
    return [...spread('tab', 'tab', buttons, BODY.x, 7), sideKey('close', close, 7)];
  }

  /** Bare hands have no stick. */
  private pagers(most: number): Key[] {
    if (most === 0) return [];
    const up = { label: 'Up', run: () => (this.offset -= PAGE), enabled: () => this.offset > 0 };
    const down = { label: 'Down', run: () => (this.offset += PAGE), enabled: () => this.offset < most };
    return [sideKey('up', up, BODY.y), sideKey('down', down, BODY.y + BODY.height - KEY_SIZE)];
  }

  private logLines(top: number): Line[] {
    const x = BODY.x + GAP;
    let y = top + LOG_PITCH / 2;
    if (this.model.log.length === 0) return [{ kind: 'time', text: 'No notices so far', x, y }];
    return this.model.log.flatMap((entry): Line[] => [
      { kind: 'time', text: entry.time, x, y },
      ...wrap(describeEntry(entry), LOG_COLUMNS).map((text): Line => {
        y += LOG_PITCH;
        return { kind: 'log', text, x: x + LOG_INDENT, y: y - LOG_PITCH };
      }),
    ]);
  }
}

/** Breaks at spaces, and inside a word only if it is longer than a line. */
export function wrap(text: string, columns: number): string[] {
  return text.match(new RegExp(`\\S.{0,${columns - 1}}(?=\\s|$)|\\S{${columns}}`, 'gu')) ?? [''];
}

function readingOf({ text }: Row): string[] {
  return text
    ? text()
        .split('\n')
        .flatMap((line) => wrap(line, READING_COLUMNS))
    : [];
}

function heightOf(row: Row): number {
  return row.text ? (readingOf(row).length - 1) * READING_PITCH + READING_HEIGHT : PITCH;
}

/** A row without a label takes the whole width. */
function layRow(row: Row, y: number): { keys: Key[]; lines: Line[] } {
  const { label, text, buttons, columns } = row;
  const x = BODY.x + (label ? LABEL_WIDTH : 0);
  const middle = y + (text ? READING_HEIGHT - GAP : KEY_SIZE) / 2;
  const lines: Line[] = [
    { kind: 'label', text: label, x: BODY.x + GAP, y: middle },
    ...readingOf(row).map((line, i): Line => ({
      kind: 'reading',
      text: line,
      x: x + GAP,
      y: middle + i * READING_PITCH,
    })),
  ];
  return { keys: spread(label, 'button', buttons, x, y, columns), lines };
}

/** Shares out the width from `left` to the body's right edge. */
function spread(
  group: string,
  kind: Key['kind'],
  buttons: readonly Button[],
  left: number,
  y: number,
  columns = buttons.length,
): Key[] {
  const pitch = (BODY.x + BODY.width + GAP - left) / columns;
  return buttons.map((button, i) =>
    keyOf(group, kind, button, { x: left + i * pitch, y, width: pitch - GAP, height: KEY_SIZE }),
  );
}

function sideKey(kind: Key['kind'], button: Button, y: number): Key {
  return keyOf('panel', kind, button, { x: SIDE_X, y, width: KEY_SIZE, height: KEY_SIZE });
}

function keyOf(group: string, kind: Key['kind'], { label, id = label, run, selected, enabled }: Button, box: Box): Key {
  return { ...box, id: `${group}/${id}`, label, kind, run, selected: !!selected?.(), enabled: enabled?.() ?? true };
}

function thumbOf(place: number, share: number): Box {
  const travel = BODY.height - 2 * PITCH;
  const height = Math.max(share * travel, KEY_SIZE / 2);
  return { x: SIDE_X + KEY_SIZE / 2 - 1.5, y: BODY.y + PITCH + place * (travel - height), width: 3, height };
}

/** Each button takes its half of the gaps, so that a touch between two isn't lost. */
function keyAt(keys: readonly Key[], cursor: Cursor | undefined): Key | undefined {
  if (!cursor) return undefined;
  const [x, y] = [1000 * cursor[0], 1000 * cursor[1]];
  const within = (box: Box): boolean =>
    Math.abs(x - box.x - box.width / 2) <= (box.width + GAP) / 2 &&
    Math.abs(y - box.y - box.height / 2) <= (box.height + GAP) / 2;
  return keys.find((key) => key.enabled && within(key) && (key.kind !== 'button' || within(BODY)));
}
