// Slows the walk of a player who has hold of a character. At a full stride they would tear their hand away.
import { type HandInput, type Player, SIDES } from '../net/protocol';

/** Of the stick's travel. */
const MOST_PUSH = 0.6;

export function paced(stick: HandInput['stick'], self: Player | undefined): HandInput['stick'] {
  const push = Math.hypot(...stick);
  if (push <= MOST_PUSH || SIDES.every((side) => self?.[side]?.holding_character === undefined)) return stick;
  return [(stick[0] * MOST_PUSH) / push, (stick[1] * MOST_PUSH) / push];
}
