// Personas to list, make, edit, delete and give to a character, and the user's own name and pronouns.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import { givePersona, listPersonas, type Persona, type PersonaFields, type Roster } from './api';
import { button, buttonRow, deleteButton, field, form, NOT_LASTING, pronounsInput, Status } from './parts';
import { PersonForm } from './person-form';
import { VoicePicker } from './voice-picker';

/** In place of an id, for one that hasn't been saved. */
const NEW = 0;
const KEYS = ['name', 'pronouns', 'voice', 'personality'] as const;

export class PersonaEditor {
  private readonly status = new Status();
  private readonly rows = make('div', { className: 'choices', role: 'radiogroup', ariaLabel: 'Personas' });
  private readonly inputs;
  private readonly save = make('button', { className: 'main' });
  private readonly discard = button('Discard', () => this.dropDraft());
  private readonly give = button('', () => this.status.attempt('It was not given', () => this.giveSelected()));
  private readonly remove = deleteButton('Delete', 'Delete, with all their memories?', () =>
    this.status.attempt('It was not deleted', () => this.removeSelected()),
  );
  private readonly person = new PersonForm();

  private character = '';
  private roster: Roster = { personas: [], default_personality: '', lasting: true };
  private selectedId: number | undefined;
  /** What has been typed and not saved, so that looking at another loses nothing. */
  private readonly drafts = new Map<number, PersonaFields>();
  private loads = 0;
  private saving = false;

  constructor(container: HTMLElement) {
    const [pronouns, suggestions] = pronounsInput('persona-pronouns', 'they/them');
    const name = make('input', { maxLength: 63, required: true });
    const voice = new VoicePicker(this.status, () => `Hello, I’m ${name.value.trim() || 'new here'}. This is my voice.`);
    const placeholder = 'Who they are and how they talk, as in: You are a retired sea captain who loves bad puns.';
    const personality = make('textarea', { rows: 7, maxLength: 8191, placeholder });
    this.inputs = { name, pronouns, voice, personality };

    const editing = form(
      'persona',
      () => this.status.attempt('It was not saved', () => this.saveDraft()),
      make('div', { className: 'two' }, field('Name', name), field('Pronouns', pronouns)),
      suggestions,
      voice.node,
      field('Personality', personality),
      buttonRow(this.save, this.discard, this.give, this.remove),
      this.status.node,
    );
    editing.oninput = () => this.noteDraft();
    const adding = button('New persona', () => this.startNew());
    const title = make('div', { className: 'title' }, make('h3', {}, 'Personas'), adding);
    container.append(make('div', { className: 'mind-editor' }, title, this.rows, editing, this.person.node));
  }

  /** Call it whenever the editor comes into view, and when the character or their persona changes. */
  show(character: string): void {
    if (character !== this.character) this.selectedId = undefined;
    this.character = character;
    this.status.attempt('The personas can’t be listed', async () => {
      await Promise.all([this.inputs.voice.load(), this.person.load()]);
      await this.load();
      if (!this.roster.lasting) this.status.say(NOT_LASTING, true);
    });
  }

  private get selected(): Persona | undefined {
    return this.roster.personas.find(({ id }) => id === this.selectedId);
  }

  private async load(): Promise<void> {
    const ticket = ++this.loads;
    const roster = await listPersonas(this.character);
    if (ticket !== this.loads) return;
    this.roster = roster;
    const theirs = roster.personas.find(({ character }) => character === this.character);
    if (this.selectedId !== NEW && !this.selected) this.selectedId = theirs?.id;
    this.drawRows();
    this.fillForm();
  }

  private select(id: number): void {
    this.selectedId = id;
    this.status.say('');
    this.fillForm();
  }

  private startNew(): void {
    const blank = { name: '', pronouns: '', voice: '', personality: this.roster.default_personality };
    if (!this.drafts.has(NEW)) this.drafts.set(NEW, blank);
    this.select(NEW);
    this.drawRows();
    this.inputs.name.focus();
  }

  private drawRows(): void {
    const hadFocus = this.rows.contains(document.activeElement);
    const unsaved = this.drafts.has(NEW) ? [{ id: NEW, name: 'New persona', pronouns: 'Not saved yet' }] : [];
    this.rows.replaceChildren(...[...this.roster.personas, ...unsaved].map((persona) => this.rowOf(persona)));
    const checked = this.rows.querySelector<HTMLElement>(':checked');
    if (hadFocus) checked?.focus();
    if (checked?.parentElement) this.rows.scrollTop = checked.parentElement.offsetTop - this.rows.clientHeight / 2;
  }

  private rowOf({ id, name, pronouns, character }: Pick<Persona, 'id' | 'name'> & Partial<Persona>): HTMLElement {
    const checked = id === this.selectedId;
    return make(
      'label',
      {},
      make('input', { type: 'radio', name: 'persona', checked, onchange: () => this.select(id) }),
      make('span', { className: 'initial', ariaHidden: 'true' }, id === NEW ? '+' : Array.from(name)[0]),
      make('span', { className: 'text' }, make('b', {}, name), make('small', {}, pronouns ?? '')),
      make('span', { className: 'badge' }, character === this.character ? 'In use' : (character ?? '')),
    );
  }

  private fillForm(): void {
    const shown = this.drafts.get(this.selectedId ?? -1) ?? this.selected;
    for (const key of KEYS) if (shown && this.inputs[key].value !== shown[key]) this.inputs[key].value = shown[key];
    if (shown && !this.inputs.voice.node.contains(document.activeElement)) this.inputs.voice.value = shown.voice;
    this.showButtons();
  }

  private showButtons(): void {
    const { selected, selectedId = -1 } = this;
    const changed = this.drafts.has(selectedId);
    this.save.textContent = selectedId === NEW ? 'Create' : 'Save';
    this.save.disabled = !changed;
    this.discard.hidden = !changed;
    this.give.textContent = `Give to ${this.character}`;
    this.give.hidden = !selected || selected.character === this.character;
    this.remove.hidden = !selected;
  }

  private noteDraft(): void {
    const { selected, selectedId, inputs } = this;
    if (selectedId === undefined) return;
    const [name, pronouns, voice, personality] = KEYS.map((key) => inputs[key].value);
    const draft = { name, pronouns, voice, personality };
    if (selected && KEYS.every((key) => selected[key] === draft[key])) this.drafts.delete(selectedId);
    else this.drafts.set(selectedId, draft);
    this.status.say('');
    this.showButtons();
  }

  private dropDraft(): void {
    this.drafts.delete(this.selectedId ?? -1);
    if (this.selectedId === NEW) this.selectedId = undefined;
    this.status.attempt('The personas can’t be listed', () => this.load().then(() => ''));
  }

  private async saveDraft(): Promise<string | undefined> {
    const id = this.selectedId ?? -1;
    const draft = this.drafts.get(id);
    if (!draft || this.saving) return undefined;
    this.saving = true;
    const saved = await ask<Persona>('POST', id === NEW ? 'personas' : `personas/${id}`, draft).finally(
      () => (this.saving = false),
    );
    if (id === NEW || this.drafts.get(id) === draft) this.drafts.delete(id);
    if (this.selectedId === id) this.selectedId = saved.id;
    await this.load();
    return id === NEW ? `Created ${saved.name}. Give them to ${this.character} to talk with them.` : 'Saved.';
  }

  private async giveSelected(): Promise<string | undefined> {
    await this.saveDraft();
    if (!this.selected) return undefined;
    const { name } = await givePersona(this.selected, this.character);
    await this.load();
    return `You are now talking with ${name}.`;
  }

  private async removeSelected(): Promise<string | undefined> {
    if (!this.selected) return undefined;
    const { id, name, character } = this.selected;
    await ask('DELETE', `personas/${id}`);
    this.drafts.delete(id);
    await this.load();
    return `Deleted ${name}.${character === this.character ? ` ${character} has another persona now.` : ''}`;
  }
}
