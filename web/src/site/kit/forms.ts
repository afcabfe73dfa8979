// Forms and buttons that ask the server. A refusal is shown beside its cause, and what was typed stays.
import type { Refusal } from '../../net/ask';
import { make } from '../../ui/dom';
import { dropDraft, keepDraft } from './drafts';
import { box, button, type Child, kept } from './parts';
import { sentenceOf } from './words';

export interface FormDef {
  /** Names the draft that is kept. Without it none is. */
  draft?: string;
  fields: Child[];
  submit: string;
  danger?: boolean;
  /** More buttons. */
  beside?: Child[];
  /** Resolves to what to say of its success, if anything. */
  run(): Promise<unknown>;
  /** Follows success, once the draft has gone. */
  done?(): unknown;
}

const TOAST_MS = 5000;
let toastTimer = 0;

export function form(def: FormDef): HTMLFormElement {
  const submit = make('button', { className: def.danger ? 'danger filled' : 'main' }, def.submit);
  const problem = make('p', { className: 'problem', role: 'alert' });
  const node = make(
    'form',
    { method: 'post' },
    ...kept(def.fields),
    problem,
    box('actions', submit, ...(def.beside ?? [])),
  );
  if (def.draft) keepDraft(node, def.draft);
  node.addEventListener('input', () => clearProblems(node));
  node.addEventListener('submit', (event) => {
    event.preventDefault();
    clearProblems(node);
    const work = async (): Promise<void> => {
      const said = await def.run();
      if (def.draft) dropDraft(def.draft);
      await def.done?.();
      if (typeof said === 'string') toast(said);
    };
    whileBusy(submit, work, (error) => blame(node, problem, error));
  });
  return node;
}

/** A button that asks the server at once. `run` resolves to what to say of its success, if anything. */
export function action(label: string, run: () => Promise<unknown>, className = ''): HTMLButtonElement {
  const work = async (): Promise<void> => {
    node.parentElement?.querySelector(':scope > .problem')?.remove();
    const said = await run();
    if (typeof said === 'string') toast(said);
  };
  const fail = (error: unknown): void =>
    node.parentElement?.append(make('p', { className: 'problem', role: 'alert' }, sentenceOf(error)));
  const node = button(label, () => whileBusy(node, work, fail), className);
  return node;
}

export function toast(text: string): void {
  const node = document.getElementById('toast');
  node?.replaceChildren(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => node?.replaceChildren(), TOAST_MS);
}

/** For what the page itself can tell is wrong. */
export function wrong(field: string, message: string): Error {
  return Object.assign(new Error(message), { field });
}

/** The button isn't disabled, which would take the focus from it. */
function whileBusy(pressed: HTMLElement, work: () => Promise<void>, fail: (error: unknown) => void): void {
  if (pressed.ariaBusy) return;
  pressed.ariaBusy = 'true';
  work()
    .catch(fail)
    .finally(() => (pressed.ariaBusy = null));
}

function blame(node: HTMLFormElement, general: HTMLElement, error: unknown): void {
  const control = node.elements.namedItem((error as Refusal).field ?? '');
  const beside = control instanceof HTMLElement && control.closest('.field')?.querySelector('.problem');
  (beside || general).textContent = sentenceOf(error);
  if (!beside) return;
  control.ariaInvalid = 'true';
  control.focus();
}

function clearProblems(node: HTMLFormElement): void {
  for (const problem of node.querySelectorAll('.problem')) problem.textContent = '';
  for (const control of node.querySelectorAll('[aria-invalid]')) control.ariaInvalid = null;
}
