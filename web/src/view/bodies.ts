// The room's bodies and their captions.
import { Box3, Group, type Mesh, Vector3 } from 'three';
import { formatMass } from '../mass';
import { type Body, SIDES } from '../net/protocol';
import { ease, place, type Pose } from '../pose';
import { bodyPose } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { Label } from './label';
import { meshesOf } from './shapes';
import type { Viewer } from './viewer';

const CAPTION_HEIGHT = 0.031;
/** Metres between a prop and the caption that stands in front of it. */
const CAPTION_GAP = 0.06;
const CAPTION_FADE_SECONDS = 0.12;
/** m/s. A caption on anything faster would only distract. */
const AT_REST = 0.15;
const REMEASURE = 0.001;

export class BodiesView extends Group {
  private readonly views = new Map<Body, BodyView>();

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
      const view = this.views.get(body) ?? new BodyView(body, this);
      this.views.set(body, view);
      view.update(bodyPose(body, snapshot), held.has(body.name), viewer, seconds);
    }
  }
}

class BodyView {
  private readonly group = new Group();
  private readonly meshes: Mesh[];
  /** In the world, as of the pose `measuredAt`. */
  private readonly bounds = new Box3();
  private measuredAt: Pose | undefined;
  private readonly caption: Label | undefined;

  constructor(body: Body, parent: Group) {
    this.meshes = meshesOf(body);
    for (const mesh of this.meshes) this.group.add(mesh);
    parent.add(this.group);
    if (body.caption) {
      this.caption = new Label(body.caption, body.mass ? formatMass(body.mass) : '', CAPTION_HEIGHT);
      parent.add(this.caption);
    }
  }

  update(pose: Pose, held: boolean, viewer: Viewer, seconds: number): void {
    const before = this.group.position.clone();
    place(this.group, pose);
    if (!this.caption) return;

    const wanted = !held && before.distanceTo(this.group.position) <= AT_REST * seconds;
    const { material } = this.caption;
    material.opacity += (Number(wanted) - material.opacity) * ease(seconds, CAPTION_FADE_SECONDS);
    this.caption.visible = material.opacity > 0.02;
    if (!wanted) return;
    if (this.measuredAt?.every((value, i) => Math.abs(value - pose[i]) < REMEASURE) !== true) {
      // By its vertices: the box around a turned box would reach below the table.
      this.bounds.setFromObject(this.group, true);
      this.measuredAt = pose;
    }
    this.standInFront(this.caption, viewer);
  }

  dispose(): void {
    this.group.removeFromParent();
    for (const mesh of this.meshes) mesh.geometry.dispose();
    this.caption?.dispose();
  }

  /** Like a museum's card: on the surface that the body stands on, between it and the viewer. */
  private standInFront(caption: Label, viewer: Viewer): void {
    const box = this.bounds;
    const foot = box.getCenter(new Vector3()).setY(box.min.y + 0.002);
    const half = box.getSize(new Vector3()).multiplyScalar(0.5);
    const toEye = viewer.facing(foot);
    const toEdge = Math.min(half.x / Math.abs(toEye.x), half.z / Math.abs(toEye.z));
    caption.position.copy(foot).addScaledVector(toEye, toEdge + CAPTION_GAP);
    viewer.face(caption);
  }
}
