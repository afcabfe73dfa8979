// Lays the menu out on the headset's panel. Lengths are in millimetres.
import {
  BODY,
  GAP,
  type Key,
  KEY_SIZE,
  keyAt,
  type Layout,
  Leaf,
  type Line,
  PITCH,
  sideKey,
  spread,
  TOP,
} from './leaf';
import { describeEntry, type MenuModel } from './model';
import type { Row, Tab } from './rows';
import type { Cursor } from './wire';

const LABEL_WIDTH = 76;
const READING_HEIGHT = 18;
const READING_PITCH = 12;
const READING_COLUMNS = 48;
const LOG_PITCH = 11;
const LOG_INDENT = 38;
const LOG_COLUMNS = 64;
const USAGE = 'Touch, or point and pull the trigger. The stick scrolls, and a grip moves the panel';

export class Sheet extends Leaf {
  private tab: Tab;
  private pageName: string | undefined;

  constructor(
    private readonly model: MenuModel,
    private readonly tabs: readonly Tab[],
  ) {
    super();
    this.tab = tabs[0];
  }

  protected layOut(cursor?: Cursor): Layout {
    if (this.tab.shown?.() === false) this.tab = this.tabs[0];
    const page = this.tab.page();
    if (page.name !== this.pageName) this.offset = 0;
    this.pageName = page.name;
    const tops = page.rows.reduce((ys, row, i) => [...ys, ys[i] + heightOf(row)], [0]);
    const end = tops[page.rows.length];
    const log = page.extra === 'log' ? this.logLines(end) : [];
    const height = Math.max(end - GAP, (log.at(-1)?.y ?? 0) + LOG_PITCH / 2);
    const { keys: pagers, thumb } = this.scrollWithin(BODY, height);

    const top = BODY.y - this.offset;
    const rows = page.rows.map((row, i) => layRow(row, top + tops[i]));
    const keys = [...this.header(), ...pagers, ...rows.flatMap((row) => row.keys)];
    const lines = [...rows.flatMap((row) => row.lines), ...log.map((line) => ({ ...line, y: line.y + top }))];
    const under = keyAt(keys, cursor)?.id;
    return {
      keys,
      lines: lines.filter(({ y }) => y > BODY.y - PITCH && y < BODY.y + BODY.height + PITCH),
      thumb,
      clip: BODY,
      hint: page.rows.find((_, i) => rows[i].keys.some(({ id }) => id === under))?.hint ?? USAGE,
    };
  }

  private header(): Key[] {
    const shown = this.tabs.filter((tab) => tab.shown?.() ?? true);
    const buttons = shown.map((tab) => ({
      label: tab.label,
      selected: () => tab === this.tab,
      run: () => {
        this.tab = tab;
        this.offset = 0;
      },
    }));
    const close = { label: 'Close', run: () => this.model.closePanel() };
    return [...spread('tab', 'tab', buttons, BODY.x, TOP), sideKey('close', close, TOP)];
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
