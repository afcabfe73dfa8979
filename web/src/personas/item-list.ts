// A persona's lists, one at a time, with a search that counts its finds in all of them.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import { type Item, listItems, type ListName } from './api';
import { ItemRow } from './item-row';
import { LISTS } from './lists';
import { button, buttonRow, deleteButton, form, type Status } from './parts';

const PAGE = 50;
const TYPING_PAUSE_MS = 200;
const NAMES = Object.keys(LISTS) as ListName[];

export class ItemList {
  readonly node: HTMLElement;
  private readonly search = make('input', { type: 'search', ariaLabel: 'Search', placeholder: 'Search', maxLength: 200 });
  private readonly tabs = NAMES.map((name) => button('', () => this.open(name)));
  private readonly text = make('input', { required: true });
  private readonly about = make('input', { ariaLabel: 'About whom', placeholder: 'About you', maxLength: 63 });
  private readonly adding: HTMLElement;
  private readonly items = make('ol', { tabIndex: -1 });
  private readonly empty = make('p', { className: 'nothing' });
  private readonly ending = buttonRow();

  private persona = 0;
  private list: ListName = 'facts';
  /** What the rows and the totals are of. */
  private words = '';
  private totals = NAMES.map(() => 0);
  private rows: ItemRow[] = [];
  private loads = 0;
  private pause: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly status: Status) {
    const add = (): void => this.status.attempt('It was not added', () => this.add());
    this.adding = form('beside new-item', add, this.text, this.about, make('button', {}, 'Add'));
    this.search.oninput = () => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.open(this.list), TYPING_PAUSE_MS);
    };
    const tabs = make('nav', { ariaLabel: 'What they keep' }, ...this.tabs);
    this.node = make('div', { className: 'kept' }, this.search, tabs, this.adding, this.items, this.empty, this.ending);
  }

  async show(persona: number, list = this.list): Promise<void> {
    const ticket = ++this.loads;
    const words = this.search.value.trim();
    const pages = await Promise.all(NAMES.map((name) => listItems(persona, name, words, 0, name === list ? PAGE : 0)));
    if (ticket !== this.loads) return;
    Object.assign(this, { persona, list, words, totals: pages.map(({ total }) => total), rows: [] });
    this.items.replaceChildren();
    this.append(pages[NAMES.indexOf(list)].items);
  }

  private get path(): string {
    return `personas/${this.persona}/${this.list}`;
  }

  private open(list: ListName): void {
    this.list = list;
    this.status.attempt('It can’t be listed', () => this.show(this.persona).then(() => ''));
  }

  private append(items: Item[]): void {
    const { path, status } = this;
    const host = { path, status, kind: LISTS[this.list], onRemoved: (row: ItemRow) => this.drop(row) };
    // Lines that were said meanwhile push some of the last page onto this one.
    const added = items.filter(({ id }) => !this.rows.some((row) => row.id === id)).map((item) => new ItemRow(item, host));
    this.rows.push(...added);
    this.items.append(...added.map(({ node }) => node));
    this.draw();
  }

  private drop(row: ItemRow): void {
    if (!this.rows.includes(row)) return;
    this.rows = this.rows.filter((other) => other !== row);
    this.totals[NAMES.indexOf(this.list)]--;
    (row.node.nextElementSibling?.querySelector('button') ?? this.items).focus({ preventScroll: true });
    row.node.remove();
    this.draw();
  }

  private draw(): void {
    const { list, words, rows, path } = this;
    const kind = LISTS[list];
    const total = this.totals[NAMES.indexOf(list)];
    this.tabs.forEach((tab, i) => {
      tab.replaceChildren(LISTS[NAMES[i]].title, ' ', make('small', {}, String(this.totals[i])));
      tab.ariaPressed = String(NAMES[i] === list);
    });
    this.adding.hidden = !kind.adding || words !== '';
    Object.assign(this.text, { placeholder: kind.adding, ariaLabel: kind.adding, maxLength: kind.longest ?? 1 });
    this.about.hidden = list !== 'facts';
    this.empty.textContent = total > 0 ? '' : words ? `Nothing here matches “${words}”.` : kind.empty;

    const more = button(`Show more (${total - rows.length})`, () =>
      this.status.attempt('It can’t be listed', () => this.showMore()),
    );
    const clear = deleteButton(`Delete ${kind.all}`, `Delete all ${total} for good?`, () =>
      this.status.attempt('They were not deleted', async () => {
        await ask('DELETE', path);
        await this.show(this.persona);
        return `Deleted ${kind.all}.`;
      }),
    );
    this.ending.replaceChildren(...(total > rows.length ? [more] : []), ...(total > 0 && !words ? [clear] : []));
  }

  private async showMore(): Promise<void> {
    const ticket = this.loads;
    const { items, total } = await listItems(this.persona, this.list, this.words, this.rows.length, 4 * PAGE);
    if (ticket !== this.loads) return;
    this.totals[NAMES.indexOf(this.list)] = items.length > 0 ? total : this.rows.length;
    this.append(items);
  }

  private async add(): Promise<string> {
    const text = this.text.value.trim();
    const body = this.list === 'facts' ? { text, about: this.about.value.trim() } : { text };
    const { merged } = await ask<{ merged: boolean }>('POST', this.path, body);
    if (this.text.value.trim() === text) this.text.value = '';
    await this.show(this.persona);
    return merged ? 'They knew that already.' : 'Added.';
  }
}
