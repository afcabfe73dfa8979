// The user's own name and pronouns, which are saved as they are changed.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import { field, form, pronounsInput, Status } from './parts';

export class PersonForm {
  readonly node: HTMLElement;
  private readonly name = make('input', { maxLength: 63, placeholder: 'What to call you' });
  private readonly pronouns: HTMLInputElement;
  private readonly status = new Status();

  constructor() {
    const [pronouns, suggestions] = pronounsInput('own-pronouns', 'they/them');
    this.pronouns = pronouns;
    this.node = form(
      'person',
      () => {},
      make('h3', {}, 'You'),
      make('div', { className: 'two' }, field('Your name', this.name), field('Your pronouns', pronouns)),
      suggestions,
      this.status.node,
    );
    for (const key of ['name', 'pronouns'] as const)
      this[key].onchange = () =>
        this.status.attempt('It was not saved', async () => {
          await ask('POST', 'person', { [key]: this[key].value });
          return 'Saved. Every persona will know.';
        });
  }

  async load(): Promise<void> {
    const person = await ask<{ name: string; pronouns: string }>('GET', 'person');
    for (const key of ['name', 'pronouns'] as const)
      if (document.activeElement !== this[key]) this[key].value = person[key];
  }
}
