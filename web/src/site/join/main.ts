// /join: every way in. A link's token is after its `#`, which a browser sends to no server.
import { learnMe, me } from '../../net/me';
import { make } from '../../ui/dom';
import { Live, type Redraw } from '../kit/live';
import type { Child } from '../kit/parts';
import { brand } from '../kit/shell';
import '../site.css';
import { firstAccount, ownerless, pairing, signIn } from './forms';
import { goOn } from './onward';
import { offerOf } from './tokens';

async function draw(redraw: Redraw): Promise<Child[]> {
  await learnMe();
  const given = new URLSearchParams(location.hash.slice(1));
  const token = given.get('invite') ?? given.get('reset') ?? given.get('setup');
  if (token !== null) return offerOf(token, redraw);
  if (!me.accounts && me.role === 'owner') return firstAccount();
  if (!me.accounts || me.needs_owner) return ownerless();
  if (given.has('pair') || location.pathname === '/pair') return pairing(given.get('pair') ?? '');
  if (me.role === 'stranger') return signIn();
  goOn();
  return ['You are signed in.'];
}

async function show(): Promise<void> {
  await page.redraw();
  document.title = `${page.node.querySelector('h1')?.textContent ?? 'Sign in'} · Tactus`;
  page.node.querySelector<HTMLElement>('input:not([hidden])')?.focus({ preventScroll: true });
}

const page = new Live(draw);
page.node.classList.add('card');
document.body.prepend(make('main', { className: 'door' }, brand('./'), page.node));
addEventListener('hashchange', () => void show());
void show();
