// A faint line from a hand in a headset, along its aim and bending to what it would take.
import { BufferAttribute, BufferGeometry, Line, LineBasicMaterial, QuadraticBezierCurve3, Vector3 } from 'three';
import { type Pose, positionOf, rotationOf } from '../pose';

const POINTS = 16;
const OPACITY = 0.55;

export class AimRay extends Line<BufferGeometry, LineBasicMaterial> {
  constructor() {
    super(
      new BufferGeometry(),
      new LineBasicMaterial({ color: '#ffc46b', vertexColors: true, transparent: true, toneMapped: false }),
    );
    const fading = Array.from({ length: POINTS }, (_, i) => [1, 1, 1, OPACITY * Math.sin((Math.PI * i) / POINTS)]);
    this.geometry.setAttribute('color', new BufferAttribute(new Float32Array(fading.flat()), 4));
    this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * POINTS), 3));
    this.frustumCulled = this.visible = false;
  }

  /** Hidden unless both are given. */
  update(aim: Pose | undefined, target: Pose | undefined): void {
    this.visible = Boolean(aim && target);
    if (!aim || !target) return;
    const [start, end] = [positionOf(aim), positionOf(target)];
    const ahead = new Vector3(0, 0, -0.6 * start.distanceTo(end)).applyQuaternion(rotationOf(aim)).add(start);
    this.geometry.setFromPoints(new QuadraticBezierCurve3(start, ahead, end).getPoints(POINTS - 1));
  }
}
