// The Character and Anatomy tabs, which work the study.
import type { Tool } from '../study/editor';
import { titleOf } from '../study/skin';
import type { Study } from '../study/study';
import { bodyRows } from './body-tab';
import { type Button, choice, forHost, grid, type Page, reading, type Row, type Tab } from './rows';

type Kind = 'organs' | 'bones' | 'skin';

const SWITCH = [
  [false, 'Off'],
  [true, 'On'],
] as const;
const TOOLS: readonly (readonly [Tool | undefined, string])[] = [
  [undefined, 'Off'],
  ['pin', 'Pin'],
  ['drag', 'Drag'],
];
const RADII = [0.02, 0.04, 0.08].map((metres) => [metres, `${100 * metres} cm`] as const);
const FEELINGS = ['happy', 'sad', 'angry', 'relaxed', 'surprised'];
/** VRM 1.0's names. */
const FACES = { blinkLeft: 'Wink', aa: 'Aa', ee: 'Ee', oh: 'Oh', ou: 'Ou' };
const SOFT_PART = /brain|heart|lung|liver|stomach|kidney|gut/;
const NOBODY = reading('Character', 'A scene lists its characters', () => 'There is none in this room');

export function characterTabs(study: Study, online: () => boolean, switches: readonly Row[]): Tab[] {
  const rows = characterRows(study, online);
  const who = (): Row[] => {
    const { names } = study;
    if (names.length < 2) return [];
    const buttons = names.map((name) => ({
      label: name,
      run: () => study.select(name),
      selected: () => study.name === name,
    }));
    return grid('The character that these rows work', buttons);
  };
  const page = (own: () => Row[]) => (): Page => ({ rows: study.name === undefined ? [NOBODY] : [...who(), ...own()] });
  return [
    { label: 'Character', page: page(() => rows) },
    { label: 'Body', page: page(bodyRows(study, online, switches)) },
    { label: 'Anatomy', page: page(anatomyRows(study, online)) },
  ];
}

function characterRows(study: Study, enabled: () => boolean): Row[] {
  const edited = (): boolean => enabled() && study.edits > 0;
  const face = (name: string, label: string): Button => ({
    label,
    run: () => study.express(name),
    selected: () => study.expression === name,
    enabled,
  });
  const views = [
    [false, 'Your own'],
    [true, 'Embody'],
  ] as const;
  const changes = forHost(
    choice(
      'Edit skin',
      'Pull the trigger or pinch at the skin: pin it to your fingertip, or drag it',
      TOOLS,
      () => study.tool,
      (tool) => study.edit(tool),
      enabled,
    ),
    choice(
      'Brush',
      'How far round the spot an edit reaches',
      RADII,
      () => study.radius,
      (radius) => (study.radius = radius),
    ),
    {
      label: 'Edits',
      hint: 'They are kept with the avatar, for everyone',
      buttons: [
        { label: 'Undo', run: () => study.undo(false), enabled: edited },
        { label: 'Undo all', run: () => study.undo(true), enabled: edited },
      ],
    },
    choice(
      'Stasis',
      'Holds them still. Editing does too',
      SWITCH,
      () => study.character?.stasis ?? false,
      (on) => study.setStasis(on),
      enabled,
    ),
    choice(
      'View',
      'See from their eyes, or leave them for your own',
      views,
      () => study.embodied,
      (on) => study.embody(on),
      enabled,
    ),
  );
  return [
    choice(
      'Shell',
      'Shows the skin that touch is measured against, and names what you touch',
      SWITCH,
      () => study.shell,
      (on) => study.showShell(on),
    ),
    ...changes,
    {
      label: 'Feeling',
      hint: 'Shows it for a few seconds',
      buttons: FEELINGS.map((name) => face(name, titleOf(name))),
    },
  ].concat({
    label: 'Face',
    hint: 'Shows it for a few seconds',
    buttons: Object.entries(FACES).map(([name, label]) => face(name, label)),
  });
}

function anatomyRows(study: Study, enabled: () => boolean): () => Row[] {
  let kind: Kind = 'organs';
  const kinds = [
    ['organs', 'Organs'],
    ['bones', 'Bones'],
    ['skin', 'Skin'],
  ] as const;
  const fixed = [
    choice(
      'Anatomy',
      'Shows the skeleton and the main organs through the skin',
      SWITCH,
      () => study.anatomy,
      (on) => study.showAnatomy(on),
    ),
    choice(
      'Skeleton',
      'Shows the joints that move them, through the skin',
      SWITCH,
      () => study.skeleton,
      (on) => (study.skeleton = on),
    ),
    choice(
      'Point to',
      'Choose a part below, and they point to it',
      kinds,
      (): Kind => kind,
      (to) => (kind = to),
    ),
  ];
  return () => {
    const skin = study.fetchSkin();
    if (!skin) return [...fixed, reading('Parts', '', () => 'Waiting for the server')];
    const inner = skin.organs.map(({ name }) => name).filter((name) => SOFT_PART.test(name) === (kind === 'organs'));
    const buttons = (kind === 'skin' ? skin.ownRegions : inner).map((name) => ({
      label: titleOf(name),
      run: () => study.pointTo(study.part === name ? undefined : name),
      selected: () => study.part === name,
      enabled,
    }));
    return [...fixed, ...grid('They point to it. Choose it again to stop', buttons)];
  };
}
