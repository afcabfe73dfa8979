// /admin: the server's people, rooms, models, characters and credits.
import { isAtLeast, me } from '../../net/me';
import { invitationsView } from '../invitations';
import { box, link, title } from '../kit/parts';
import { startShell, type View } from '../kit/shell';
import '../site.css';
import { avatarsView } from './avatars';
import { catalogueView } from './catalogue';
import { creditsView } from './credits';
import { instructionsView, modelsView } from './minds';
import { roomsView } from './rooms';
import { usersView } from './users';

const notForYou: View = async () => [
  title('This page is for admins', 'The server’s owner can make you one.'),
  box('actions', link('home', 'Go to your rooms', 'button main')),
];

startShell('admin', async () => {
  if (!isAtLeast('admin')) return [{ id: 'admin', label: 'Admin', view: notForYou }];
  return [
    me.accounts && { id: 'users', label: 'People', view: usersView },
    me.accounts && { id: 'invitations', label: 'Invitations', view: invitationsView },
    { id: 'rooms', label: 'Rooms', view: roomsView },
    { id: 'models', label: 'Models', view: modelsView },
    { id: 'instructions', label: 'Instructions', view: instructionsView },
    { id: 'characters', label: 'Characters', view: catalogueView },
    me.accounts && { id: 'avatars', label: 'Avatars', view: avatarsView },
    { id: 'credits', label: 'Credits', view: creditsView },
  ].filter((section) => section !== false);
});
