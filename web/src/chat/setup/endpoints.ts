// The forms for the endpoints of models and speech. A key goes to the server once, and the page keeps no copy.
import { isAtLeast, me } from '../../net/me';
import { make, update, type Widget } from '../../ui/dom';
import type { Context } from '../context';
import type { Provider, ProviderChange, Role, Services } from '../services';
import { checkbox, Outcome, type Pane } from './pane';

interface Description {
  title: string;
  about: string;
  /** What does the job while no address is set. */
  unset: string;
  examples: readonly (readonly [name: string, url: string])[];
}

const MODEL_SERVERS = [
  ['llama.cpp', 'http://localhost:8080/v1'],
  ['Ollama', 'http://localhost:11434/v1'],
] as const;

const ROLES: Record<Role, Description> = {
  main: {
    title: 'Main model',
    about: 'It does the talking. Any OpenAI-compatible endpoint will do, on this machine or hosted.',
    unset: 'Not set',
    examples: MODEL_SERVERS,
  },
  fast: {
    title: 'Fast model',
    about: 'Optional. It chooses what the body does. With only a model’s name, it uses the main address.',
    unset: 'Uses the main endpoint',
    examples: MODEL_SERVERS,
  },
  speech: {
    title: 'Speech',
    about: 'Optional. An OpenAI-compatible speech endpoint gives the characters its voices.',
    unset: 'Built in: espeak-ng',
    examples: [],
  },
  transcription: {
    title: 'Transcription',
    about:
      'Optional. It makes out free conversation far better. Passive listening uses it only if it is on this machine.',
    unset: 'Built in: pocketsphinx',
    examples: [['whisper.cpp', 'http://localhost:8080/v1']],
  },
};

export class EndpointsPane implements Pane {
  readonly node: HTMLElement;
  private readonly forms: Widget[];
  private readonly outcome = new Outcome();

  constructor(
    private readonly services: Services,
    roles: readonly Role[],
    more: Widget[] = [],
  ) {
    this.forms = [...roles.map((role) => new EndpointForm(services, role)), ...more];
    this.node = make('div', { className: 'setting' }, this.outcome.node, ...this.forms.map(({ node }) => node));
  }

  enter(): void {
    this.outcome.say('');
    this.services.loadProviders().catch(this.outcome.blame('The settings could not be read'));
  }

  refresh(): void {
    for (const form of this.forms) form.refresh();
  }
}

/** Says whose the models are, on a server that has several people. */
export function adminsNote(): Widget[] {
  const text = isAtLeast('admin')
    ? 'Every room on this server uses these models.'
    : 'This server’s admins choose its models and speech, for every room.';
  return me.accounts ? [{ node: make('section', {}, make('p', { className: 'about' }, text)), refresh: () => {} }] : [];
}

export function initiativeWidget({ services }: Context): Widget {
  const outcome = new Outcome();
  let saving = false;
  const about = 'Now and then they start talking by themselves, as after a touch. Each time is a call to the model.';
  const [row, box] = checkbox('Speaks up unasked', about, (initiative) => {
    saving = true;
    outcome.say('');
    services
      .setManner({ initiative })
      .catch(outcome.blame('Not changed'))
      .finally(() => (saving = false));
  });
  const node = make('section', {}, row, outcome.node);
  const refresh = (): void => {
    update(node, 'hidden', !services.providers);
    if (!saving) update(box, 'checked', services.providers?.passive.initiative ?? false);
  };
  return { node, refresh };
}

class EndpointForm {
  readonly node: HTMLFormElement;
  private readonly fields = {
    url: textField({ inputMode: 'url' }),
    model: textField({}),
    context: textField({ type: 'number', min: '0', placeholder: 'Found by itself' }),
    timeout: textField({ type: 'number', min: '0', step: 'any', placeholder: 'The usual' }),
  };
  /** Not of the type "password", which a browser offers to keep. Its style hides the letters. */
  private readonly key = textField({ className: 'secret' });
  private readonly models: HTMLDataListElement;
  private readonly badge = make('span', { className: 'where' });
  private readonly note = make('p', { className: 'fixed' });
  private readonly forget = make('button', { type: 'button', onclick: () => this.save({ key: '' }) }, 'Forget the key');
  private readonly outcome = new Outcome();
  private shown: Provider | undefined;
  /** Counts requests, so that a slow trial's answer doesn't replace a later one. */
  private turn = 0;

  constructor(
    private readonly services: Services,
    private readonly role: Role,
  ) {
    const { title, about, examples } = ROLES[role];
    const { url, model, context, timeout } = this.fields;
    const variable = role === 'main' ? 'OPENAI_BASE_URL' : `TACTUS_${role.toUpperCase()}_URL`;
    this.note.textContent = `The server’s environment sets this, with ${variable}. Start it without that to choose another here.`;
    this.models = make('datalist', { id: `${role}-models` });
    model.setAttribute('list', this.models.id);
    const hints = examples.map(([name, address]) => make('span', {}, `${name}: `, make('code', {}, address)));
    const limits = [
      ...(role === 'main' || role === 'fast' ? [labelled('Context, in tokens', context)] : []),
      labelled('Time-out, in seconds', timeout),
    ];
    const buttons = [
      make('button', { className: 'main' }, 'Save'),
      make('button', { type: 'button', onclick: () => this.try() }, 'Try'),
    ];
    this.node = make(
      'form',
      { ariaLabel: title, autocomplete: 'off', hidden: true },
      make('h3', {}, title, this.badge),
      make('p', { className: 'about' }, about),
      this.note,
      labelled('Address', url),
      make('div', { className: 'examples' }, ...hints),
      make('div', { className: 'pair' }, labelled('Model', model), labelled('Key', this.key), this.models),
      make('details', {}, make('summary', {}, 'Limits'), make('div', { className: 'pair' }, ...limits)),
      make('div', { className: 'buttons' }, ...buttons, this.forget),
      this.outcome.node,
    );
    this.node.onsubmit = (event) => {
      event.preventDefault();
      this.save(this.change);
    };
    this.node.oninput = () => this.outcome.say('');
  }

  refresh(): void {
    const saved = this.services.providers?.[this.role];
    if (!saved || saved === this.shown) return;
    for (const [name, field] of this.entries) {
      // What is being typed stays, when another form is saved.
      if (field.value === textOf(this.shown?.[name])) field.value = textOf(saved[name]);
    }
    this.shown = saved;
    const { url, local, has_key: hasKey, from_environment: fixed } = saved;
    this.node.hidden = false;
    this.note.hidden = !fixed;
    this.forget.hidden = fixed || !hasKey;
    this.fields.url.readOnly = this.key.readOnly = fixed;
    this.key.placeholder = hasKey ? 'Kept on the server' : fixed ? 'None' : 'If it needs one';
    this.badge.textContent = url ? (local ? 'On this machine' : 'On another machine') : ROLES[this.role].unset;
    update(this.badge, 'className', url ? `where ${local ? 'local' : 'remote'}` : 'where');
  }

  private get entries(): [keyof EndpointForm['fields'], HTMLInputElement][] {
    return Object.entries(this.fields) as EndpointForm['entries'];
  }

  /** Only what was edited: the address that is shown lacks any password or query that the saved one has. */
  private get change(): ProviderChange {
    const edited = this.entries.filter(([name, { value }]) => value.trim() !== textOf(this.shown?.[name]));
    const values = edited.map(([name, { type, value }]) => [name, type === 'number' ? Number(value) : value.trim()]);
    const key = this.key.value.trim();
    return { ...Object.fromEntries(values), ...(key ? { key } : {}) };
  }

  private save(change: ProviderChange): void {
    const hadKey = this.shown?.has_key;
    this.turn++;
    this.services.setProvider(this.role, change).then(() => {
      const saved = this.services.providers?.[this.role];
      for (const [name, field] of this.entries) if (name in change) field.value = textOf(saved?.[name]);
      this.key.value = '';
      const dropped = hadKey && !saved?.has_key && !('key' in change);
      this.outcome.say(dropped ? 'Saved. The key was for the old address, and is forgotten.' : 'Saved.', 'good');
    }, this.outcome.blame('Not saved'));
  }

  private try(): void {
    const turn = ++this.turn;
    this.outcome.say('Trying…');
    const refusal = ({ message }: Error) => ({ ok: false, error: message }) as const;
    void this.services
      .tryProvider(this.role, this.change)
      .catch(refusal)
      .then((trial) => {
        if (turn !== this.turn) return;
        if (!trial.ok) return this.outcome.say(trial.error, 'trouble');
        this.models.replaceChildren(...trial.models.map((value) => make('option', { value })));
        this.outcome.say(describeModels(trial.models, this.fields.model.value.trim()), 'good');
      });
  }
}

function describeModels(models: readonly string[], chosen: string): string {
  if (models.length === 0) return 'It answers, and lists no models.';
  if (models.includes(chosen)) return `It answers, and lists “${chosen}”.`;
  const names = models.slice(0, 5).join(', ') + (models.length > 5 ? ` and ${models.length - 5} more` : '');
  return chosen ? `It answers, but doesn’t list “${chosen}”. Its models: ${names}` : `It answers. Its models: ${names}`;
}

function textOf(value: string | number | null | undefined): string {
  return String(value || '');
}

function textField(more: Partial<HTMLInputElement>): HTMLInputElement {
  return make('input', { type: 'text', autocomplete: 'off', autocapitalize: 'off', spellcheck: false, ...more });
}

function labelled(label: string, field: HTMLElement): HTMLElement {
  return make('label', {}, label, field);
}
