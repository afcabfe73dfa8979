// What a tab is made of. The headset's panel and the page both show these.
export interface Button {
  label: string;
  /** Only where labels may repeat. */
  id?: string;
  run(): void;
  /** Only a choice has this. */
  selected?(): boolean;
  enabled?(): boolean;
  /** A visitor isn't shown it. */
  forHost?: boolean;
}

export interface Row {
  /** Empty for a row that takes the whole width. */
  label: string;
  hint: string;
  /** A row has buttons, or this, which may have several lines. */
  text?(): string;
  buttons: readonly Button[];
  /** Only in a grid, whose last row may be short. */
  columns?: number;
  forHost?: boolean;
}

export interface Page {
  /** Only where a tab has several. */
  name?: string;
  rows: readonly Row[];
  /** What follows the rows. */
  extra?: 'profile' | 'log';
}

export interface Tab {
  label: string;
  /** Always, without this. */
  shown?(): boolean;
  /** Asked for before each showing. Buttons with the same labels and ids must do the same. */
  page(): Page;
}

const GRID_COLUMNS = 3;
/** Letters that fit on a button of a grid. */
export const LONGEST_LABEL = 22;

export function cut(text: string, most: number): string {
  const letters = Array.from(text.slice(0, 2 * most + 1).replace(/\s+/g, ' '));
  return letters.length > most ? `${letters.slice(0, most - 1).join('')}…` : letters.join('');
}

export function forHost(...rows: Row[]): Row[] {
  return rows.map((row) => ({ ...row, forHost: true }));
}

export function forVisitor(page: Page): Page {
  const rows = page.rows.filter((row) => !row.forHost);
  return { ...page, rows: rows.map((row) => ({ ...row, buttons: row.buttons.filter((button) => !button.forHost) })) };
}

export function action(label: string, hint: string, name: string, run: () => void, enabled: () => boolean): Row {
  return { label, hint, buttons: [{ label: name, run, enabled }] };
}

export function reading(label: string, hint: string, text: () => string): Row {
  return { label, hint, text, buttons: [] };
}

/** One of several values. */
export function choice<T>(
  label: string,
  hint: string,
  choices: readonly (readonly [value: T, label: string])[],
  get: () => T,
  set: (value: T) => void,
  enabled?: () => boolean,
): Row {
  const buttons = choices.map(([value, name]) => ({
    label: name,
    run: () => set(value),
    selected: () => get() === value,
    enabled,
  }));
  return { label, hint, buttons };
}

export function grid(hint: string, buttons: readonly Button[]): Row[] {
  return Array.from({ length: Math.ceil(buttons.length / GRID_COLUMNS) }, (_, row) => ({
    label: '',
    hint,
    columns: GRID_COLUMNS,
    buttons: buttons.slice(row * GRID_COLUMNS, (row + 1) * GRID_COLUMNS),
  }));
}
