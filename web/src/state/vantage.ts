// Where the player's tracking space is drawn from: their origin, or the eyes of a character whom they embody.
import type { Player } from '../net/protocol';
import { compose, IDENTITY, type Pose } from '../pose';

/** `head` is the newest tracked one. Embodied, it turns the view and doesn't move it. */
export function vantageOf(self: Player | undefined, [x, y, z]: Pose): Pose {
  if (!self?.embodied) return self?.origin ?? IDENTITY;
  const { eyes, turn } = self.embodied;
  return compose([...eyes, ...turn], [-x, -y, -z, 0, 0, 0, 1]);
}
