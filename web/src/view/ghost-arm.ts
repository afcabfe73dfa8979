// Where tracking alone would put an arm that is held back.
import { CapsuleGeometry, Group, Mesh, Vector3 } from 'three';
import type { Arm } from '../net/protocol';
import { ease, positionOf } from '../pose';
import { ghostMaterial } from './skin';

const RADIUS = 0.03;
/** Metres. A segment runs this far up +Y from the origin, and is stretched to fit. */
const LENGTH = 0.33;
const SEGMENT = new CapsuleGeometry(RADIUS, LENGTH - RADIUS, 4, 14).translate(0, LENGTH / 2, 0);
const FADE_SECONDS = 0.08;
const OPACITY = 0.6;
const UP = new Vector3(0, 1, 0);

export class GhostArm extends Group {
  private readonly outline = Object.assign(ghostMaterial(), { opacity: 0 });
  private readonly segments = [new Mesh(SEGMENT, this.outline), new Mesh(SEGMENT, this.outline)];

  constructor() {
    super();
    for (const segment of this.segments) segment.renderOrder = 1;
    this.add(...this.segments);
  }

  update(arm: Arm | undefined, forearmOnly: boolean, seconds: number): void {
    this.outline.opacity += ((arm?.ghost ? OPACITY : 0) - this.outline.opacity) * ease(seconds, FADE_SECONDS);
    this.visible = arm !== undefined && this.outline.opacity > 0.02;
    if (!arm || !this.visible) return;
    this.segments[0].visible = !forearmOnly;
    // A ghost that is fading away does so on the arm, and not where the player has left it.
    const points = (arm.ghost ?? arm.points).map(positionOf);
    this.segments.forEach((segment, i) => {
      const way = points[i + 1].clone().sub(points[i]);
      segment.position.copy(points[i]);
      // Never zero, which has no inverse.
      segment.scale.y = Math.max(way.length() / LENGTH, 1e-4);
      if (way.lengthSq() > 1e-12) segment.quaternion.setFromUnitVectors(UP, way.normalize());
    });
  }

  override dispose(): void {
    this.outline.dispose();
  }
}
