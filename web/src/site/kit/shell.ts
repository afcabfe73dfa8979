// The frame of /home and /admin: who is signed in, the sections, and the view that the address names.
import { ask, whenSignedOut } from '../../net/ask';
import { goToSignIn, isAtLeast, learnMe, me } from '../../net/me';
import { make } from '../../ui/dom';
import { withSession } from '../../ui/session';
import { dangerButton } from './dialogs';
import { action } from './forms';
import { Live, type Redraw } from './live';
import { box, type Child, initial, link, own } from './parts';

/** From `#SECTION/PART/PART?QUERY`. */
export interface Where {
  parts: string[];
  query: URLSearchParams;
}

export type View = (redraw: Redraw, where: Where) => Promise<Child[]>;

export interface Section {
  id: string;
  label: string;
  view: View;
}

const content = make('main', {});
const header = make('header', {});

/** `sections` is called once it is known who is here. If it throws, the page says why. */
export function startShell(area: 'home' | 'admin', sections: () => Promise<Section[]>): void {
  const nav = make('nav', { ariaLabel: 'Sections' });
  const page = new Live(async () => {
    await learnMe();
    if (me.role === 'stranger') {
      goToSignIn();
      return [];
    }
    showHeader(area);
    const all = await sections();
    nav.replaceChildren(...all.map(({ id, label }) => link(`#${id}`, label)));
    window.onhashchange = () => void follow(all, nav, true);
    void follow(all, nav, false);
    return [box('frame', nav, content)];
  });
  whenSignedOut(goToSignIn);
  // The back button would otherwise show what was here to whoever comes after signing out.
  addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
  document.body.prepend(header, page.node);
  void page.redraw();
}

export function brand(href: string): HTMLElement {
  const logo = make('img', { src: 'icon.svg', alt: '', width: 30, height: 30 });
  return make('a', { className: 'brand', href }, logo, make('span', {}, 'Tactus'));
}

export function showHeader(area: string): void {
  const areas = isAtLeast('admin') ? [link('home', 'Home'), link('admin', 'Admin')] : [];
  for (const each of areas) each.ariaCurrent = each.getAttribute('href') === area ? 'true' : null;
  const name = me.display_name || me.name;
  const who = make('a', { className: 'who', href: 'home#account', title: 'Your account' }, initial(me.name), own(name));
  header.replaceChildren(
    brand('home'),
    make('nav', { ariaLabel: 'Pages' }, ...areas),
    me.accounts ? box('actions', who, signOutButton()) : link('join', 'Invite friends', 'button main'),
  );
}

function signOutButton(): HTMLElement {
  const run = (): Promise<void> => ask('POST', 'logout', {}).then(leave);
  const warning = 'A guest has no password, so you will need an invitation to come back.';
  return me.role === 'guest'
    ? dangerButton('Sign out', { question: 'Sign out?', warning, run })
    : action('Sign out', run);
}

/** Drafts mustn't wait for the next person at this browser. */
export function leave(): void {
  whenSignedOut(() => {});
  withSession((storage) => storage.clear());
  location.replace('join');
}

async function follow(sections: Section[], nav: HTMLElement, moved: boolean): Promise<void> {
  const { hash } = location;
  const [, path, query] = /^#?([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const [id, ...parts] = path.split('/');
  const section = sections.find((each) => each.id === id) ?? sections[0];
  for (const each of document.querySelectorAll('dialog')) each.close();
  sections.forEach((each, i) => (nav.children[i].ariaCurrent = each === section ? 'page' : null));
  // A part goes into a route's path, where nothing but an id belongs.
  const ids = section.id === id ? parts.filter((part) => /^[\w-]+$/.test(part)) : [];
  const view = new Live((redraw) => section.view(redraw, { parts: ids, query: new URLSearchParams(query) }));
  content.ariaBusy = 'true';
  await view.redraw();
  if (location.hash !== hash) return;
  const control = document.activeElement?.closest('[role="search"], .chooser');
  content.ariaBusy = null;
  content.replaceChildren(view.node);
  const heading = view.node.querySelector('h1');
  document.title = `${heading?.textContent ?? section.label} · Tactus`;
  nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  if (!moved) return;
  scrollTo(0, 0);
  const same = control && view.node.querySelector<HTMLElement>(control.role ? '[type="search"]' : '.chooser select');
  (same ?? heading)?.focus({ preventScroll: true });
}

/** Its words go in the address, as `q`, so that the back button returns to the results. */
export function searchForm(label: string, base: string, { query }: Where): HTMLElement {
  const input = make('input', { type: 'search', ariaLabel: label, placeholder: label, value: query.get('q') ?? '' });
  const go = (): void => {
    const words = input.value.trim();
    location.hash = words ? `${base}${base.includes('?') ? '&' : '?'}${new URLSearchParams({ q: words })}` : base;
  };
  input.oninput = () => input.value === '' && go();
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    go();
  };
  return make('form', { className: 'beside', role: 'search', onsubmit }, input, make('button', {}, 'Search'));
}
