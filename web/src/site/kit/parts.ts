// What the pages are built from. Strings always go in as text.
import { make } from '../../ui/dom';

/** False and undefined are left out, so that a part can be written `wanted && part()`. */
export type Child = Node | string | false | undefined;

/** Characters, beyond which a name may end in an ellipsis, and is given whole as a tooltip. */
const MAY_BE_CUT = 16;

export function kept(children: readonly Child[]): (Node | string)[] {
  return children.filter((child): child is Node | string => Boolean(child));
}

export function box(className: string, ...children: Child[]): HTMLElement {
  return make('div', { className }, ...kept(children));
}

/** A view's heading, with what can be done there beside it. */
export function title(text: string, about?: Child, ...actions: Child[]): HTMLElement {
  const words = box('words', make('h1', { tabIndex: -1 }, own(text)), about && hint(about));
  return box('title', words, box('actions', ...actions));
}

export function card(heading: string, ...children: Child[]): HTMLElement {
  return make('section', { className: 'card', ariaLabel: heading }, make('h2', {}, own(heading)), ...kept(children));
}

export function hint(...children: Child[]): HTMLElement {
  return make('p', { className: 'hint' }, ...kept(children));
}

/** Somebody's own words within a line of ours, which theirs can't turn round. */
export function own(text: string): HTMLElement {
  return make('bdi', text.length > MAY_BE_CUT ? { title: text } : {}, text);
}

/** Somebody's own words, with their line breaks. */
export function prose(text: string): HTMLElement {
  return make('p', { className: 'prose', dir: 'auto' }, text);
}

export function link(href: string, text: string, className = ''): HTMLAnchorElement {
  return make('a', { href, className }, own(text));
}

export function backLink(href: string, text: string): HTMLElement {
  return link(href, text, 'back');
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return make('button', { type: 'button', className, onclick }, label);
}

export function badge(text: string, tone: 'plain' | 'good' | 'notable' | 'bad' = 'plain'): HTMLElement {
  return make('span', { className: `badge ${tone}` }, text);
}

/** A disc with a name's first letter, in a colour that the name always has. */
export function initial(name: string): HTMLElement {
  const node = make('span', { className: 'initial', ariaHidden: 'true' }, /[\p{L}\p{N}]/u.exec(name)?.[0] ?? '?');
  const hue = Array.from(name).reduce((sum, letter) => (31 * sum + (letter.codePointAt(0) ?? 0)) % 360, 7);
  node.style.setProperty('--hue', String(hue));
  return node;
}

/** A small line of facts. */
export function facts(...items: Child[]): HTMLElement {
  return make('p', { className: 'facts' }, ...kept(items).map((item) => make('span', {}, item)));
}

export interface Row {
  /** What it is about, for a screen reader that comes to one of its buttons. */
  label: string;
  lead?: Child;
  head: Child[];
  body?: Child[];
  actions?: Child[];
}

export function row({ label, lead, head, body = [], actions = [] }: Row): HTMLElement {
  const words = box('words', box('head', ...head), ...body);
  const buttons = Object.assign(box('actions', ...actions), { role: 'group', ariaLabel: label });
  return make('li', {}, ...kept([lead, words, kept(actions).length > 0 && buttons]));
}

/** `empty` says what to do when there are none. */
export function rows(items: readonly HTMLElement[], empty: string): HTMLElement {
  return items.length > 0 ? make('ul', { className: 'rows' }, ...items) : make('p', { className: 'empty' }, empty);
}

export function strong(text: string): HTMLElement {
  return make('b', {}, own(text));
}
