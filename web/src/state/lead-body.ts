// Takes a player's body along with a head and hands that are drawn ahead of their frame.
import { Quaternion, Vector3 } from 'three';
import { type Joints, type Side, SIDES } from '../net/protocol';
import { compose, type Pose, positionOf, rotationOf, toPose } from '../pose';

/** What each has been moved by, in the world. */
export type Leads = Partial<Record<Side | 'head', Pose>>;

const OF_HEAD = /^(head|jaw|leftEye|rightEye)$/;
const OF_HAND = /^(left|right)(Hand|Thumb|Index|Middle|Ring|Little)/;
const OF_FOOT = /(Foot|Toes)$/;
const LIMBS = [
  ['UpperArm', 'LowerArm', 'Hand'],
  ['UpperLeg', 'LowerLeg', 'Foot'],
];

type Part = keyof Leads | 'foot' | 'trunk';
const parts = new Map<string, Part>();

/** The head and hands go exactly, the trunk goes with the top of the neck, and the feet stay. */
export function leadBody(joints: Joints, leads: Leads): Joints {
  const shift = new Vector3();
  if (joints.head && leads.head)
    shift.subVectors(positionOf(compose(leads.head, joints.head)), positionOf(joints.head));

  const led: Record<string, Pose | undefined> = {};
  for (const name in joints) {
    const pose = joints[name];
    if (!pose) continue;
    const part = partOf(name);
    const lead = part === 'foot' || part === 'trunk' ? undefined : leads[part];
    if (lead) led[name] = compose(lead, pose);
    else if (part === 'foot') led[name] = pose;
    else led[name] = [pose[0] + shift.x, pose[1] + shift.y, pose[2] + shift.z, pose[3], pose[4], pose[5], pose[6]];
  }
  for (const side of SIDES) {
    for (const limb of LIMBS) {
      const names = limb.map((bone) => side + bone);
      const [from, to] = [joints, led].map((all) => names.flatMap((name) => (all[name] ? [all[name]] : [])));
      if (from.length === 3) [led[names[0]], led[names[1]]] = span(from, to);
    }
  }
  return led;
}

function partOf(joint: string): Part {
  let part = parts.get(joint);
  if (part) return part;
  const side = OF_HAND.exec(joint)?.[1] as Side | undefined;
  part = OF_HEAD.test(joint) ? 'head' : (side ?? (OF_FOOT.test(joint) ? 'foot' : 'trunk'));
  parts.set(joint, part);
  return part;
}

/** A limb's two bones, between ends that have moved. The joint between them goes half as far as each end. */
function span(before: readonly Pose[], after: readonly Pose[]): Pose[] {
  const [from, to] = [before.map(positionOf), after.map(positionOf)];
  to[1].addVectors(to[0], to[2]).sub(from[0]).sub(from[2]).divideScalar(2).add(from[1]);
  return [0, 1].map((i) => {
    const [was, is] = [from, to].map((points) => points[i + 1].clone().sub(points[i]).normalize());
    const swing = was.dot(is) > 0 ? new Quaternion().setFromUnitVectors(was, is) : new Quaternion();
    return toPose(to[i], swing.multiply(rotationOf(before[i])));
  });
}
