// Questions that come over the page: a form, the second asking before what can't be undone, and a link to copy.
import { make } from '../../ui/dom';
import { dropDraft } from './drafts';
import { action, form, type FormDef } from './forms';
import { box, button, type Child, hint, kept, own } from './parts';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
const ONLY_HERE =
  'This address works only on the server’s own machine. For anybody elsewhere, start it with --lan, or behind a proxy with --public-url.';

export function dialog(heading: string, content: (close: () => void) => Child[]): HTMLDialogElement {
  const node = make('dialog', { ariaLabel: heading });
  node.append(make('h2', {}, own(heading)), ...kept(content(() => node.close())));
  // The second half of a double click mustn't answer the question that the first half asked.
  node.addEventListener(
    'click',
    (event) => event.detail > 1 && event.target instanceof HTMLButtonElement && event.preventDefault(),
  );
  node.onclose = () => node.remove();
  document.body.append(node);
  node.showModal();
  return node;
}

/** Cancel throws the draft away, and Esc keeps it. */
export function formDialog(heading: string, def: FormDef): HTMLDialogElement {
  return dialog(heading, (close) => {
    const cancel = (): void => {
      if (def.draft) dropDraft(def.draft);
      close();
    };
    const done = (): unknown => {
      close();
      return def.done?.();
    };
    return [form({ ...def, done, beside: [button('Cancel', cancel)] })];
  });
}

export interface Danger extends Pick<FormDef, 'run' | 'done'> {
  question: string;
  /** What will be lost. */
  warning: string;
  /** What must be filled in first. */
  fields?(): Child[];
}

/** It asks again, with the focus on the harmless answer. */
export function dangerButton(label: string, { question, warning, fields, run, done }: Danger): HTMLButtonElement {
  const open = (): void => {
    const asked = [make('p', {}, warning), ...(fields?.() ?? [])];
    const node = formDialog(question, { fields: asked, submit: label, danger: true, run, done });
    if (!fields) node.querySelector<HTMLElement>('.actions [type="button"]')?.focus();
  };
  return button(label, open, 'danger');
}

/** For a secret link, which the server doesn't keep and can't show again. */
export function linkDialog(heading: string, address: string, about: string): void {
  const shown = make('input', { type: 'text', readOnly: true, value: address, ariaLabel: 'Link' });
  shown.onfocus = () => shown.select();
  const copy = action('Copy', () => copyFrom(shown).then(() => void (copy.textContent = 'Copied')), 'main');
  dialog(heading, (close) => [
    make('p', {}, about),
    box('beside', shown, copy),
    hint('Copy it now: it is shown only this once.'),
    LOOPBACK.includes(new URL(address).hostname) && make('p', { className: 'notice' }, ONLY_HERE),
    box('actions', button('Done', close)),
  ]);
}

async function copyFrom(shown: HTMLInputElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(shown.value);
  } catch {
    shown.focus();
    // The older way needs no permission.
    if (document.execCommand('copy')) return;
    throw new Error('this browser won’t let the page copy. The link is selected, so copy it yourself');
  }
}
