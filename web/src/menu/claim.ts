// Whether a hand is busy with the panel. A frame names only the cursor's owner, and not a hand that drags.
import { Vector3 } from 'three';
import type { HandInput, Input, Player, Side } from '../net/protocol';
import { compose, type Pose, positionOf, relative, rotationOf } from '../pose';
import { menuStateOf, PANEL_HEIGHT, PANEL_WIDTH, SIDE_POSE } from './wire';

/** Metres within which the library gives a grip to the panel. */
const GRIP_DISTANCE = 0.1;

export function isAtPanel(player: Player | undefined, input: Input, side: Side): boolean {
  const [{ panel }, hand] = [menuStateOf(player), input[side]];
  if (!panel || !hand) return false;
  return panel.hand === side || [panel.pose, compose(panel.pose, SIDE_POSE)].some((leaf) => isAt(leaf, hand));
}

function isAt(leaf: Pose, hand: HandInput): boolean {
  if (gap(positionOf(relative(leaf, hand.pose))) < GRIP_DISTANCE) return true;
  const aim = relative(leaf, hand.aim ?? hand.pose);
  const [from, way] = [positionOf(aim), new Vector3(0, 0, -1).applyQuaternion(rotationOf(aim))];
  return from.z > 0 && way.z < 0 && gap(from.addScaledVector(way, -from.z / way.z).setZ(0)) === 0;
}

/** From a point in the panel's frame to the panel. */
function gap({ x, y, z }: Vector3): number {
  return Math.hypot(Math.max(Math.abs(x) - PANEL_WIDTH / 2, 0), Math.max(Math.abs(y) - PANEL_HEIGHT / 2, 0), z);
}
