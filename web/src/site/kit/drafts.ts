// What is typed in a form and not yet sent outlasts another view, a reload and signing in again, in this tab.
import { ownKey } from '../../net/me';
import { withSession } from '../../ui/session';

const PREFIX = 'tactus.form.';

type Typed = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

export function keepDraft(form: HTMLFormElement, key: string): void {
  const draft = withSession((storage) => new Map<string, string>(JSON.parse(storage.getItem(keyOf(key)) ?? '[]')));
  for (const field of typedIn(form)) {
    const fresh = field.value;
    field.value = draft?.get(field.name) ?? fresh;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = fresh;
  }
  form.addEventListener('input', () => {
    const values = typedIn(form).map(({ name, value }) => [name, value]);
    withSession((storage) => storage.setItem(keyOf(key), JSON.stringify(values)));
  });
}

export function dropDraft(key: string): void {
  withSession((storage) => storage.removeItem(keyOf(key)));
}

function keyOf(key: string): string {
  return ownKey(PREFIX + key);
}

/** Never a password. */
function typedIn(form: HTMLFormElement): Typed[] {
  return Array.from(
    form.querySelectorAll<Typed>('textarea, select, input:is([type="text"], [type="number"]):not(.password)'),
  );
}
