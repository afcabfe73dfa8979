// How the picker shows one avatar. What its file says goes in only as text.
import { inRoom } from '../net/ask';
import type { Avatar } from '../net/avatars';
import { make } from './dom';

/** Undefined is no avatar, here and below. */
export function nameOf(avatar: Avatar | undefined): string {
  return avatar ? avatar.name || 'Unnamed' : 'No avatar';
}

export function bylineOf(avatar: Avatar | undefined): string {
  if (!avatar) return 'The ghost skeleton';
  return avatar.builtin ? 'Built in' : avatar.authors || 'Author not stated';
}

/** A drawing stands in for a thumbnail that is missing or broken. */
export function portraitOf(avatar: Avatar | undefined): HTMLElement {
  const kind = !avatar ? 'ghost' : avatar.builtin ? 'robot' : 'person';
  const frame = make('span', { className: `portrait ${kind}` });
  if (!avatar?.thumbnail) return frame;
  const picture = make('img', { alt: '', loading: 'lazy', decoding: 'async', draggable: false });
  picture.onerror = () => picture.remove();
  picture.src = inRoom(`avatars/${avatar.asset}/thumbnail`);
  frame.append(picture);
  return frame;
}

export function detailsOf(avatar: Avatar | undefined): HTMLElement[] {
  const size = avatar ? `${avatar.format} · ${avatar.height.toFixed(2)} m` : bylineOf(avatar);
  const title = make('div', {}, make('h2', {}, nameOf(avatar)), make('p', {}, size));
  const heading = make('div', { className: 'heading' }, portraitOf(avatar), title);
  if (!avatar) return [heading, make('p', {}, 'With your body switched on in Settings, you see its bones alone.')];

  const unstated = 'Not stated in the file';
  const facts: [string, readonly string[]][] = [
    ['Author', [avatar.authors || unstated]],
    ['Licence', [avatar.licence || unstated]],
    ['Terms', avatar.terms.length > 0 ? avatar.terms : [unstated]],
  ];
  if (avatar.capsules) facts.push(['Skin', ['Its mesh is not a body, so capsules stand in for its skin.']]);
  const rows = facts.flatMap(([label, lines]) => [make('dt', {}, label), ...lines.map((line) => make('dd', {}, line))]);
  return [heading, make('dl', {}, ...rows)];
}
