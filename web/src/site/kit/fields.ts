// The controls of forms, each with its label, its hint, and a place for what is wrong with it.
import { make } from '../../ui/dom';
import { box, button, type Child, kept } from './parts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

let fields = 0;

/** `name` is the route's key, by which a refusal finds its field. */
export function textInput(name: string, more: Partial<HTMLInputElement> = {}): HTMLInputElement {
  return make('input', { type: 'text', name, required: true, autocomplete: 'off', dir: 'auto', ...more });
}

/** For names and codes, which a phone mustn't correct. */
export function exactInput(name: string, more: Partial<HTMLInputElement> = {}): HTMLInputElement {
  const input = textInput(name, { autocapitalize: 'none', spellcheck: false, ...more });
  input.setAttribute('autocorrect', 'off');
  return input;
}

export function numberInput(name: string, value: number | '', more: Partial<HTMLInputElement> = {}): HTMLInputElement {
  return make('input', { type: 'number', name, required: true, min: '0', value: String(value), ...more });
}

export function passwordInput(name: string, purpose: 'current-password' | 'new-password'): HTMLInputElement {
  return exactInput(name, { type: 'password', className: 'password', autocomplete: purpose, dir: 'ltr' });
}

export function textArea(name: string, more: Partial<HTMLTextAreaElement> = {}): HTMLTextAreaElement {
  const area = make('textarea', { name, required: true, rows: 5, dir: 'auto', ...more });
  area.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === 'Enter' && (ctrlKey || metaKey)) area.form?.requestSubmit();
  };
  return area;
}

export function choice(
  name: string,
  options: readonly (readonly [string, string])[],
  value?: string,
): HTMLSelectElement {
  const made = options.map(([each, label]) => make('option', { value: each, selected: each === value }, label));
  return make('select', { name }, ...made);
}

export function field(label: string, control: Control, about?: string): HTMLElement {
  const id = (control.id = `field-${++fields}`);
  control.setAttribute('aria-describedby', `${id}-problem${about ? ` ${id}-hint` : ''}`);
  return box(
    'field',
    make('label', { htmlFor: id }, label),
    control.type === 'password' ? box('beside', control, revealButton(control as HTMLInputElement)) : control,
    about && make('p', { id: `${id}-hint`, className: 'hint' }, about),
    make('p', { id: `${id}-problem`, className: 'problem', role: 'alert' }),
  );
}

export function newPasswordField(label: string, input: HTMLInputElement): HTMLElement {
  return field(label, input, 'At least 8 characters. A few unrelated words make a good one.');
}

export function tick(label: Child, control: HTMLInputElement, about?: string): HTMLElement {
  const words = make('span', {}, ...kept([label, about && make('small', {}, about)]));
  return make('label', { className: 'tick' }, control, words);
}

export function checkbox(name: string, checked: boolean): HTMLInputElement {
  return make('input', { type: 'checkbox', name, checked });
}

/** A password manager needs to be told whose password a form is about. */
export function accountHint(name: string): HTMLElement {
  return make('input', { type: 'text', className: 'password', autocomplete: 'username', value: name, hidden: true });
}

/** A headset's keyboard is easy to miss on. */
function revealButton(input: HTMLInputElement): HTMLElement {
  const show = (shown: boolean): void => {
    input.type = shown ? 'text' : 'password';
    node.textContent = shown ? 'Hide' : 'Show';
  };
  const node = button('Show', () => show(input.type === 'password'));
  // A password manager saves only what is hidden when it is sent.
  queueMicrotask(() => input.form?.addEventListener('submit', () => show(false)));
  return node;
}
