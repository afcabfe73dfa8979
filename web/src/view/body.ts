// One body as it is drawn, and where its caption stands.
import { Box3, Group, MathUtils, Mesh, Vector3 } from 'three';
import { formatMass } from '../mass';
import type { Body } from '../net/protocol';
import { distanceBetween, ease, IDENTITY, place, type Pose } from '../pose';
import { Caption } from './captions';
import { canBeCopy, type Copies } from './copies';
import type { Member, Pool } from './pool';
import type { PoseTable } from './pose-table';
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

/** What bodies are drawn by. */
export interface Easel {
  poses: PoseTable;
  matte: Pool;
  shiny: Pool;
  copies: Copies;
  /** The parent of those that have something to draw by themselves. */
  shown: Group;
  /** The parent of the others. It isn't in the scene, so they cost nothing there. */
  unseen: Group;
}

const [foot, half] = [new Vector3(), new Vector3()];

export class BodyView {
  readonly group = new Group();
  readonly caption: Caption | undefined;
  /** Bodies that have the same one share their pieces. */
  readonly likeness: string;
  readonly pieces: Piece[];
  private readonly meshes: Mesh[];
  private readonly slot: number;
  private pooled: Member[];
  private copied: Mesh[] = [];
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
    this.group.add(model).updateMatrixWorld();
    this.copied = (model.children as Mesh[]).filter(canBeCopy);
    for (const mesh of this.copied) this.easel.copies.join(mesh);
    (this.copied.length < model.children.length ? this.easel.shown : this.easel.unseen).add(this.group);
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
    if (this.group.parent === this.easel.shown || this.copied.length > 0) this.group.updateMatrixWorld();
    for (const mesh of this.copied) this.easel.copies.move(mesh);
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
    for (const mesh of this.copied) this.easel.copies.leave(mesh);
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
