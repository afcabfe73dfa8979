// What takes the room's place once the server has closed the socket for good.
import { goToSignIn, me } from '../net/me';
import { make } from '../ui/dom';

export interface Ending {
  code: number;
  reason: string;
}

export const SIGNED_OUT = 4401;
const REPLACED = 4409;
const FLOODED = 4429;

const WORDS: Record<number, readonly [title: string, text: string] | undefined> = {
  [SIGNED_OUT]: ['You are signed out', 'Sign in to come back to this room.'],
  4403: ['You were removed from this room', 'Its host or an admin did this.'],
  4404: ['This room isn’t open to you', 'It may have been deleted, or you may need an invitation from its host.'],
  [REPLACED]: ['You are in this room somewhere else', 'Another tab or device has taken your place.'],
  [FLOODED]: ['The server closed the connection', 'There were too many connections or messages from you.'],
};

export function describeEnding({ code, reason }: Ending): readonly [title: string, text: string] {
  return WORDS[code] ?? ['The server closed the connection', reason];
}

export function showFarewell(ending: Ending): void {
  const { code } = ending;
  const [title, text] = describeEnding(ending);
  const button = (label: string, onclick: () => void): HTMLElement => make('button', { onclick }, label);
  const rooms = me.accounts ? [button('Your rooms', () => location.assign('home'))] : [];
  const again = button(code === REPLACED ? 'Come back here' : 'Try again', () => location.reload());
  const ways = code === REPLACED || code === FLOODED ? [again, ...rooms] : [...rooms, again];
  const buttons = code === SIGNED_OUT ? [button('Sign in', goToSignIn)] : ways;
  const dialog = make(
    'dialog',
    { id: 'farewell', className: 'card', ariaLabel: title, oncancel: (event) => event.preventDefault() },
    make('img', { src: 'icon.svg', alt: '', width: 48, height: 48 }),
    make('h2', {}, title),
    make('p', {}, text),
    make('div', {}, ...buttons),
  );
  dialog.onclose = () => dialog.showModal();
  document.body.classList.add('ended');
  document.body.appendChild(dialog).showModal();
}
