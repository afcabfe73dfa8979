// Before the 3D page starts: who this is, and whether they may be in the room that its address names.
import { ask, MAIN_ROOM, pageOf, Refusal, roomId, whenSignedOut } from '../net/ask';
import { goToSignIn, here, learnMe, me } from '../net/me';
import { make } from '../ui/dom';
import { element, showFailure } from '../ui/panel';
import type { Room } from './rooms';

/** False if the page is on its way elsewhere, or has said why it can't start. */
export async function arrive(): Promise<boolean> {
  whenSignedOut(goToSignIn);
  await learnMe();
  if (me.role === 'stranger') {
    goToSignIn();
    return false;
  }
  const standing = !me.accounts && roomId() === MAIN_ROOM ? 'host' : await askStanding();
  here.hosts = standing === 'host';
  if (standing === 'none') turnAway();
  return standing !== 'none';
}

async function askStanding(): Promise<Room['standing']> {
  try {
    return (await ask<Room>('GET', `rooms/${encodeURIComponent(roomId())}`)).standing;
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return 'none';
    throw error;
  }
}

function turnAway(): void {
  if (roomId() === MAIN_ROOM) return location.replace(me.room && me.room !== MAIN_ROOM ? pageOf(me.room) : 'home');
  showFailure('There is no such room, or you may not enter it. Its host can let you in. ');
  const home = make('button', { onclick: () => location.assign('home') }, 'Your rooms');
  home.style.pointerEvents = 'auto';
  element('notice').append(home);
}
