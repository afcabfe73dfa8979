// Building and updating the page's elements. Strings always go in as text.
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Only on a change, or a screen reader would repeat it. */
export function update<Target extends HTMLElement, Key extends keyof Target>(
  target: Target,
  key: Key,
  value: Target[Key],
): void {
  if (target[key] !== value) target[key] = value;
}

/** A part of the page, and what brings it up to date. */
export interface Widget {
  node: HTMLElement;
  refresh(): void;
}
