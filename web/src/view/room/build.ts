// A scan and its edits as a few meshes.
import { type Mesh, Vector2 } from 'three';
import type { Scan, Surface } from '../../net/surroundings';
import { compose, type Pose } from '../../pose';
import { presenceOf, type Setting } from '../../state/setting';
import { isNear } from '../outline';
import { Batch } from './batch';
import { addFurniture, broadside, isHung } from './furniture';
import { Kit } from './kit';
import { isOpening, type Layout, layOut, Upright } from './layout';
import { addShell } from './shell';

const SHELL = ['wall', 'floor', 'ceiling'];
/** Metres from a cut, within which a picture or a screen goes with the wall that it hung on. */
const HUNG = 0.15;
/** Metres beyond the floor, at which a door or a picture is the next room's. */
const NEXT_DOOR = 0.5;
/** Metres before its front, within which a wall shows that a piece was scanned back to front. */
const BLOCKED = 0.2;
const HALF_TURN: Pose = [0, 0, 0, 0, 1, 0, 0];

/** The caller disposes of their geometries. */
export function buildRoom(setting: Setting): Mesh[] {
  if (!setting.scan) return [];
  const scan = withoutStrays(setting.scan);
  const batch = new Batch();
  const layout = layOut(scan, setting.environment);
  addShell(batch, scan, layout, setting);

  const cuts = layout.openings.filter(({ surface }) => !surface);
  for (const surface of scan.surfaces.map(broadside)) {
    const finish = setting.environment.finishes[surface.id] ?? {};
    const presence = presenceOf(setting, surface.label, finish);
    if (presence === 'absent' || SHELL.includes(surface.label) || isOpening(surface.label)) continue;
    if (isHung(surface) && cuts.some((cut) => cut.overlap(new Upright(surface.pose, surface.size), HUNG))) continue;
    addFurniture(new Kit(batch, frameOf(surface, layout), presence === 'real'), surface, finish.color, scan.height);
  }
  return batch.meshes();
}

/** A headset also reports planes that it knows from elsewhere in the house, which would float over the lawn. */
function withoutStrays(scan: Scan): Scan {
  const floor = scan.floor.map(([x, , z]) => new Vector2(x, z));
  const belongs = ({ label, outline, wall, pose: [x, , z] }: Surface): boolean =>
    !outline || wall !== undefined || SHELL.includes(label) || isNear(floor, new Vector2(x, z), NEXT_DOOR);
  return { ...scan, surfaces: scan.surfaces.filter(belongs) };
}

/** Its pose, turned round if its doors or its picture would face a wall. */
function frameOf({ pose, size }: Surface, { walls }: Layout): Pose {
  const piece = new Upright(pose, size);
  const facesWall = walls.some(
    (wall) => wall.normal.dot(piece.normal) < 0 && (wall.overlap(piece, size[2] / 2 + BLOCKED)?.ahead ?? 0) > 0,
  );
  return facesWall ? compose(pose, HALF_TURN) : pose;
}
