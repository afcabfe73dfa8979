// What every character on the server shares: the models, and the instructions in their prompts.
import { Services } from '../../chat/services';
import { EndpointsPane } from '../../chat/setup/endpoints';
import '../../chat/setup/setup.css';
import { ask } from '../../net/ask';
import { field, textArea } from '../kit/fields';
import { form } from '../kit/forms';
import { box, type Child, title } from '../kit/parts';

export async function modelsView(): Promise<Child[]> {
  const services = new Services();
  const pane = new EndpointsPane(services, ['main', 'fast', 'speech', 'transcription']);
  services.onChange = () => pane.refresh();
  await services.loadProviders();
  return [
    title('Models', 'Every room uses these. Members see neither their addresses nor their keys.'),
    box('card', pane.node),
  ];
}

export async function instructionsView(): Promise<Child[]> {
  const saved = await ask<{ text: string }>('GET', 'admin/instructions');
  const placeholder = 'As in: This server is for a school’s science club. Keep every answer fit for twelve-year-olds.';
  const text = textArea('text', { rows: 12, required: false, value: saved.text, placeholder });
  const run = (): Promise<string> =>
    ask('POST', 'admin/instructions', { text: text.value.trim() }).then(() => 'Saved.');
  const fields = [
    field('Instructions', text, 'At most 4,000 bytes. A character may repeat them, so put no secret here.'),
  ];
  return [
    title('Instructions', 'They go into the prompt of every character, in every room, beside their own personality.'),
    box('card', form({ draft: 'instructions', fields, submit: 'Save', run })),
  ];
}
