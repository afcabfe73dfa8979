// The side panel's page for choosing whom to talk to, and their persona. Lengths are in millimetres.
import { BODY, GAP, KEY_SIZE, keyOf, type Layout, Leaf, type Line, PITCH, spread, TOP } from '../../menu/leaf';
import { type Button, cut, grid, LONGEST_LABEL } from '../../menu/rows';
import { here } from '../../net/me';
import type { Context } from '../context';
import type { PersonaListing } from '../services';

const BACK_WIDTH = 60;
const LABEL_HEIGHT = 16;
const HINT = 'Each persona has memories of their own. Make and edit them on the chat page';

export class ChooserLeaf extends Leaf {
  private personas: readonly PersonaListing[] = [];
  private failure = '';

  constructor(
    private readonly context: Context,
    private readonly back: () => void,
  ) {
    super();
    if (here.hosts) this.load(Promise.resolve());
  }

  protected layOut(): Layout {
    const { talk } = this.context;
    const characters = talk.characters.map((name) => ({
      label: cut(talk.nameOf(name), LONGEST_LABEL),
      id: name,
      run: () => (talk.wanted = name),
      selected: () => talk.character === name,
    }));
    const personas = this.personas.map(({ id, name, character }) => ({
      label: cut(character && character !== talk.character ? `${name} (${character})` : name, LONGEST_LABEL),
      id: String(id),
      run: () => this.give(id),
      selected: () => talk.mind?.persona?.id === id,
    }));
    const groups: [string, Button[]][] = [
      ['Talk to', characters.length > 1 || !here.hosts ? characters : []],
      ['Persona', personas],
    ];
    const rows = groups.flatMap(([label, buttons]) => (buttons.length > 0 ? [label, ...grid(label, buttons)] : []));
    const tops = rows.reduce((ys, row, i) => [...ys, ys[i] + (typeof row === 'string' ? LABEL_HEIGHT : PITCH)], [0]);
    const { keys, thumb } = this.scrollWithin(BODY, tops[rows.length] - GAP);

    const lines: Line[] = [];
    rows.forEach((row, i) => {
      const y = BODY.y - this.offset + tops[i];
      if (typeof row === 'string') lines.push({ kind: 'label', text: row, x: BODY.x + GAP, y: y + LABEL_HEIGHT / 2 });
      else keys.push(...spread(row.hint, 'button', row.buttons, BODY.x, y, row.columns));
    });
    const back = keyOf(
      'chooser',
      'action',
      { label: '‹ Back', run: this.back },
      { x: BODY.x, y: TOP, width: BACK_WIDTH, height: KEY_SIZE },
    );
    return {
      keys: [back, ...keys],
      lines,
      thumb,
      clip: BODY,
      hint: this.failure || (here.hosts ? HINT : 'The room’s host chooses their personas'),
    };
  }

  private give(id: number): void {
    const { services, talk } = this.context;
    if (talk.character !== undefined) this.load(services.givePersona(id, talk.character));
  }

  private load(after: Promise<void>): void {
    const { services, talk } = this.context;
    this.failure = '';
    after
      .then(() => services.personas(talk.character ?? ''))
      .then((personas) => (this.personas = personas))
      .catch(({ message }: Error) => (this.failure = message));
  }
}
