// Whether a hand is busy with the panel. A frame names only the cursor's owner, and not a hand that drags.
import { Vector3 } from 'three';
import type { Input, Player, Side } from '../net/protocol';
import { positionOf, relative, rotationOf } from '../pose';
import { menuStateOf, PANEL_HEIGHT, PANEL_WIDTH } from './wire';

/** Metres within which the library gives a grip to the panel. */
const GRIP_DISTANCE = 0.1;

export function isAtPanel(player: Player | undefined, input: Input, side: Side): boolean {
  const [{ panel }, hand] = [menuStateOf(player), input[side]];
  if (!panel || !hand) return false;
  if (panel.hand === side || gap(positionOf(relative(panel.pose, hand.pose))) < GRIP_DISTANCE) return true;

  const aim = relative(panel.pose, hand.aim ?? hand.pose);
  const [from, way] = [positionOf(aim), new Vector3(0, 0, -1).applyQuaternion(rotationOf(aim))];
  return from.z > 0 && way.z < 0 && gap(from.addScaledVector(way, -from.z / way.z).setZ(0)) === 0;
}

/** From a point in the panel's frame to the panel. */
function gap({ x, y, z }: Vector3): number {
  return Math.hypot(Math.max(Math.abs(x) - PANEL_WIDTH / 2, 0), Math.max(Math.abs(y) - PANEL_HEIGHT / 2, 0), z);
}
