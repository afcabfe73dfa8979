// What one of the headset's panels shows, and how the cursor's presses become clicks. Lengths are in millimetres.
import type { Button } from './rows';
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
  /** A `button` scrolls with the body, and an `action` stays where it is. */
  kind: 'tab' | 'button' | 'action' | 'close' | 'up' | 'down';
  selected: boolean;
  enabled: boolean;
  run(): void;
}

export interface Line {
  text: string;
  x: number;
  /** Of its middle. */
  y: number;
  /** The most that it may take, if it doesn't end with the body. */
  width?: number;
  kind: 'label' | 'reading' | 'time' | 'log' | 'title' | 'speech' | 'own' | 'quiet' | 'warning' | 'name' | 'code';
}

export interface Layout {
  keys: Key[];
  lines: Line[];
  /** Painted under the rest. */
  patches?: (Box & { color: string })[];
  thumb?: Box;
  /** Lines and buttons show only between its top and bottom. */
  clip?: Box;
  hint: string;
}

/** All that decides what a panel looks like. */
export interface Picture extends Layout {
  hovered?: string;
  pressed?: string;
}

export const WIDTH = 1000 * PANEL_WIDTH;
export const HEIGHT = 1000 * PANEL_HEIGHT;
export const MARGIN = 8;
/** Of the first row of keys. */
export const TOP = 7;
export const KEY_SIZE = 24;
export const GAP = 3;
export const PITCH = KEY_SIZE + GAP;
const SIDE_X = WIDTH - MARGIN - KEY_SIZE;

/** The part of the menu that scrolls. */
export const BODY: Box = { x: MARGIN, y: 37, width: SIDE_X - 2 * GAP - MARGIN, height: 7 * PITCH - GAP };

export abstract class Leaf {
  /** How far down it is scrolled. */
  protected offset = 0;
  private pressed: string | undefined;

  scroll(downward: number): void {
    this.offset += downward;
  }

  /** Whether it is on a button. */
  press(cursor: Cursor | undefined): boolean {
    this.pressed = keyAt(this.layOut().keys, cursor)?.id;
    return this.pressed !== undefined;
  }

  /** Clicks, if the press ends on the button where it began. A cancelled press ends nowhere. */
  release(cursor?: Cursor): void {
    const key = keyAt(this.layOut().keys, cursor);
    if (key && key.id === this.pressed) key.run();
    this.pressed = undefined;
  }

  picture(cursor?: Cursor): Picture {
    const layout = this.layOut(cursor);
    const under = keyAt(layout.keys, cursor)?.id;
    const hovered = this.pressed === undefined || this.pressed === under ? under : undefined;
    return { ...layout, hovered, pressed: this.pressed === under ? under : undefined };
  }

  protected abstract layOut(cursor?: Cursor): Layout;

  /** Keeps the offset within what is `height` tall, and gives the bar beside `body`. Bare hands have no stick. */
  protected scrollWithin(body: Box, height: number): { keys: Key[]; thumb?: Box } {
    const most = Math.max(height - body.height, 0);
    this.offset = Math.min(Math.max(this.offset, 0), most);
    if (most === 0) return { keys: [] };
    const page = body.height - 2 * PITCH + GAP;
    const up = { label: 'Up', run: () => this.scroll(-page), enabled: () => this.offset > 0 };
    const down = { label: 'Down', run: () => this.scroll(page), enabled: () => this.offset < most };
    const travel = body.height - 2 * PITCH;
    const length = Math.max((body.height / height) * travel, KEY_SIZE / 2);
    const y = body.y + PITCH + (this.offset / most) * (travel - length);
    return {
      keys: [sideKey('up', up, body.y), sideKey('down', down, body.y + body.height - KEY_SIZE)],
      thumb: { x: SIDE_X + KEY_SIZE / 2 - 1.5, y, width: 3, height: length },
    };
  }
}

/** Shares out the width from `left` to the body's right edge. */
export function spread(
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

/** A row of actions along the whole bottom edge. */
export function bottomRow(group: string, buttons: readonly Button[]): Key[] {
  const [pitch, y] = [(WIDTH - 2 * MARGIN + GAP) / buttons.length, HEIGHT - MARGIN - KEY_SIZE];
  return buttons.map((button, i) =>
    keyOf(group, 'action', button, { x: MARGIN + i * pitch, y, width: pitch - GAP, height: KEY_SIZE }),
  );
}

export function sideKey(kind: Key['kind'], button: Button, y: number): Key {
  return keyOf('panel', kind, button, { x: SIDE_X, y, width: KEY_SIZE, height: KEY_SIZE });
}

export function keyOf(group: string, kind: Key['kind'], button: Button, box: Box): Key {
  const { label, id = label, run, selected, enabled } = button;
  return { ...box, id: `${group}/${id}`, label, kind, run, selected: !!selected?.(), enabled: enabled?.() ?? true };
}

/** Each button takes its half of the gaps, so that a touch between two isn't lost. */
export function keyAt(keys: readonly Key[], cursor: Cursor | undefined): Key | undefined {
  if (!cursor) return undefined;
  const [x, y] = [1000 * cursor[0], 1000 * cursor[1]];
  const within = (box: Box): boolean =>
    Math.abs(x - box.x - box.width / 2) <= (box.width + GAP) / 2 &&
    Math.abs(y - box.y - box.height / 2) <= (box.height + GAP) / 2;
  return keys.find((key) => key.enabled && within(key) && (key.kind !== 'button' || within(BODY)));
}
