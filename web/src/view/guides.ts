// What is drawn only to guide the player: outlines on targets, aim rays and empty sockets.
import { Group, type Object3D } from 'three';
import { type Side, SIDES } from '../net/protocol';
import type { Room } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { AimRay } from './aim-ray';
import { Highlight } from './highlight';
import { SocketsView, vacancies } from './sockets';
import type { Viewer } from './viewer';

/** The name of the body that each hand would take. */
export type Targets = Partial<Record<Side, string | null>>;

export class Guides extends Group {
  private readonly highlight = new Highlight();
  private readonly sockets = new SocketsView();
  private readonly rays: Record<Side, AimRay> = { left: new AimRay(), right: new AimRay() };

  constructor(private readonly bodies: Object3D) {
    super();
    this.add(this.highlight, this.sockets, this.rays.left, this.rays.right);
  }

  /** Call it once the bodies have been placed. */
  update(room: Room, snapshot: Snapshot, targets: Targets, viewer: Viewer): void {
    const self = snapshot.players.get(room.player);
    const drawn = SIDES.flatMap((side) => {
      const [name, interactor] = [targets[side], self?.[side]?.interactor];
      const pose = name ? snapshot.bodies.get(name) : undefined;
      this.rays[side].update(viewer.immersed ? interactor?.aim : undefined, pose);
      // A body is drawn as a group at exactly its pose.
      return this.bodies.children.filter(
        ({ type, position, quaternion }) =>
          pose && type === 'Group' && [...position, ...quaternion].every((value, i) => value === pose[i]),
      );
    });
    this.highlight.update(drawn);
    this.sockets.update(vacancies(room, snapshot), viewer);
  }
}
