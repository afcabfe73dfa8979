// The body of another person who wears no avatar, in their colour. With hands alone, it is a bust under their head.
import {
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  LatheGeometry,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  SplineCurve,
  Vector2,
  Vector3,
} from 'three';
import { type Joints, SIDES } from '../net/protocol';
import { compose, ease, type Pose, positionOf, rotationOf } from '../pose';

/** Half the trunk's width against the height above the shoulders, in metres. */
const PROFILE = [
  [0, -0.55],
  [0.1, -0.52],
  [0.135, -0.42],
  [0.14, -0.28],
  [0.17, -0.12],
  [0.172, -0.02],
  [0.125, 0.035],
  [0.055, 0.06],
  [0, 0.065],
];
const TRUNK_LENGTH = 0.46;
const TRUNK_DEPTH = 0.6;
/** A bust stops short, or it would stand in the table that its owner leans over. */
const BUST_SCALE = 0.72;
/** From the eyes, and from there. */
const NECK: Pose = [0, -0.08, 0.085, 0, 0, 0, 1];
const SHOULDER_DROP = 0.1;
const TURN_SECONDS = 0.35;
/** The joints along a limb, its radius at the first, and how much of that is left at each next one. */
const ARM = [['UpperArm', 'LowerArm', 'Hand'], 0.047] as const;
const LEG = [['UpperLeg', 'LowerLeg', 'Foot'], 0.072] as const;
const NECK_RADIUS = 0.05;
/** These multiply the person's colour. */
const PLAIN = new Color(1, 1, 1);
const DARK = new Color(0.1, 0.1, 0.13);
const TAPER = 0.8;
const SHOE: Pose = [0, -0.04, -0.055, 0, 0, 0, 1];
const UP = new Vector3(0, 1, 0);

const TRUNK = new LatheGeometry(new SplineCurve(PROFILE.map(([x, y]) => new Vector2(x, y))).getPoints(28), 24);
const BALL = new SphereGeometry(1, 16, 10);
const BONE = new CylinderGeometry(TAPER, 1, 1, 16, 1, true).translate(0, 0.5, 0);

export class Mannequin extends Group {
  readonly cloth = new MeshStandardMaterial({ roughness: 0.8 });
  private readonly trunk = new Mesh(TRUNK, this.cloth);
  private readonly balls = new InstancedMesh(BALL, this.cloth, 16);
  private readonly bones = new InstancedMesh(BONE, this.cloth, 9);

  constructor() {
    super();
    for (const mesh of [this.trunk, this.balls, this.bones]) this.add(Object.assign(mesh, { castShadow: true }));
    for (const mesh of [this.balls, this.bones]) Object.assign(mesh, { frustumCulled: false }).setColorAt(0, PLAIN);
  }

  update(head: Pose, joints: Joints | null, seconds: number): void {
    const { leftUpperArm: left, rightUpperArm: right, hips, chest } = joints ?? {};
    this.balls.count = this.bones.count = 0;
    if (!joints || !left || !right || !hips || !chest) return this.hangUnder(head, seconds);
    const { position, quaternion, scale } = this.trunk;
    position.copy(positionOf(left)).lerp(positionOf(right), 0.5);
    const spine = position.clone().sub(positionOf(hips));
    scale.set(1, spine.length() / TRUNK_LENGTH, TRUNK_DEPTH);
    quaternion.setFromUnitVectors(UP.clone().applyQuaternion(rotationOf(chest)), spine.normalize());
    quaternion.multiply(rotationOf(chest));
    this.addLimb([position, positionOf(compose(head, NECK))], NECK_RADIUS, DARK);
    for (const side of SIDES) {
      const along = (names: readonly string[]): Vector3[] =>
        names.map((name) => positionOf(joints[side + name] ?? hips));
      this.addLimb(along(ARM[0]), ARM[1], PLAIN);
      this.addLimb(along(LEG[0]), LEG[1], DARK);
      const shoe = compose(joints[`${side}Foot`] ?? hips, SHOE);
      addTo(this.balls, positionOf(shoe), rotationOf(shoe), new Vector3(0.05, 0.04, 0.125), PLAIN);
    }
  }

  override dispose(): void {
    for (const part of [this.cloth, this.balls, this.bones]) part.dispose();
  }

  private hangUnder(head: Pose, seconds: number): void {
    const right = new Vector3(1, 0, 0).applyQuaternion(rotationOf(head));
    const heading = new Quaternion().setFromAxisAngle(UP, Math.atan2(-right.z, right.x));
    this.trunk.position.copy(positionOf(compose(head, NECK))).y -= SHOULDER_DROP;
    this.trunk.quaternion.slerp(heading, ease(seconds, TURN_SECONDS));
    this.trunk.scale.set(1, BUST_SCALE, TRUNK_DEPTH);
  }

  private addLimb(points: readonly Vector3[], first: number, shade: Color): void {
    points.forEach((point, i) => {
      const radius = first * TAPER ** i;
      addTo(this.balls, point, new Quaternion(), new Vector3().setScalar(radius), shade);
      const way = points.at(i + 1)?.clone().sub(point);
      if (!way) return;
      const size = new Vector3(radius, way.length(), radius);
      addTo(this.bones, point, new Quaternion().setFromUnitVectors(UP, way.normalize()), size, shade);
    });
  }
}

function addTo(mesh: InstancedMesh, position: Vector3, rotation: Quaternion, scale: Vector3, shade: Color): void {
  mesh.setColorAt(mesh.count, shade);
  mesh.setMatrixAt(mesh.count++, new Matrix4().compose(position, rotation, scale));
  for (const values of [mesh.instanceMatrix, mesh.instanceColor]) if (values) values.needsUpdate = true;
}
