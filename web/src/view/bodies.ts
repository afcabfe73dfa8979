// The room's bodies and their captions.
import { Box3, Group, Vector3 } from 'three';
import { type Body, SIDES } from '../net/protocol';
import type { Triple } from '../pose';
import { forEachMoved, type Poses } from '../state/poses';
import { bodyPose } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { BodyView, type Easel } from './body';
import { Captions } from './captions';
import { Copies } from './copies';
import { pooledMaterial } from './materials';
import { Models } from './models';
import { Pool } from './pool';
import { PoseTable } from './pose-table';
import type { Piece } from './shapes';
import type { Viewer } from './viewer';

/** Metres: how far round a new prop's place is kept clear, and how far the prop falls. */
const SPOT_RADIUS = 0.08;
const SPOT_DROP = 0.02;
/** Metres ahead and to the right, the best first. */
const SPOTS = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3].flatMap((right) =>
  [0.6, 0.7, 0.8, 0.9, 1, 1.1].map((ahead) => [ahead, right]),
);

/** Each body sees to its own matrices, when it moves. */
class Resting extends Group {
  override updateMatrixWorld(): void {}
}

export class BodiesView extends Group {
  readonly models = new Models();
  /** Rises when the picture changes though nothing has moved. */
  revision = 0;
  captioned = true;
  private readonly views = new Map<Body, BodyView>();
  private named = new Map<string | null | undefined, BodyView>();
  /** Those that change with the viewer, and so in every picture. */
  private watchful: BodyView[] = [];
  private readonly easel: Easel;
  private readonly captions = new Captions();
  private last: { bodies?: readonly Body[]; poses: Poses; viewer?: Viewer } = { poses: new Map() };

  constructor() {
    super();
    const poses = new PoseTable();
    const [matte, shiny] = [false, true].map((kind) => new Pool(pooledMaterial(kind), poses));
    this.easel = { poses, matte, shiny, copies: new Copies(), shown: new Resting(), unseen: new Group() };
    this.add(matte, shiny, this.easel.copies, this.easel.shown, this.captions);
  }

  /** `bodies` is looked through only when it is another array than the last. */
  update(bodies: readonly Body[], snapshot: Snapshot, viewer: Viewer, seconds: number): void {
    if (bodies !== this.last.bodies) this.furnish(bodies, snapshot);
    forEachMoved(this.last.poses, snapshot.bodies, (name, pose) => this.named.get(name)?.move(pose));
    this.last = { bodies, poses: snapshot.bodies, viewer };

    const held = [...snapshot.players.values()].flatMap((player) => SIDES.map((side) => player[side]?.holding));
    for (const view of this.watchful) view.watch(held.includes(view.body.name), viewer, seconds);
    this.captions.update(viewer.position);
    this.captions.visible &&= this.captioned;
  }

  /** A body's meshes, at its pose. They have a parent for as long as the body is in the room. */
  drawnAs(name: string | null | undefined): Group | undefined {
    return this.named.get(name)?.group;
  }

  /** In front of the player and just above whatever stands there: if it can be, on a table and clear of props. */
  spotAhead(): Triple {
    const { viewer } = this.last;
    if (!viewer) throw new Error("the room hasn't loaded yet.");
    const eye = viewer.position;
    const forward = viewer.ahead();
    const sideways = new Vector3(-forward.z, 0, forward.x);
    const boxes = Array.from(this.views, ([body, view]) => ({ moves: Boolean(body.mass), box: view.measure() }));
    const spots = SPOTS.map(([ahead, right]) => {
      const point = eye.clone().addScaledVector(forward, ahead).addScaledVector(sideways, right);
      const column = new Box3(point.clone().setY(-Infinity), point).expandByScalar(SPOT_RADIUS);
      const below = boxes.filter(({ box }) => box.intersectsBox(column));
      const carries = (box: Box3): boolean => box.max.y < eye.y && box.containsBox(slice(column, box.max.y));
      const raised = below.some(({ moves, box }) => !moves && carries(box));
      return { point, below, merit: 2 * Number(raised) + Number(!below.some(({ moves }) => moves)) };
    });
    const { point, below } = spots.reduce((best, spot) => (spot.merit > best.merit ? spot : best));
    const top = below.reduce((highest, { box }) => Math.max(highest, box.max.y), 0);
    return [point.x, Math.min(top + SPOT_DROP, eye.y), point.z];
  }

  private furnish(bodies: readonly Body[], snapshot: Snapshot): void {
    const present = new Set(bodies);
    const shapes = new Map<string, Piece[]>();
    for (const [body, view] of this.views) {
      if (present.has(body)) continue;
      // A reset takes every body away, and adds its like.
      shapes.set(view.likeness, view.pieces);
      view.dispose();
      this.views.delete(body);
    }
    for (const body of bodies) {
      if (this.views.has(body)) continue;
      const view = new BodyView(body, bodyPose(body, snapshot), this.easel, shapes);
      this.views.set(body, view);
      void this.dress(view);
    }
    const views = [...this.views.values()];
    this.named = new Map(views.map((view) => [view.body.name, view]));
    this.watchful = views.filter(({ body }) => body.caption || body.marker);
    this.captions.show(views.flatMap((view) => view.caption ?? []));
    this.models.keepOnly(new Set(bodies.map((body) => body.look?.asset)));
    this.flush();
  }

  private async dress(view: BodyView): Promise<void> {
    const model = view.body.look && (await this.models.instantiate(view.body.look));
    if (!model || !this.views.has(view.body)) return;
    view.wear(model);
    this.flush();
  }

  private flush(): void {
    this.easel.matte.flush();
    this.easel.shiny.flush();
    this.revision++;
  }
}

function slice({ min, max }: Box3, height: number): Box3 {
  return new Box3(min.clone().setY(height), max.clone().setY(height));
}
