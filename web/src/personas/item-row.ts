// One thing that a persona keeps: to read, lock, correct in place, or delete.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import type { Item } from './api';
import { headlineOf, type ListKind } from './lists';
import { button, buttonRow, deleteButton, field, form, type Status } from './parts';

export interface RowHost {
  /** The list's address. */
  path: string;
  kind: ListKind;
  status: Status;
  onRemoved(row: ItemRow): void;
}

const LOCK_HINT = 'A locked one is never forgotten to make room, and only you can change it.';

export class ItemRow {
  readonly node = make('li', {});

  constructor(
    private item: Item,
    private readonly host: RowHost,
  ) {
    this.show();
  }

  get id(): number {
    return this.item.id;
  }

  /** `focus` is the class of the button to take it. */
  private show(focus?: string): void {
    const { item, host } = this;
    const lock = button(item.locked ? 'Locked' : 'Lock', () => this.change({ locked: !item.locked }, 'lock'), 'lock');
    Object.assign(lock, { ariaPressed: String(item.locked), title: LOCK_HINT });
    const buttons = [
      ...(item.locked === undefined ? [] : [lock]),
      button(host.kind.key === 'name' ? 'Rename' : 'Edit', () => this.edit(), 'edit'),
      deleteButton('Delete', 'Delete for good?', () => this.remove()),
    ];
    const notes = make('small', {}, host.kind.notes(item).filter(Boolean).join(' · '));
    this.node.replaceChildren(make('p', {}, headlineOf(item)), notes, buttonRow(...buttons));
    if (focus) this.node.querySelector<HTMLElement>(`.${focus}`)?.focus();
  }

  private edit(): void {
    const { item } = this;
    const { key, longest: maxLength } = this.host.kind;
    const value = String(item[key]);
    const input =
      key === 'text'
        ? make('textarea', { value, maxLength, required: true, rows: Math.min(10, 2 + Math.floor(value.length / 60)) })
        : key === 'name'
          ? make('input', { value, maxLength, required: true })
          : make('input', { value, type: 'number', min: '0', max: '1000000', required: true });
    const about = make('input', { value: item.about ?? '', maxLength: 63, placeholder: 'You' });
    const save = (): void => {
      const change = { [key]: key === 'weight' ? Number(input.value) : input.value.trim() };
      this.change(item.about === undefined ? change : { ...change, about: about.value.trim() }, 'edit');
    };
    const editing = form(
      'correcting',
      save,
      field({ text: 'Text', name: 'Name', weight: `Weight of “${headlineOf(item)}”` }[key], input),
      ...(item.about === undefined ? [] : [field('About', about)]),
      buttonRow(
        make('button', { className: 'main' }, 'Save'),
        button('Cancel', () => this.show('edit')),
      ),
    );
    editing.onkeydown = (event) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      this.show('edit');
    };
    this.node.replaceChildren(editing);
    input.focus();
  }

  private change(change: Partial<Item>, focus: string): void {
    this.host.status.attempt('It was not changed', async () => {
      await ask('POST', `${this.host.path}/${this.id}`, change);
      this.item = { ...this.item, ...change };
      this.show(focus);
      return change.locked === undefined ? 'Corrected.' : change.locked ? `Locked. ${LOCK_HINT}` : 'Unlocked.';
    });
  }

  private remove(): void {
    this.host.status.attempt('It was not deleted', async () => {
      await ask('DELETE', `${this.host.path}/${this.id}`);
      this.host.onRemoved(this);
      return this.item.locked === undefined ? 'Deleted.' : 'Deleted. If it was said, the conversation still has it.';
    });
  }
}
