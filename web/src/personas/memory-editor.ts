// All that a persona keeps, to read, search, correct, lock, delete, export and import.
import { ask } from '../net/ask';
import { make } from '../ui/dom';
import { describeWarnings, fileButton, saveAs } from '../ui/files';
import { exportPersona, givePersona, importPersona, listPersonas, type Persona } from './api';
import { ItemList } from './item-list';
import { button, buttonRow, deleteButton, field, NOT_LASTING, Status } from './parts';

export class MemoryEditor {
  private readonly status = new Status();
  private readonly list = new ItemList(this.status);
  private readonly whose = make('select', { ariaLabel: 'Memory of' });
  private readonly give = button('', () => this.withShown('It was not given', (shown) => this.giveAway(shown)));
  private character = '';
  private personas: Persona[] = [];
  private loads = 0;

  constructor(container: HTMLElement) {
    const exporting = button('Export', () => this.withShown('It was not exported', download));
    exporting.title = 'Saves this persona, with all that they keep, as a JSON file.';
    const importing = fileButton({ textContent: 'Import', title: 'Adds an exported persona as a new one.' }, (files) =>
      this.status.attempt('It was not imported', () => this.takeFiles(files)),
    );
    const forgetting = deleteButton('Forget everything', 'Delete all six lists for good?', () =>
      this.withShown('It was not deleted', (shown) => this.forget(shown)),
    );
    this.whose.onchange = () => this.withShown('It can’t be listed', ({ id }) => this.load(id).then(() => ''));
    this.status.node.classList.add('afloat');
    const top = make('div', { className: 'beside' }, field('Memory of', this.whose), this.give, exporting, ...importing);
    const last = buttonRow(forgetting, make('small', {}, 'Keeps only their name, voice and personality.'));
    last.classList.add('last');
    container.append(make('div', { className: 'mind-editor' }, top, this.list.node, last, this.status.node));
  }

  /** Call it whenever the editor comes into view, and when the character or their persona changes. */
  show(character: string): void {
    this.character = character;
    this.status.say('');
    this.status.attempt('It can’t be listed', () => this.load());
  }

  private withShown(failure: string, work: (shown: Persona) => Promise<string>): void {
    const shown = this.personas.find(({ id }) => String(id) === this.whose.value);
    if (shown) this.status.attempt(failure, () => work(shown));
  }

  /** Without an id, the character's. */
  private async load(wanted?: number): Promise<void> {
    const ticket = ++this.loads;
    const { personas, lasting } = await listPersonas(this.character);
    const theirs = personas.find(({ character }) => character === this.character);
    const shown = personas.find(({ id }) => id === wanted) ?? theirs;
    if (ticket !== this.loads || !shown) return;
    this.personas = personas;
    const labelOf = (persona: Persona): string => persona.name + (persona === theirs ? ' (in use)' : '');
    this.whose.replaceChildren(...personas.map((each) => make('option', { value: String(each.id) }, labelOf(each))));
    this.whose.value = String(shown.id);
    this.give.textContent = `Give to ${this.character}`;
    this.give.hidden = shown === theirs;
    if (!lasting) this.status.say(NOT_LASTING, true);
    await this.list.show(shown.id);
  }

  private async giveAway(shown: Persona): Promise<string> {
    await givePersona(shown, this.character);
    await this.load();
    return `You are now talking with ${shown.name}.`;
  }

  private async forget({ id, name }: Persona): Promise<string> {
    await ask('DELETE', `personas/${id}/everything`);
    await this.load(id);
    return `${name} has forgotten everything.`;
  }

  private async takeFiles(files: File[]): Promise<string> {
    const lines = [];
    for (const file of files) {
      const { id, name, warnings } = await importPersona(file);
      lines.push(`Imported ${name} as a new persona.`, ...describeWarnings(warnings));
      await this.load(id);
    }
    return lines.join('\n');
  }
}

async function download({ id, name }: Persona): Promise<string> {
  saveAs(await exportPersona(id), `${name}.persona.json`);
  return `Exported ${name}. The file has your conversation in it.`;
}
