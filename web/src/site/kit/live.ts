// A part of a page that is drawn from the server's answers, and can be drawn again.
import { make } from '../../ui/dom';
import { action } from './forms';
import { box, button, type Child, kept } from './parts';
import { sentenceOf } from './words';

export type Redraw = () => Promise<void>;
export type Draw = (redraw: Redraw) => Promise<Child[]>;

const FOCUSABLE = 'a, button, input, select, textarea';

export class Live {
  readonly node = make('div', { className: 'live', tabIndex: -1 });
  private turn = 0;

  constructor(private readonly draw: Draw) {}

  /** It never rejects: a failure is shown in its place, or above what was there. */
  readonly redraw: Redraw = async () => {
    const turn = ++this.turn;
    this.node.ariaBusy = 'true';
    const children = await this.draw(this.redraw).catch((error: unknown) => this.withFailure(error));
    if (turn !== this.turn) return;
    this.node.ariaBusy = null;
    this.show(kept(children));
  };

  private withFailure(error: unknown): Child[] {
    const words = make('p', { role: 'alert' }, sentenceOf(error));
    const before = this.node.querySelectorAll(':scope > :not(.failure)');
    return [
      box(
        'failure',
        words,
        button('Try again', () => void this.redraw()),
      ),
      ...before,
    ];
  }

  /** The keyboard stays on the control that it was on, if that is still there. */
  private show(children: (Node | string)[]): void {
    const active = document.activeElement;
    const had = active && this.node.contains(active) ? signatureOf(active) : undefined;
    this.node.replaceChildren(...children);
    if (had === undefined) return;
    const same = Array.from(this.node.querySelectorAll<HTMLElement>(FOCUSABLE)).find(
      (each) => signatureOf(each) === had,
    );
    (same ?? this.node).focus({ preventScroll: true });
  }
}

/** Resolves once it has first been drawn, so that a view comes whole. */
export async function live(draw: Draw): Promise<HTMLElement> {
  const part = new Live(draw);
  await part.redraw();
  return part.node;
}

/** Calls `look` now and then, while `node` is in view. What fails is tried again the next time. */
export function watch(node: HTMLElement, seconds: number, look: () => Promise<unknown>): void {
  const again = async (): Promise<void> => {
    if (!node.isConnected) return;
    if (!document.hidden) await look().catch(() => undefined);
    setTimeout(again, 1000 * seconds);
  };
  setTimeout(again, 1000 * seconds);
}

export interface Batch {
  items: HTMLElement[];
  /** Undefined after the last. */
  next?: () => Promise<Batch>;
}

/** A list that grows by a batch each time that its button is pressed. */
export function growing(first: Batch, more: string, empty: string): HTMLElement {
  if (first.items.length === 0 && !first.next) return make('p', { className: 'empty' }, empty);
  const list = make('ul', { className: 'rows' }, ...first.items);
  let { next } = first;
  const grow = async (): Promise<void> => {
    const batch = await next?.();
    next = batch?.next;
    list.append(...(batch?.items ?? []));
    foot.hidden = !next;
    if (batch?.items[0]) Object.assign(batch.items[0], { tabIndex: -1 }).focus();
  };
  const foot = Object.assign(box('actions more', action(more, grow)), { hidden: !next });
  return box('growing', list, foot);
}

/** Takes a row out of a list that isn't drawn again, and leaves the keyboard beside it. */
export function dropRow(item: HTMLElement): void {
  const neighbour = item.nextElementSibling ?? item.previousElementSibling ?? item.closest('.live');
  item.remove();
  if (neighbour instanceof HTMLElement) Object.assign(neighbour, { tabIndex: -1 }).focus();
}

function signatureOf(control: Element): string {
  const group = control.closest('[role="group"]')?.ariaLabel;
  return JSON.stringify([group, control.tagName, control.getAttribute('name') ?? control.textContent]);
}
