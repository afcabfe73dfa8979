// /home: one's rooms, what is written in them, and one's account.
import { ask } from '../../net/ask';
import { isAtLeast, me } from '../../net/me';
import { invitationsView } from '../invitations';
import { startShell, type View } from '../kit/shell';
import '../site.css';
import { accountView } from './account';
import { charactersView } from './characters';
import { type Credits, creditsView } from './credits';
import { historyView } from './history';
import { roomList } from './room-list';
import { roomPage } from './room-page';
import { threadsView } from './threads';

const roomsView: View = (redraw, { parts: [id] }) => (id ? roomPage(id, redraw) : roomList());

/** If that can't be told, the section is there to say why, and the rest of the page works. */
function isMetered(): Promise<boolean> {
  return ask<Credits>('GET', 'credits').then(
    ({ on }) => on,
    () => true,
  );
}

startShell('home', async () => {
  const member = isAtLeast('member');
  const metered = member && (await isMetered());
  return [
    { id: 'rooms', label: 'Rooms', view: roomsView },
    { id: 'history', label: 'History', view: historyView },
    { id: 'forum', label: 'Forum', view: threadsView('forum') },
    { id: 'journals', label: 'Journals', view: threadsView('journal') },
    member && { id: 'characters', label: 'Characters', view: charactersView },
    member && me.accounts && { id: 'invitations', label: 'Invitations', view: invitationsView },
    metered && { id: 'credits', label: 'Credits', view: creditsView },
    me.accounts && { id: 'account', label: 'Account', view: accountView },
  ].filter((section) => section !== false);
});
