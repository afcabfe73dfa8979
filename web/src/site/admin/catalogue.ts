// The catalogue of characters that members can adopt.
import { ask } from '../../net/ask';
import { characterRow, listCharacters, type Listed } from '../characters';
import { dangerButton, formDialog } from '../kit/dialogs';
import { choice, field, textArea, textInput } from '../kit/fields';
import type { Redraw } from '../kit/live';
import { box, button, type Child, rows, title } from '../kit/parts';
import { listShared } from './avatars';

type Options = (readonly [value: string, label: string])[];

interface Choices {
  voices: Options;
  avatars: Options;
}

export async function catalogueView(redraw: Redraw): Promise<Child[]> {
  const [characters, choices] = await Promise.all([listCharacters(), listChoices()]);
  const items = characters.map((each) => {
    const remove = dangerButton('Delete', {
      question: `Delete ${each.name} from the catalogue?`,
      warning: 'Those who have adopted them keep their copies, without the avatar.',
      run: () => ask('DELETE', `admin/characters/${each.id}`),
      done: redraw,
    });
    return characterRow(each, [button('Edit', () => edit(each, choices, redraw)), remove]);
  });
  const add = button('New character', () => edit(undefined, choices, redraw), 'main');
  return [
    title('Characters', 'Members adopt a copy of their own. A later change here leaves those copies as they are.', add),
    rows(items, 'The catalogue is empty. Add the first with “New character”.'),
  ];
}

async function listChoices(): Promise<Choices> {
  const [{ voices }, avatars] = await Promise.all([
    ask<{ voices: { id: string; name: string }[] }>('GET', 'providers/voices'),
    listShared(),
  ]);
  return {
    voices: [['', 'Default'], ...voices.map(({ id, name }) => [id, name] as const)],
    avatars: [
      ['', 'None'],
      ...avatars.filter(({ mine }) => mine).map(({ asset, name }) => [asset, name || 'Unnamed'] as const),
    ],
  };
}

/** What another admin chose may not be among this one's options, and mustn't be lost for that. */
function choiceWith(name: string, options: Options, value: string): HTMLSelectElement {
  return choice(name, options.some(([each]) => each === value) ? options : [...options, [value, 'As it is']], value);
}

function edit(before: Listed | undefined, { voices, avatars }: Choices, done: Redraw): void {
  const name = textInput('name', { value: before?.name ?? '' });
  const pronouns = textInput('pronouns', { value: before?.pronouns ?? 'they/them' });
  const [voice, avatar] = [
    choiceWith('voice', voices, before?.voice ?? ''),
    choiceWith('avatar', avatars, before?.avatar ?? ''),
  ];
  const placeholder = 'Who they are and how they talk, as in: You are a retired sea captain who loves bad puns.';
  const personality = textArea('personality', { rows: 7, value: before?.personality ?? '', placeholder });
  const run = async (): Promise<string> => {
    const typed = Object.fromEntries(
      [name, pronouns, voice, personality].map((each) => [each.name, each.value.trim()]),
    );
    const look = avatar.value === (before?.avatar ?? '') ? {} : { avatar: avatar.value || null };
    await ask('POST', before ? `admin/characters/${before.id}` : 'admin/characters', { ...typed, ...look });
    return 'Saved.';
  };
  const fields = [
    box('columns', field('Name', name), field('Pronouns', pronouns), field('Voice', voice), field('Avatar', avatar)),
    field('Personality', personality),
  ];
  formDialog(before ? `Edit ${before.name}` : 'New character', {
    draft: `character.${before?.id}`,
    fields,
    submit: 'Save',
    run,
    done,
  });
}
