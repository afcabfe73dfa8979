// What the two editors are built from.
import { askingButton, make } from '../ui/dom';
import './personas.css';

export const NOT_LASTING = 'The server can’t write its data folder, so all this lasts only until it stops.';

/** A line that says how the last thing went. */
export class Status {
  readonly node = make('p', { className: 'told', role: 'status' });

  say(text: string, trouble = false): void {
    this.node.textContent = text;
    this.node.classList.toggle('trouble', trouble);
  }

  /** Says what `work` resolves to, if that is text, or `failure` and the server's reason. */
  attempt(failure: string, work: () => Promise<unknown>): void {
    work().then(
      (success) => typeof success === 'string' && this.say(success),
      ({ message }: Error) => this.say(`${failure}: ${message}`, true),
    );
  }
}

export function field(label: string, ...controls: Node[]): HTMLElement {
  return make('label', { className: 'field' }, label, ...controls);
}

export function button(label: string, onclick: () => void, className = ''): HTMLButtonElement {
  return make('button', { type: 'button', className, onclick }, label);
}

/** It asks first, and again the next time. */
export function deleteButton(label: string, question: string, run: () => void): HTMLElement {
  const node = askingButton('', label, question, () => {
    node.classList.remove('asking');
    node.textContent = label;
    run();
  });
  node.removeAttribute('id');
  node.setAttribute('type', 'button');
  return node;
}

export function buttonRow(...children: Node[]): HTMLElement {
  return make('div', { className: 'button-row' }, ...children);
}

export function form(className: string, run: () => void, ...children: Node[]): HTMLFormElement {
  const node = make('form', { className, autocomplete: 'off' }, ...children);
  node.addEventListener('submit', (event) => {
    event.preventDefault();
    run();
  });
  return node;
}

/** The input, and the suggestions that go with it. */
export function pronounsInput(id: string, placeholder: string): [HTMLInputElement, HTMLElement] {
  const input = make('input', { maxLength: 31, placeholder });
  input.setAttribute('list', id);
  const usual = ['they/them', 'she/her', 'he/him'].map((value) => make('option', { value }));
  return [input, make('datalist', { id }, ...usual)];
}
