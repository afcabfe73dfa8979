// The 3D page's way to the rooms and the account. Alone, it is only the offer to invite friends.
import { me } from '../net/me';
import { make } from '../ui/dom';

/** For the toolbar. Undefined while the server is used alone. */
export function accountButton(): HTMLElement | undefined {
  if (!me.accounts) return undefined;
  const title = `Signed in as ${me.display_name || me.name}`;
  return make('button', { id: 'open-home', title, onclick: () => location.assign('home') }, 'Rooms');
}

/** For the end of the settings. Undefined once there are accounts. */
export function inviteLink(): HTMLElement | undefined {
  if (me.accounts) return undefined;
  return make('button', { id: 'invite-friends', onclick: () => location.assign('join') }, 'Invite friends…');
}
