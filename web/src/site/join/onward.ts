// Where /join leads once somebody is signed in: only ever to one of this server's own pages.
import { pageOf } from '../../net/ask';
import { me } from '../../net/me';

const PAGES = ['/', '/index.html', '/home', '/admin'];

/** From `?next=`. A redirect leaves that page's fragment on this one's address. */
export function wantedPage(here: URL): string | undefined {
  const next = here.searchParams.get('next');
  if (!next || !PAGES.includes(next.split(/[?#]/)[0])) return undefined;
  return next.includes('#') || /^#(invite|reset|setup|pair)\b/.test(here.hash) ? next : next + here.hash;
}

/** It takes this page's place in the history, and with it any token. */
export function goOn(): void {
  location.replace(me.role === 'guest' && me.room ? pageOf(me.room) : (wantedPage(new URL(location.href)) ?? 'home'));
}
