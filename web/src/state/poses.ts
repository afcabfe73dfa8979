// Bodies' poses by name. One moment's are the last one's with a few changed, so what rests costs nothing.
import type { Pose } from '../pose';

/** A Map will do. */
export interface Poses extends Iterable<[string, Pose]> {
  get(name: string): Pose | undefined;
}

/** Changes that are carried along after their bodies have come to rest, before they are filed with the others. */
const MOST_STALE = 16;

class Amended implements Poses {
  constructor(
    readonly resting: Poses,
    readonly changed: ReadonlyMap<string, Pose>,
  ) {}

  get(name: string): Pose | undefined {
    return this.changed.get(name) ?? this.resting.get(name);
  }

  *[Symbol.iterator](): Iterator<[string, Pose]> {
    for (const [name, pose] of this.resting) yield [name, this.changed.get(name) ?? pose];
  }
}

/** `poses` with some of its bodies moved. It takes over `changes`. */
export function amend(poses: Poses, changes: Map<string, Pose>): Poses {
  if (changes.size === 0) return poses;
  if (!(poses instanceof Amended)) return new Amended(poses, changes);
  poses.changed.forEach((pose, name) => changes.has(name) || changes.set(name, pose));
  return new Amended(poses.resting, changes);
}

/** Likewise, for poses that will be amended in their turn, again and again. */
export function advance(poses: Poses, changes: Map<string, Pose>): Poses {
  const stale = poses instanceof Amended ? poses.changed.size - changes.size : 0;
  return amend(stale > MOST_STALE ? new Map(poses) : poses, changes);
}

/** Visits each body of `to` whose pose isn't the very one that it has in `from`. */
export function forEachMoved(from: Poses, to: Poses, visit: (name: string, pose: Pose) => void): void {
  const check = (name: string, pose = to.get(name)): void => {
    if (pose && pose !== from.get(name)) visit(name, pose);
  };
  if (restingOf(from) !== restingOf(to)) {
    for (const [name, pose] of to) check(name, pose);
    return;
  }
  const changed = to instanceof Amended ? to.changed : undefined;
  changed?.forEach((pose, name) => check(name, pose));
  if (from instanceof Amended) for (const name of from.changed.keys()) if (!changed?.has(name)) check(name);
}

function restingOf(poses: Poses): Poses {
  return poses instanceof Amended ? poses.resting : poses;
}
