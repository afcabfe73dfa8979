// The arc of a teleport that is being aimed. It ends in a ring where the player can stand, and in a cross elsewhere.
import {
  CapsuleGeometry,
  CatmullRomCurve3,
  Group,
  InstancedMesh,
  Mesh,
  MeshBasicMaterial,
  Object3D,
  PlaneGeometry,
  RingGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Teleport } from '../net/protocol';
import { type Pose, positionOf } from '../pose';

const VALID = '#8fdcff';
const INVALID = '#ff6a55';
const DASHES = 36;
/** Metres: a dash's radius at the hand, and what it gains for each metre from there so as to stay visible. */
const DASH_RADIUS = 0.003;
const DASH_SPREAD = 0.002;
/** Metres above the ground, which would otherwise show through. */
const LIFT = 0.01;
const UP = new Vector3(0, 1, 0);

export class TeleportView extends Group {
  private readonly ink = new MeshBasicMaterial({ toneMapped: false, fog: false });
  private readonly dashes = new InstancedMesh(new CapsuleGeometry(1, 8, 2, 6).scale(1, 0.1, 1), this.ink, DASHES);
  private readonly ring = new Mesh(flat([new RingGeometry(0.25, 0.29, 48), new RingGeometry(0, 0.05, 24)]), this.ink);
  private readonly cross = new Mesh(
    flat([-1, 1].map((way) => new PlaneGeometry(0.3, 0.04).rotateZ((way * Math.PI) / 4))),
    this.ink,
  );

  constructor() {
    super();
    this.dashes.frustumCulled = this.visible = false;
    this.add(this.dashes, this.ring, this.cross);
  }

  /** `aim` is the hand's as it is drawn, which is ahead of the frame that the arc comes from. */
  update(teleport: Teleport | undefined, aim: Pose | undefined): void {
    this.visible = teleport !== undefined && teleport.arc.length > 1;
    if (!teleport || !this.visible) return;
    this.ink.color.set(teleport.valid ? VALID : INVALID);
    this.ring.visible = teleport.valid;
    this.cross.visible = !teleport.valid;
    for (const mark of [this.ring, this.cross]) mark.position.fromArray(teleport.to).y += LIFT;

    // Bent so that it leaves the hand, and lands on a marker that has taken it.
    const points = teleport.arc.map(positionOf);
    const last = points.length - 1;
    const toHand = positionOf(aim ?? teleport.arc[0]).sub(points[0]);
    const toTarget = positionOf(teleport.to).sub(points[last]);
    points.forEach((point, i) =>
      point.addScaledVector(toHand, 1 - i / last).addScaledVector(toTarget, (i / last) ** 2),
    );
    this.layDashes(new CatmullRomCurve3(points).getSpacedPoints(DASHES));
  }

  private layDashes(points: readonly Vector3[]): void {
    const dash = new Object3D();
    for (let i = 0; i < DASHES; i++) {
      const way = points[i + 1].clone().sub(points[i]);
      const radius = DASH_RADIUS + DASH_SPREAD * points[i].distanceTo(points[0]);
      dash.position.copy(points[i]).addScaledVector(way, 0.5);
      dash.scale.set(radius, 0.7 * way.length(), radius);
      dash.quaternion.setFromUnitVectors(UP, way.normalize());
      dash.updateMatrix();
      this.dashes.setMatrixAt(i, dash.matrix);
    }
    this.dashes.instanceMatrix.needsUpdate = true;
  }
}

function flat(pieces: (RingGeometry | PlaneGeometry)[]): ReturnType<typeof mergeGeometries> {
  return mergeGeometries(pieces).rotateX(-Math.PI / 2);
}
