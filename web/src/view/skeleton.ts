// A body without an avatar, as a translucent lay figure: a spindle for each bone and a bead at each joint.
import { Color, InstancedMesh, Matrix4, MeshBasicMaterial, Quaternion, Sphere, SphereGeometry, Vector3 } from 'three';
import type { Joints } from '../net/protocol';
import { compose, type Pose, positionOf, rotationOf, scenePose, type Triple } from '../pose';

const ESTIMATED = new Color('#a9d8f5');
const TRACKED = new Color('#6dffa8');
const DOUBTFUL = new Color('#ff8a4a');

/** A bone, the joint at its far end, its radius and its own bead's, in metres. */
const LIMBS = [
  ['UpperArm', 'LowerArm', 0.036, 0.034],
  ['LowerArm', 'Hand', 0.03, 0.026],
  ['UpperLeg', 'LowerLeg', 0.058, 0.042],
  ['LowerLeg', 'Foot', 0.044, 0.037],
] as const;
const BACKBONE = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head'];
const VERTEBRAE = 9;
const MOST_PIECES = 48;
/** Metres from the hips that no part of a body is beyond, even with a mouse's long reach. */
const EXTENT = 3;
const UP = new Vector3(0, 1, 0);

const BALL = new SphereGeometry(1, 18, 12);
const GLASS = new MeshBasicMaterial({ transparent: true, depthWrite: false, toneMapped: false });
// Bright at the outline, and gone near the eye, so that one's own head and shoulders hide nothing.
GLASS.onBeforeCompile = (shader) => {
  shader.vertexShader = `varying float vAlpha;\n${shader.vertexShader}`.replace(
    '#include <project_vertex>',
    `#include <project_vertex>
    mat3 piece = mat3(instanceMatrix);
    vec3 squares = vec3(dot(piece[0], piece[0]), dot(piece[1], piece[1]), dot(piece[2], piece[2]));
    float rim = 1.0 - abs(dot(normalize(normalMatrix * piece * (normal / squares)), normalize(mvPosition.xyz)));
    float bead = step(max(squares.x, squares.y), 0.0025);
    vAlpha = (0.2 + 0.45 * bead + 0.6 * rim * rim) * smoothstep(0.22, 0.5, length(mvPosition.xyz));`,
  );
  shader.fragmentShader = `varying float vAlpha;\n${shader.fragmentShader}`.replace(
    '#include <alphatest_fragment>',
    'diffuseColor.a = min(vAlpha, 1.0);',
  );
};

export interface Estimate {
  joints: Joints;
  /** The names of joints. */
  tracked?: readonly string[];
  doubtful?: readonly string[];
}

export class GhostSkeleton extends InstancedMesh {
  private estimate: Estimate = { joints: {} };

  constructor() {
    super(BALL, GLASS, MOST_PIECES);
    this.setColorAt(0, ESTIMATED);
    this.boundingSphere = new Sphere();
    this.visible = false;
  }

  /** `extremities` adds a head and hands, for a body that has no others. */
  update(estimate: Estimate | undefined, extremities: boolean): void {
    const hips = estimate?.joints.hips;
    this.visible = hips !== undefined;
    if (!estimate || !hips) return;
    this.estimate = estimate;
    this.count = 0;
    this.boundingSphere?.set(positionOf(hips), EXTENT);
    this.addTrunk(hips);
    for (const side of ['left', 'right']) this.addLimbs(side);
    if (extremities) {
      this.addOval('head', [0, 0.07, -0.01], [0.075, 0.11, 0.09]);
      this.addOval('leftHand', [-0.08, 0, 0], [0.08, 0.016, 0.04]);
      this.addOval('rightHand', [0.08, 0, 0], [0.08, 0.016, 0.04]);
    }
    this.instanceMatrix.needsUpdate = true;
    if (this.instanceColor) this.instanceColor.needsUpdate = true;
  }

  private addTrunk(hips: Pose): void {
    const { joints } = this.estimate;
    const points = BACKBONE.flatMap((name) => (joints[name] ? [positionOf(joints[name])] : []));
    const [left, right] = [joints.leftUpperArm, joints.rightUpperArm].map((pose) => positionOf(pose ?? hips));
    const collar = left.clone().lerp(right, 0.5);
    const length = collar.distanceTo(points[0]);
    const width = left.distanceTo(right) / 2;
    const ribs = collar.clone().lerp(points[0], 0.3);
    this.addPiece(ribs, rotationOf(joints.chest ?? hips), [0.8 * width, 0.36 * length, 0.55 * width], 'chest');
    this.addOval('hips', [0, -0.01, 0], [0.75 * width, 0.075, 0.5 * width]);
    this.addSpindle(left, right, 0.018, 'chest');
    for (let i = 0; i < VERTEBRAE; i++) {
      const point = alongPath(points, (i + 0.5) / VERTEBRAE);
      this.addPiece(point, rotationOf(joints.chest ?? hips), [0.018, 0.014, 0.018], 'spine');
    }
    this.addBead('hips', 0.026);
    this.addBead('head', 0.026);
  }

  private addLimbs(side: string): void {
    const { joints } = this.estimate;
    for (const [bone, end, radius, bead] of LIMBS) {
      const [from, to] = [joints[side + bone], joints[side + end]];
      if (!from || !to) continue;
      this.addSpindle(positionOf(from), positionOf(to), radius, side + bone);
      this.addBead(side + bone, bead);
    }
    this.addBead(`${side}Hand`, 0.02);
    this.addBead(`${side}Foot`, 0.028);
    this.addOval(`${side}Foot`, [0, -0.045, -0.06], [0.042, 0.03, 0.12]);
  }

  private addBead(name: string, radius: number): void {
    const { joints, tracked } = this.estimate;
    const pose = joints[name];
    if (pose)
      this.addPiece(positionOf(pose), rotationOf(pose), [radius, radius, radius], name, tracked?.includes(name));
  }

  /** `offset` and `radii` are in the joint's frame. */
  private addOval(name: string, offset: Triple, radii: Triple): void {
    const pose = this.estimate.joints[name];
    if (pose) this.addPiece(positionOf(compose(pose, scenePose(offset))), rotationOf(pose), radii, name);
  }

  private addSpindle(from: Vector3, to: Vector3, radius: number, name: string): void {
    const way = to.clone().sub(from);
    const half = way.length() / 2;
    if (half < 1e-4) return;
    const rotation = new Quaternion().setFromUnitVectors(UP, way.normalize());
    this.addPiece(from.clone().lerp(to, 0.5), rotation, [radius, half, radius], name);
  }

  private addPiece(middle: Vector3, rotation: Quaternion, radii: Triple, name: string, tracked = false): void {
    const sure = tracked ? TRACKED : ESTIMATED;
    this.setColorAt(this.count, this.estimate.doubtful?.includes(name) ? DOUBTFUL : sure);
    this.setMatrixAt(this.count++, new Matrix4().compose(middle, rotation, new Vector3(...radii)));
  }
}

/** The point at this share of a path's length. */
function alongPath(points: readonly Vector3[], share: number): Vector3 {
  const lengths = points.slice(1).map((point, i) => point.distanceTo(points[i]));
  let rest = share * lengths.reduce((sum, length) => sum + length, 0);
  for (const [i, length] of lengths.entries()) {
    if (rest < length) return points[i].clone().lerp(points[i + 1], rest / length);
    rest -= length;
  }
  return points[0];
}
