// Each reply as it comes: read out whole by a screen reader, and captioned in the room while the chat is closed.
import { make, update, type Widget } from '../../ui/dom';
import { element } from '../../ui/panel';
import { Caption } from '../caption';
import type { Context } from '../context';
import { isSpeech, markOf, speakerOf } from '../wording';

/** A screen reader may not have come to the newest when the next is added. */
const ANNOUNCEMENTS = 5;

export function newsWidget(context: Context, isClosed: () => boolean): Widget {
  const { talk } = context;
  const caption = new Caption(context);
  const [node, announcer] = [element('reply'), element('announcer')];
  const [speaker, words] = [make('b', {}), make('span', { dir: 'auto' })];
  node.append(make('p', {}, speaker, words));
  talk.onNews((line) => {
    if (line.kind === 'player' || line.status === 'streaming' || line.status === 'waiting' || !line.text) return;
    const text = [isSpeech(line) ? `${speakerOf(line, talk)}:` : '', line.text, markOf(line)].join(' ');
    announcer.append(make('p', {}, text));
    if (announcer.children.length > ANNOUNCEMENTS) announcer.firstElementChild?.remove();
  });
  const refresh = (): void => {
    const shown = isClosed() ? caption.current : undefined;
    update(node, 'hidden', !shown);
    update(speaker, 'textContent', shown?.title ?? '');
    update(words, 'textContent', shown?.text ?? '');
  };
  return { node, refresh };
}
