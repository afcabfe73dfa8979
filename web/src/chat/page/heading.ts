// Who is being talked to and how they feel, above the conversation; and what their mind is doing, below it.
import { make, update, type Widget } from '../../ui/dom';
import type { Context } from '../context';
import { moodOf, REMEDIES, statusOf } from '../wording';

export function heading({ talk }: Context, choose: (character: string) => void, buttons: HTMLElement[]): Widget {
  const [name, pronouns] = [make('h2', { dir: 'auto' }), make('span', { className: 'pronouns' })];
  const mood = make('span', { className: 'mood', title: 'Their mood' });
  const cast = make('div', { className: 'cast', role: 'group', ariaLabel: 'Talk to' });
  const who = make('div', { className: 'who' }, name, make('div', {}, mood, pronouns));
  let listed = '';
  const refresh = (): void => {
    const { mind, characters } = talk;
    update(name, 'textContent', talk.nameOf() || 'Chat');
    update(pronouns, 'textContent', mind?.persona?.pronouns ?? '');
    const feeling = mind && mind.state !== 'dismissed' ? moodOf(mind) : '';
    update(mood, 'textContent', feeling);
    update(mood, 'className', `mood ${feeling}`);
    update(cast, 'hidden', characters.length < 2);
    if (JSON.stringify(characters) !== listed) {
      listed = JSON.stringify(characters);
      cast.replaceChildren(...characters.map((each) => make('button', { onclick: () => choose(each) })));
    }
    cast.querySelectorAll('button').forEach((button, i) => {
      update(button, 'textContent', talk.nameOf(characters[i]));
      update(button, 'ariaPressed', String(characters[i] === talk.character));
    });
  };
  return { node: make('div', { className: 'heading' }, who, ...buttons, cast), refresh };
}

export function statusStrip(context: Context): Widget {
  const [title, detail] = [make('b', {}), make('span', { className: 'detail' })];
  const words = make('div', { role: 'status' }, title, detail);
  const act = (): void => {
    const { remedy } = statusOf(context.talk);
    // The button is about to go or to change, and the keyboard would be left nowhere.
    document.getElementById('message')?.focus();
    if (remedy) context.remedy(remedy);
  };
  const button = make('button', { onclick: act });
  const node = make('div', { id: 'chat-status' }, words, button);
  const refresh = (): void => {
    const status = statusOf(context.talk);
    update(node, 'className', status.tone);
    // A screen reader is to read the reply, and not that there is one.
    update(words, 'ariaLive', context.talk.mind?.state === 'speaking' ? 'off' : 'polite');
    update(title, 'textContent', status.title);
    update(detail, 'textContent', status.detail ?? '');
    update(button, 'hidden', !status.remedy);
    update(button, 'textContent', status.remedy ? REMEDIES[status.remedy] : '');
    update(button, 'className', status.remedy === 'stop' ? '' : 'main');
  };
  return { node, refresh };
}
