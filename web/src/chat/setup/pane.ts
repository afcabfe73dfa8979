// What the tabs of the mind's settings share.
import { make, type Widget } from '../../ui/dom';

export interface Pane extends Widget {
  /** Called each time that it comes into view, to ask the server again. */
  enter(): void;
}

/** A line that says how something went. */
export class Outcome {
  readonly node = make('p', { className: 'outcome', role: 'status' });

  say(text: string, tone: 'plain' | 'good' | 'trouble' = 'plain'): void {
    this.node.textContent = text;
    this.node.className = `outcome ${tone}`;
  }

  /** For a promise's `catch`. */
  blame(what: string): (error: Error) => void {
    return ({ message }) => this.say(`${what}: ${message}`, 'trouble');
  }
}

export function checkbox(
  label: string,
  about: string,
  onChange: (on: boolean) => void,
): [HTMLElement, HTMLInputElement] {
  const box = make('input', { type: 'checkbox', onchange: () => onChange(box.checked) });
  return [
    make(
      'label',
      { className: 'check' },
      box,
      make('span', { className: 'words' }, make('b', {}, label), make('small', {}, about)),
    ),
    box,
  ];
}
