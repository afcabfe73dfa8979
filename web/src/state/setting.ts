// Which view the page shows, and all that decides how the surroundings look in it.
import { type Environment, type Finish, type Place, PLAIN_ENVIRONMENT, type Scan } from '../net/surroundings';

export type ViewKind = 'studio' | 'stage' | 'replica' | 'passthrough';

/** It is replaced whole, and only when something in it changes. */
export interface Setting {
  view: ViewKind;
  scan: Scan | null;
  environment: Environment;
}

/**
 * What the world is seen through: the player's `eyes`, the stage's `portrait` camera, or a headset in `passthrough`.
 * That is `unplaced` until the server has the room in the headset's coordinates. The `chat` page shows one character's
 * portrait as if on the stage, whatever the place.
 */
export type Sight = 'eyes' | 'portrait' | 'chat' | 'passthrough' | 'unplaced';

const VIEWS = { scene: 'studio', stage: 'stage', room: 'replica' } as const;

/** `last` itself, if nothing differs from it. */
export function settingOf(place: Place, environment: Environment, sight: Sight, last?: Setting): Setting {
  const next: Setting =
    sight === 'unplaced' || sight === 'chat'
      ? { view: sight === 'chat' ? 'stage' : 'passthrough', scan: null, environment: PLAIN_ENVIRONMENT }
      : { view: sight === 'passthrough' ? sight : VIEWS[place.kind], scan: place.scan, environment };
  return last?.view === next.view && last.scan === next.scan && last.environment === next.environment ? last : next;
}

/** What is `real` is seen through the headset, and only hides what is behind it. What is `absent` hides nothing. */
export type Presence = 'drawn' | 'real' | 'absent';

/** The labels of the surfaces that keep the outdoors out of sight. */
const ENCLOSING = ['wall', 'ceiling', 'door', 'window'];

/** In passthrough what is hidden is real again. If the outdoors was asked for, it and the windows make way for that. */
export function presenceOf({ view, environment }: Setting, label: string, { visible }: Finish): Presence {
  const { sky, ground } = environment;
  if (visible) return 'drawn';
  if (view !== 'passthrough') return visible === undefined ? 'drawn' : 'absent';
  const yields = label === 'window' || (visible === false && ENCLOSING.includes(label));
  return yields && (sky.visible || ground.visible) ? 'absent' : 'real';
}
