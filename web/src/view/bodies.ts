// The room's bodies and their captions.
import { Box3, Group, MathUtils, type Mesh, Vector3 } from 'three';
import { formatMass } from '../mass';
import { type Body, SIDES } from '../net/protocol';
import { ease, place, type Pose, type Triple } from '../pose';
import { bodyPose } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { Batches } from './batches';
import { Caption, Captions } from './captions';
import { Models } from './models';
import { meshesOf } from './shapes';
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

export class BodiesView extends Group {
  readonly models = new Models();
  /** Rises when the picture changes though nothing has moved. */
  revision = 0;
  private readonly views = new Map<Body, BodyView>();
  private readonly batches = new Batches();
  captioned = true;
  private readonly captions = new Captions();
  private viewer: Viewer | undefined;

  constructor() {
    super();
    this.add(this.batches, this.captions);
  }

  update(bodies: Iterable<Body>, snapshot: Snapshot, viewer: Viewer, seconds: number): void {
    const present = new Set(bodies);
    for (const [body, view] of this.views) {
      if (present.has(body)) continue;
      view.dispose();
      this.views.delete(body);
    }
    const held = new Set(
      [...snapshot.players.values()].flatMap((player) => SIDES.map((side) => player[side]?.holding)),
    );
    for (const body of present) {
      const view = this.views.get(body) ?? this.createView(body);
      this.views.set(body, view);
      view.update(bodyPose(body, snapshot), held.has(body.name), viewer, seconds);
    }
    this.batches.update([...this.views.values()].flatMap((view) => view.meshes.filter((mesh) => mesh.visible)));
    const captions = [...this.views.values()].flatMap((view) => view.caption ?? []);
    this.captions.update(captions, viewer.position);
    this.captions.visible &&= this.captioned;
    this.models.keepOnly(new Set(Array.from(present, (body) => body.look?.asset)));
    this.viewer = viewer;
  }

  /** In front of the player and just above whatever stands there: if it can be, on a table and clear of props. */
  spotAhead(): Triple {
    if (!this.viewer) throw new Error("the room hasn't loaded yet.");
    const eye = this.viewer.position;
    const forward = this.viewer.ahead();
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

  private createView(body: Body): BodyView {
    const view = new BodyView(body, this);
    if (!body.look) return view;
    void this.models.instantiate(body.look).then((model) => {
      if (!model) return;
      view.wear(model);
      this.revision++;
    });
    return view;
  }
}

function slice({ min, max }: Box3, height: number): Box3 {
  return new Box3(min.clone().setY(height), max.clone().setY(height));
}

class BodyView {
  private readonly group = new Group();
  readonly meshes: Mesh[];
  /** In the world, as of the pose `measuredAt`. */
  private readonly bounds = new Box3();
  private measuredAt: Pose | undefined;
  readonly caption: Caption | undefined;

  constructor(
    private readonly body: Body,
    parent: Group,
  ) {
    this.meshes = meshesOf(body);
    for (const mesh of this.meshes) this.group.add(mesh);
    parent.add(this.group);
    if (body.caption) this.caption = new Caption(body.caption, body.mass ? formatMass(body.mass) : '', CAPTION_HEIGHT);
  }

  /** Draws a model in place of the colliders. They stay, hidden, being much cheaper to measure. */
  wear(model: Group): void {
    for (const mesh of this.meshes) mesh.visible = false;
    this.group.add(model);
  }

  /** By its vertices: the box around a turned box would reach below the table. */
  measure(): Box3 {
    this.group.updateWorldMatrix(false, true);
    this.bounds.makeEmpty();
    for (const mesh of this.meshes) this.bounds.expandByObject(mesh, true);
    return this.bounds;
  }

  update(pose: Pose, held: boolean, viewer: Viewer, seconds: number): void {
    const before = this.group.position.clone();
    place(this.group, pose);
    if (this.body.marker) this.shrinkNear(viewer);
    if (!this.caption) return;

    const wanted = !held && this.group.scale.x === 1 && before.distanceTo(this.group.position) <= AT_REST * seconds;
    this.caption.opacity += (Number(wanted) - this.caption.opacity) * ease(seconds, CAPTION_FADE_SECONDS);
    if (!wanted) return;
    if (this.measuredAt?.every((value, i) => Math.abs(value - pose[i]) < REMEASURE) !== true) {
      this.measure();
      this.measuredAt = pose;
    }
    this.standInFront(this.caption, viewer);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of this.meshes) mesh.geometry.dispose();
  }

  /** By its scale, since hiding a mesh would rebuild its batch. */
  private shrinkNear({ feet }: Viewer): void {
    const size = MathUtils.smoothstep(
      this.group.position.distanceTo(feet),
      MARKER_HIDING,
      MARKER_HIDING + MARKER_SHRINKING,
    );
    this.group.scale.setScalar(Math.max(size, VANISHED));
  }

  /** Like a museum's card: on the surface that the body stands on, between it and the viewer. */
  private standInFront(caption: Caption, viewer: Viewer): void {
    const box = this.bounds;
    const foot = box.getCenter(new Vector3()).setY(box.min.y + 0.002);
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const toEye = viewer.facing(foot);
    const toEdge = Math.min(half.x / Math.abs(toEye.x), half.z / Math.abs(toEye.z));
    caption.position.copy(foot).addScaledVector(toEye, toEdge + CAPTION_GAP);
    caption.scale.setScalar(MathUtils.clamp(foot.distanceTo(viewer.position) / CAPTION_NEAR, 1, CAPTION_GROWTH));
    viewer.face(caption);
  }
}
