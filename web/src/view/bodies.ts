// The room's bodies and their captions.
import { Box3, Group, MathUtils, Mesh, Vector3 } from 'three';
import { formatMass } from '../mass';
import { type Body, SIDES } from '../net/protocol';
import { distanceBetween, ease, IDENTITY, place, type Pose, type Triple } from '../pose';
import { bodyPose } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { forEachMoved, type Poses } from '../state/poses';
import { Caption, Captions } from './captions';
import { pooledMaterial } from './materials';
import { Models } from './models';
import { type Member, Pool } from './pool';
import { PoseTable } from './pose-table';
import { type Piece, piecesOf } from './shapes';
import type { Viewer } from './viewer';

const CAPTION_HEIGHT = 0.031;
/** Beyond this many metres a caption grows so as to look no smaller, up to this many times its size. */
const CAPTION_NEAR = 1.6;
const CAPTION_GROWTH = 3;
/** Metres between a prop and the caption that stands in front of it. */
const CAPTION_GAP = 0.06;
const CAPTION_FADE_SECONDS = 0.12;
/** m/s. A caption on anything faster would only distract. */
const AT_REST = 0.15;
const REMEASURE = 0.001;
/** Metres from the feet within which a marker is no destination, and over which it shrinks away before that. */
const MARKER_HIDING = 1.2;
const MARKER_SHRINKING = 0.15;
/** Not zero, which has no inverse. */
const VANISHED = 1e-4;
/** Metres: how far round a new prop's place is kept clear, and how far the prop falls. */
const SPOT_RADIUS = 0.08;
const SPOT_DROP = 0.02;
/** Metres ahead and to the right, the best first. */
const SPOTS = [0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3].flatMap((right) =>
  [0.6, 0.7, 0.8, 0.9, 1, 1.1].map((ahead) => [ahead, right]),
);

/** What bodies are drawn by. */
interface Easel {
  poses: PoseTable;
  matte: Pool;
  shiny: Pool;
  /** The parent of those that have something to draw besides what is pooled. */
  shown: Group;
  /** The parent of the others. It isn't in the scene, so they cost nothing there. */
  unseen: Group;
}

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
    this.easel = { poses, matte, shiny, shown: new Resting(), unseen: new Group() };
    this.add(matte, shiny, this.easel.shown, this.captions);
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

const [foot, half] = [new Vector3(), new Vector3()];

class BodyView {
  readonly group = new Group();
  readonly caption: Caption | undefined;
  /** Bodies that have the same one share their pieces. */
  readonly likeness: string;
  readonly pieces: Piece[];
  private readonly meshes: Mesh[];
  private readonly slot: number;
  private pooled: Member[];
  /** In the world, as of the pose `measuredAt`. */
  private readonly bounds = new Box3();
  private measuredAt: Pose | undefined;
  /** Its pose in the last picture. */
  private before = IDENTITY;

  /** `shapes` has pieces by their likeness, and gets this body's. */
  constructor(
    readonly body: Body,
    private pose: Pose,
    private readonly easel: Easel,
    shapes: Map<string, Piece[]>,
  ) {
    this.likeness = JSON.stringify([body.shape, body.material, body.color]);
    this.pieces = shapes.get(this.likeness) ?? piecesOf(body);
    shapes.set(this.likeness, this.pieces);
    this.slot = easel.poses.take();
    // What can be seen through must be sorted by its distance.
    const opaque = this.pieces.filter(({ finish }) => !finish.material.transparent);
    this.pooled = opaque.map((piece) => ({ ...piece, slot: this.slot }));
    for (const member of this.pooled) this.poolOf(member).join(member);
    this.meshes = this.pieces.map(({ geometry, finish }) => new Mesh(geometry, finish.material));
    this.meshes.forEach((mesh, i) => {
      if (opaque.includes(this.pieces[i])) mesh.layers.disableAll();
      this.group.add(mesh);
    });
    (opaque.length < this.pieces.length ? easel.shown : easel.unseen).add(this.group);
    if (body.caption) this.caption = new Caption(body.caption, body.mass ? formatMass(body.mass) : '', CAPTION_HEIGHT);
    this.move(pose);
  }

  /** Draws a model in place of the colliders. They stay, hidden, being much cheaper to measure. */
  wear(model: Group): void {
    this.leavePools();
    for (const mesh of this.meshes) mesh.visible = false;
    this.easel.shown.add(this.group.add(model));
    this.move(this.pose);
  }

  /** By its vertices: the box around a turned box would reach below the table. */
  measure(): Box3 {
    this.group.updateWorldMatrix(false, true);
    this.bounds.makeEmpty();
    for (const mesh of this.meshes) this.bounds.expandByObject(mesh, true);
    return this.bounds;
  }

  move(pose: Pose): void {
    this.pose = pose;
    place(this.group, pose);
    this.easel.poses.set(this.slot, pose, this.group.scale.x);
    if (this.group.parent === this.easel.shown) this.group.updateMatrixWorld();
  }

  watch(held: boolean, viewer: Viewer, seconds: number): void {
    if (this.body.marker) this.shrinkNear(viewer);
    const { pose, before, caption } = this;
    this.before = pose;
    if (!caption) return;

    const wanted = !held && this.group.scale.x === 1 && distanceBetween(before, pose) <= AT_REST * seconds;
    caption.opacity += (Number(wanted) - caption.opacity) * ease(seconds, CAPTION_FADE_SECONDS);
    if (!wanted) return;
    if (pose !== this.measuredAt && !this.measuredAt?.every((value, i) => Math.abs(value - pose[i]) < REMEASURE)) {
      this.measure();
      this.measuredAt = pose;
    }
    this.standInFront(caption, viewer);
  }

  /** A geometry that another body shares goes back to the graphics card when that is next drawn. */
  dispose(): void {
    this.leavePools();
    this.easel.poses.release(this.slot);
    this.group.removeFromParent();
    for (const mesh of this.meshes) mesh.geometry.dispose();
  }

  private poolOf({ finish }: Member): Pool {
    return finish.shiny ? this.easel.shiny : this.easel.matte;
  }

  private leavePools(): void {
    for (const member of this.pooled) this.poolOf(member).leave(member);
    this.pooled = [];
  }

  private shrinkNear({ feet }: Viewer): void {
    const distance = this.group.position.distanceTo(feet);
    const size = Math.max(MathUtils.smoothstep(distance, MARKER_HIDING, MARKER_HIDING + MARKER_SHRINKING), VANISHED);
    if (size === this.group.scale.x) return;
    this.group.scale.setScalar(size);
    this.move(this.pose);
  }

  /** Like a museum's card: on the surface that the body stands on, between it and the viewer. */
  private standInFront(caption: Caption, viewer: Viewer): void {
    const box = this.bounds;
    box.getCenter(foot).setY(box.min.y + 0.002);
    box.getSize(half).multiplyScalar(0.5);
    const toEye = viewer.facing(foot);
    const toEdge = Math.min(half.x / Math.abs(toEye.x), half.z / Math.abs(toEye.z));
    caption.position.copy(foot).addScaledVector(toEye, toEdge + CAPTION_GAP);
    caption.scale.setScalar(MathUtils.clamp(foot.distanceTo(viewer.position) / CAPTION_NEAR, 1, CAPTION_GROWTH));
    viewer.face(caption);
  }
}
