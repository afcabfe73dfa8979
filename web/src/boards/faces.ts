// Where ink and pictures go: the faces of tagged bodies, and of a scan's screen.
import { type Ray, Vector3 } from 'three';
import { type Body, partsOf } from '../net/protocol';
import type { Scan, Surface } from '../net/surroundings';
import { compose, type Pose, positionOf, relative, rotationOf, scenePose, toPose } from '../pose';
import { bodyPose, type Room, selection } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { broadside, panelOf } from '../view/room/furniture';

/** A rectangle about the origin of `pose`, which is in the world. It looks along +Z. */
export interface Face {
  pose: Pose;
  width: number;
  height: number;
}

export const PORTABLE_BOARD = 'portable whiteboard';

/** Metres of floor before a screen, with less than which it was scanned back to front. */
const VIEWING_ROOM = 0.6;
/** Metres: clear of what the replica draws there. */
const OFF_PANEL = 0.006;
const HALF_TURN: Pose = [0, 0, 0, 0, 1, 0, 0];

const withTags = selection((body) => body.tag && partsOf(body)[0]?.box);

export function tagged({ bodies }: Room, tag: 'whiteboard' | 'screen'): Body[] {
  return withTags(bodies).filter((body) => body.tag === tag);
}

/** The +Z side of a tagged body's first part. */
export function faceOf(body: Body, snapshot: Snapshot | undefined): Face {
  const { pose, box: [width, height, depth] = [0, 0, 0] } = partsOf(body)[0];
  const part = compose(bodyPose(body, snapshot), scenePose(pose));
  return { pose: compose(part, scenePose([0, 0, depth / 2])), width, height };
}

/** Of the screen that shows the largest picture, on the side that faces the room. */
export function scannedScreen(scan: Scan): Face | undefined {
  const pictureWidth = ({ width, height }: Face): number => Math.min(width, (16 / 9) * height);
  return scan.surfaces
    .filter(({ label }) => label === 'screen')
    .map((surface) => frontOf(broadside(surface), scan))
    .sort((a, b) => pictureWidth(b) - pictureWidth(a))
    .at(0);
}

function frontOf(surface: Surface, scan: Scan): Face {
  const { x, y, front } = panelOf(surface);
  const [ahead, behind] = [surface.pose, compose(surface.pose, HALF_TURN)];
  const side = roomBefore(ahead, scan) < Math.min(front + VIEWING_ROOM, roomBefore(behind, scan)) ? behind : ahead;
  const pose = compose(side, scenePose([0, (y[0] + y[1]) / 2, front + OFF_PANEL]));
  return { pose, width: x[1] - x[0], height: y[1] - y[0] };
}

/** Metres along +Z to the first wall that faces it, or else to where the floor ends. */
function roomBefore(pose: Pose, { floor, surfaces }: Scan): number {
  const local = (point: Vector3): Vector3 => positionOf(relative(pose, toPose(point, rotationOf(pose))));
  const edges = floor.map((corner, i) => [corner, floor[(i + 1) % floor.length]].map(positionOf));
  const crossings = (lines: Vector3[][]): number[] =>
    lines
      .map((ends) => ends.map(local))
      .filter(([a, b]) => a.x < 0 !== b.x < 0)
      .map(([a, b]) => a.z + ((b.z - a.z) * a.x) / (a.x - b.x));
  const normalOf = (of: Pose): Vector3 => new Vector3(0, 0, 1).applyQuaternion(rotationOf(of));
  const facing = surfaces
    .filter((wall) => wall.label === 'wall' && normalOf(wall.pose).dot(normalOf(pose)) < 0)
    .map((wall) => [-0.5, 0.5].map((end) => positionOf(compose(wall.pose, scenePose([end * wall.size[0], 0, 0])))));
  const farEdge = Math.max(0, ...crossings(edges));
  return Math.min(farEdge, ...crossings(facing).filter((z) => z > 0));
}

/** Where a ray from before the face meets its plane, in its frame. */
export function pointOn({ pose }: Face, ray: Ray): Vector3 | undefined {
  const back = rotationOf(pose).invert();
  const from = ray.origin.clone().sub(positionOf(pose)).applyQuaternion(back);
  const way = ray.direction.clone().applyQuaternion(back);
  return from.z > 0 && way.z < 0 ? from.addScaledVector(way, -from.z / way.z) : undefined;
}
