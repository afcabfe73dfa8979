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
/** Metres from the wrist along the forearm, which is as thick as the library's. */
const FOREARM = [0, 0.04, 0.08, 0.12, 0.16, 0.2];
const FOREARM_RADIUS = 0.03;
/** Any more, and the hand would no longer look ready to take what it waits beside. */
const MOST_RAISE = 0.007;
const WRIST = new Vector3(0, 0.06, 0);

/** Metres of air around a hand that waits by a prop, waits by something static, or is on its way. */
const PROP_GAP = 0.012;
export const STATIC_GAP = 0.035;
const CRUISING_GAP = 0.06;
/** The air that is given up for each metre nearer the goal. */
const APPROACH_SLOPE = 0.2;
/** Metres from the goal, on the level, within which any clear straight line will do, such as one down the side of a prop. */
const FINAL_APPROACH = 0.12;
const HEADROOM = 0.35;
/** Speed is CREEP m/s, plus what would cross the air around the hand in BRAKING_SECONDS. */
const CREEP = 0.1;
const BRAKING_SECONDS = 0.03;
const OPEN_AIR = 0.1;
/** Seconds. The server joins two inputs by a straight line, which must not be longer than the air is wide. */
const LONGEST_STEP = 0.03;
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
    const handicap = rank > 0 ? 0.05 : 0;
    if (best.cost <= handicap + RADIUS) return;
    const place = retreat(solids, start, way, rotation, prop ? PROP_GAP : STATIC_GAP);
    if (!place) return;
    const wrongProp = prop && solids.nearestProp(place.clone().addScaledVector(back, -PALM_OFFSET)) !== hit.body;
    const cost = place.distanceTo(start) + handicap + (wrongProp ? 1 : 0);
    if (cost < best.cost) best = { place, cost };
  });
  return best.place;
}

/** A place raised a little, if the forearm of a hand there would brush a prop. */
export function withArmClear(solids: Solids, place: Vector3, rotation: Quaternion, shoulder: Vector3): Vector3 {
  const wrist = WRIST.clone().applyQuaternion(rotation).add(place);
  const along = shoulder.clone().sub(wrist).normalize();
  const wanted = FOREARM_RADIUS + PROP_GAP;
  const airAt = (metres: number): number =>
    solids.distanceToProp(probe.copy(wrist).addScaledVector(along, metres), wanted);
  let raise = 0;
  for (let lacking = Infinity; lacking > 0.001 && raise < MOST_RAISE; raise += lacking) {
    lacking = wanted - Math.min(...FOREARM.map(airAt));
    wrist.y += lacking;
  }
  return place.clone().addScaledVector(UP, Math.min(raise, MOST_RAISE));
}

/**
 * Moves `position` up to `distance` toward `goal`, in an arc over whatever is in the way. The simulated hand cuts
 * corners and overshoots them, so the nearer anything is, the slower this goes.
 */
export function glide(
  { solids, eye }: { solids: Solids; eye: Vector3 },
  position: Vector3,
  rotation: Quaternion,
  goal: Vector3,
  distance: number,
  seconds: number,
): void {
  const airAt = (step: Vector3, limit: number): number =>
    clearance(solids, position.clone().add(step), rotation, limit);
  const [air, airAtGoal] = [position, goal].map((point) => Math.max(clearance(solids, point, rotation, OPEN_AIR), 0));
  const least = Math.min(0.7 * airAtGoal, PROP_GAP);
  const allowed = Math.min(distance, (CREEP + air / BRAKING_SECONDS) * Math.min(seconds, LONGEST_STEP));

  const near = goal.clone().sub(position).setY(0).length() < FINAL_APPROACH;
  if (near && isClear(solids, position, rotation, goal, Math.min(0.7 * PROP_GAP, air))) {
    position.add(goal.clone().sub(position).clampLength(0, allowed));
    return;
  }
  for (let left = allowed; left > 0; left -= STRIDE) {
    const stride = Math.min(left, STRIDE);
    const ahead = goal.clone().sub(position);
    const wanted = Math.min(CRUISING_GAP, least + APPROACH_SLOPE * Math.max(ahead.length() - stride, 0));
    const direct = ahead.clone().clampLength(0, stride);
    const level = ahead.setY(0).clampLength(0, stride);
    const up = UP.clone().multiplyScalar(stride);
    // Backing off as it rises takes it out from under an overhang.
    const back = eye.clone().sub(position).setLength(stride);
    const ways = [direct, level, level.clone().add(up).setLength(stride), back, up];

    // A hand that is already too near something must gain air as it goes, or failing that lose none.
    const present = airAt(new Vector3(), wanted);
    const keeping = (needed: number): Vector3 | undefined => ways.find((way) => airAt(way, wanted) >= needed - 1e-6);
    position.add(keeping(Math.min(wanted, present + stride / 2)) ?? keeping(present) ?? direct);
  }
}

function isClear(solids: Solids, from: Vector3, rotation: Quaternion, to: Vector3, gap: number): boolean {
  const steps = Math.ceil(from.distanceTo(to) / STRIDE);
  for (let step = 1; step < steps; step++) {
    if (clearance(solids, from.clone().lerp(to, step / steps), rotation, gap) < gap - 1e-6) return false;
  }
  return true;
}

/** The first place along `way` that has `gap` of air, and is open above so that a hand can come down to it. */
function retreat(solids: Solids, start: Vector3, way: Vector3, rotation: Quaternion, gap: number): Vector3 | undefined {
  for (let along = RADIUS; along < FARTHEST_RETREAT;) {
    const place = start.clone().addScaledVector(way, along);
    const lacking = gap - clearance(solids, place, rotation, gap);
    if (lacking > 0.001) along += Math.max(lacking, 0.002);
    else if (isClear(solids, place, rotation, place.clone().addScaledVector(UP, HEADROOM), 0.8 * gap)) return place;
    else along += STRIDE / 2;
  }
  return undefined;
}
