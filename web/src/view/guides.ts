// What is drawn only to guide the player: outlines on targets, aim rays, the teleport arc and empty sockets.
import { Group } from 'three';
import { type Side, SIDES } from '../net/protocol';
import type { Room } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { AimRay } from './aim-ray';
import type { BodiesView } from './bodies';
import { Highlight } from './highlight';
import { SocketsView, vacancies } from './sockets';
import { TeleportView } from './teleport';
import type { Viewer } from './viewer';

/** The name of the body that each hand would take. */
export type Targets = Partial<Record<Side, string | null>>;

export class Guides extends Group {
  private readonly highlight = new Highlight();
  private readonly sockets = new SocketsView();
  private readonly teleport = new TeleportView();
  private readonly rays: Record<Side, AimRay> = { left: new AimRay(), right: new AimRay() };

  constructor(private readonly bodies: BodiesView) {
    super();
    this.add(this.highlight, this.sockets, this.teleport, this.rays.left, this.rays.right);
  }

  /** Call it once the bodies have been placed. */
  update(room: Room, snapshot: Snapshot, targets: Targets, viewer: Viewer): void {
    const self = snapshot.players.get(room.player);
    const teleport = self?.locomotion.teleport;
    const names = SIDES.map((side) => {
      const busy = self?.locomotion.anchored.includes(side) || (side === 'right' && teleport);
      const [name, interactor] = [targets[side], self?.[side]?.interactor];
      const pose = name && !busy ? snapshot.bodies.get(name) : undefined;
      this.rays[side].update(viewer.immersed ? interactor?.aim : undefined, pose);
      return pose && name;
    });
    const drawn = [...names, teleport?.marker].flatMap((name) => this.bodies.drawnAs(name) ?? []);
    this.teleport.update(teleport, self?.right?.interactor?.aim);
    this.highlight.update(drawn);
    this.sockets.update(vacancies(room, snapshot), viewer);
  }
}
