// The page's list of people. Pressing a name shows what can be done about them.
import { askingButton, make, update, type Widget } from '../ui/dom';
import { buttonWidget, rowWidget } from '../ui/settings-page';
import { LEVEL_HINTS, LEVEL_NAMES } from './boundaries';
import { ignoreButton, levelButtons, type Microphone, muteButton, removalsOf } from './controls';
import { icon, MICROPHONE, SOUND, STRUCK_OUT } from './icons';
import type { Person } from './messages';
import { initialOf } from './name-tag';
import { needsHandle } from './names';
import { describePerson, type Roster } from './roster';

export function peopleList(roster: Roster, voice: Microphone): Widget {
  const node = make('div', { className: 'persons', role: 'list' });
  let [widgets, shown]: [Widget[], readonly Person[]] = [[], []];
  const refresh = (): void => {
    if (shown !== roster.people) {
      shown = roster.people;
      const opened = node.querySelector<HTMLElement>('[open]')?.dataset.player;
      const focused = node.contains(document.activeElement) ? document.activeElement?.id : undefined;
      widgets = shown.map((person) => personWidget(roster, voice, person, person.player === opened));
      node.replaceChildren(...widgets.map((widget) => make('div', { role: 'listitem' }, widget.node)));
      if (focused) document.getElementById(focused)?.focus();
    }
    for (const widget of widgets) widget.refresh();
  };
  return { node, refresh };
}

/** Without a player, it is for everybody. */
export function levelWidget(roster: Roster, label: string, player?: string): Widget {
  const row = rowWidget({ label, hint: '', buttons: levelButtons(roster, player) });
  const note = make('p', { className: 'note' });
  const refresh = (): void => {
    const { boundaries } = roster;
    row.refresh();
    update(note, 'textContent', LEVEL_HINTS[player === undefined ? boundaries.everybody : boundaries.levelOf(player)]);
  };
  return { node: make('div', { className: 'level' }, row.node, note), refresh };
}

function personWidget(roster: Roster, voice: Microphone, person: Person, open: boolean): Widget {
  const { player, name, muted } = person;
  const own = person === roster.self;
  const face = make('span', { className: 'face', ariaHidden: 'true' }, initialOf(name));
  face.style.background = roster.colorOf(player);
  const handle = needsHandle(person, roster.people) ? `@${player}` : '';
  const about = [own ? 'You' : handle, describePerson(person, roster.accounts)];
  const allowed = make('span', { className: 'allowed' });
  const heading = [
    face,
    make('span', { className: 'who' }, make('bdi', {}, name), make('small', {}, about.filter(Boolean).join(' · '))),
    muted ? icon('muted', MICROPHONE, STRUCK_OUT) : icon('sound', SOUND),
    allowed,
  ];
  const parts = own ? [] : [levelWidget(roster, 'They may', player), actionsWidget(roster, person)];
  const top = make(own ? 'div' : 'summary', { className: 'person', id: `person-${player}` }, ...heading);
  const node = own ? make('div', {}, top) : make('details', { open, name: 'person' }, top);
  node.dataset.player = player;
  node.append(...parts.map((part) => part.node));
  const refresh = (): void => {
    const { boundaries } = roster;
    const level = boundaries.levelOf(player);
    const exception = level === boundaries.everybody ? '' : level === 'nothing' ? 'No touch' : LEVEL_NAMES[level];
    node.classList.toggle('speaking', voice.speaking.has(player));
    update(allowed, 'textContent', own ? '' : boundaries.ignores(player) ? 'Ignored' : exception);
    for (const part of parts) part.refresh();
  };
  return { node, refresh };
}

function actionsWidget(roster: Roster, person: Person): Widget {
  const { player } = person;
  const moderating = roster.mayModerate(person);
  const buttons = [ignoreButton(roster, person), ...(moderating ? [muteButton(roster, person)] : [])].map((button) => {
    const widget = buttonWidget(button);
    widget.node.id = button.id ?? '';
    return widget;
  });
  buttons[0].node.title = 'You get none of their voice, text or touch. They aren’t told';
  const removals = (moderating ? removalsOf(roster) : []).map(([sanction, label]) =>
    askingButton(`${sanction}/${player}`, label, `${label}?`, () => roster.moderate(player, sanction)),
  );
  return {
    node: make('div', { className: 'row actions' }, ...buttons.map(({ node }) => node), ...removals),
    refresh: () => buttons.forEach((button) => button.refresh()),
  };
}
