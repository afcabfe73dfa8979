// Adopting a character from the catalogue.
import { ask } from '../../net/ask';
import { isAtLeast } from '../../net/me';
import type { Persona } from '../../personas/api';
import { characterRow, listCharacters, type Listed } from '../characters';
import { formDialog } from '../kit/dialogs';
import { checkbox, tick } from '../kit/fields';
import type { Redraw } from '../kit/live';
import {
  badge,
  button,
  card,
  type Child,
  facts,
  hint,
  initial,
  own,
  prose,
  row,
  rows,
  strong,
  title,
} from '../kit/parts';

export async function charactersView(redraw: Redraw): Promise<Child[]> {
  const [characters, { personas }] = await Promise.all([
    listCharacters(),
    ask<{ personas: Persona[] }>('GET', 'personas'),
  ]);
  const offered = characters.map((each) =>
    characterRow(each, [button('Adopt…', () => askToAdopt(each, personas, redraw))]),
  );
  const empty = `The catalogue is empty. ${isAtLeast('admin') ? 'Fill it under Admin.' : 'An admin can add to it.'}`;
  return [
    title('Characters', 'Adopt one, and you have a copy of your own, whose memories are only yours.'),
    card('Catalogue', rows(offered, empty)),
    card(
      'Yours',
      hint('To edit them, or choose who plays a character, open Chat and then Setup in one of your rooms.'),
      rows(personas.map(personaRow), 'You have none yet. Adopt one, or enter a room of your own to meet your first.'),
    ),
  ];
}

function personaRow({ name, pronouns, character }: Persona): HTMLElement {
  const head = [strong(name), facts(own(pronouns)), character !== null && badge('In use', 'good')];
  return row({ label: name, lead: initial(name), head });
}

function askToAdopt({ id, name, personality }: Listed, personas: Persona[], done: Redraw): void {
  const playing = personas.find(({ character }) => character !== null);
  const atOnce = checkbox('character', true);
  const run = async (): Promise<string> => {
    await ask('POST', `characters/${id}/adopt`, playing && atOnce.checked ? { character: playing.character } : {});
    return `${name} is now yours.`;
  };
  const swap =
    playing && tick(`Put them in the place of ${playing.name}`, atOnce, 'Both stay yours, with their memories.');
  formDialog(`Adopt ${name}`, { fields: [prose(personality), swap], submit: 'Adopt', run, done });
}
