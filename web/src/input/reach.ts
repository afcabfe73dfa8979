// Where a mouse-driven hand waits beside what the cursor points at, and how it gets there without hitting anything.
import { type Quaternion, Vector3 } from 'three';
import type { Side } from '../net/protocol';
import { type Hit, isGrabbable, type Solids } from './solids';

/** The hand's 0.04 x 0.12 x 0.09 m collider, as a sheet of spheres. */
const RADIUS = 0.02;
const SPHERES = [-0.04, -0.02, 0, 0.02, 0.04].flatMap((y) => [-0.025, 0, 0.025].map((z) => new Vector3(0, y, z)));
/** A grip takes the prop that is nearest to the point this far off the palm. */
const PALM_OFFSET = 0.045;
/** The part of the hand that is brought to the cursor: the root of the fingers. */
const GRASP = new Vector3(0, -0.03, 0);

/** Metres of air around the hand. A waiting hand has more than a moving one needs, so it can always arrive. */
const PROP_GAP = 0.012;
const STATIC_GAP = 0.035;
const PATH_GAP = 0.008;
/** Shorter than the hand is thick, so that no obstacle is stepped over. */
const STRIDE = 0.015;
const FARTHEST_RETREAT = 0.3;

const UP = new Vector3(0, 1, 0);
const probe = new Vector3();

/** +1 for the right and -1 for the left: the hand's X axis that comes out of its back. */
export function outward(side: Side): number {
  return side === 'right' ? 1 : -1;
}

/** The air between the hand and the nearest surface, exact up to `limit`. */
export function clearance(solids: Solids, position: Vector3, rotation: Quaternion, limit: number): number {
  let least = limit + RADIUS;
  for (const sphere of SPHERES)
    least = solids.distance(probe.copy(sphere).applyQuaternion(rotation).add(position), least);
  return least - RADIUS;
}

/** The free place nearest to the hit, from which a grip takes that prop and not its neighbour. */
export function waitingPlace(solids: Solids, hit: Hit, eye: Vector3, side: Side, rotation: Quaternion): Vector3 {
  const back = new Vector3(outward(side), 0, 0).applyQuaternion(rotation);
  const start = hit.point.clone().sub(GRASP.clone().applyQuaternion(rotation));
  const toEye = eye.clone().sub(hit.point).normalize();
  const prop = isGrabbable(hit.body);

  // In order of preference: a later way has to be clearly better, or the hand would flit between them.
  const ways = prop ? [back, UP, back.clone().setY(0).normalize(), toEye] : [hit.normal, toEye];
  let best = { place: start.clone().addScaledVector(toEye, FARTHEST_RETREAT), cost: Infinity };
  ways.forEach((way, rank) => {
    const place = retreat(solids, start, way, rotation, prop ? PROP_GAP : STATIC_GAP);
    if (!place) return;
    const wrongProp = prop && solids.nearestProp(place.clone().addScaledVector(back, -PALM_OFFSET)) !== hit.body;
    const cost = place.distanceTo(start) + (rank > 0 ? 0.05 : 0) + (wrongProp ? 1 : 0);
    if (cost < best.cost) best = { place, cost };
  });
  return best.place;
}

/** Moves `position` up to `distance` toward `goal`, going over whatever is in the way. */
export function glide(solids: Solids, position: Vector3, rotation: Quaternion, goal: Vector3, distance: number): void {
  for (let left = distance; left > 0; left -= STRIDE) {
    const stride = Math.min(left, STRIDE);
    const direct = goal.clone().sub(position).clampLength(0, stride);
    const level = goal.clone().sub(position).setY(0).clampLength(0, stride);
    const up = UP.clone().multiplyScalar(stride);
    // A hand that is already too near something may go anywhere that isn't nearer.
    const needed = clearance(solids, position, rotation, PATH_GAP) - 1e-6;
    const step = [direct, level, level.clone().add(up).setLength(stride), up, level.clone().negate()].find(
      (way) => clearance(solids, position.clone().add(way), rotation, PATH_GAP) >= needed,
    );
    position.add(step ?? direct);
  }
}

function retreat(solids: Solids, start: Vector3, way: Vector3, rotation: Quaternion, gap: number): Vector3 | undefined {
  for (let along = RADIUS; along < FARTHEST_RETREAT;) {
    const place = start.clone().addScaledVector(way, along);
    const lacking = gap - clearance(solids, place, rotation, gap);
    if (lacking < 0.001) return place;
    along += Math.max(lacking, 0.002);
  }
  return undefined;
}
