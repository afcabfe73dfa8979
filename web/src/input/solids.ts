// Distances to the room's bodies: what the cursor points at, and where there is space for a hand.
import { Box3, Matrix4, type Ray, Sphere, Vector3 } from 'three';
import { ConvexHull } from 'three/addons/math/ConvexHull.js';
import { type Body, type ConvexShape, type Joint, partsOf } from '../net/protocol';
import { invert, type Pose, positionOf, rotationOf, scenePose } from '../pose';

/** Signed, and never more than the true distance. */
type Distance = (point: Vector3) => number;

interface Field {
  distance: Distance;
  bounds: Sphere;
}

interface Solid {
  body: Body;
  pose: Pose;
  field: Field;
  toLocal: Matrix4;
  bounds: Sphere;
}

export interface Hit {
  point: Vector3;
  normal: Vector3;
  /** Undefined for the floor. */
  body: Body | undefined;
}

/** Metres by which the cursor may miss a prop and still point at it. */
const FORGIVENESS = 0.012;
const SURFACE = 0.001;
const MAX_RAY_STEPS = 200;
const LONGEST_BUTTON_STROKE = 0.06;

const fields = new WeakMap<Body, Field>();
const lastSolids = new WeakMap<Body, Solid>();
const local = new Vector3();

/** The joint that makes a body a mechanism. */
export function railOf(body: Body | undefined): Joint | undefined {
  return body?.joints?.find(({ kind }) => kind === 'hinge' || kind === 'slider');
}

/** How far a button goes in, which is a sprung slider with a short stroke. Zero for anything else. */
export function buttonStroke(body: Body | undefined): number {
  const joint = railOf(body);
  const stroke = joint?.kind === 'slider' && joint.stiffness && joint.limits ? joint.limits[1] - joint.limits[0] : 0;
  return stroke <= LONGEST_BUTTON_STROKE ? stroke : 0;
}

/** Whether the mouse takes hold of it. The rest it presses on. */
export function isGrabbable(body: Body | undefined): boolean {
  return Boolean(body?.mass) && body?.grabbable !== false && !buttonStroke(body);
}

export class Solids {
  private readonly solids: Solid[];

  /** `floor` is its height, or -Infinity. */
  constructor(
    bodies: readonly (readonly [Body, Pose])[],
    private readonly floor: number,
  ) {
    this.solids = bodies.map((placed) => solidOf(placed[0], placed[1]));
  }

  /** To the nearest surface, or `limit` if that is nearer. A small limit is much cheaper. */
  distance(point: Vector3, limit = Infinity): number {
    return this.nearest(point, Math.min(limit, point.y - this.floor), false).distance;
  }

  /** Likewise, to the nearest prop. */
  distanceToProp(point: Vector3, limit: number): number {
    return this.nearest(point, limit, true).distance;
  }

  nearestProp(point: Vector3): Body | undefined {
    return this.nearest(point, Infinity, true).body;
  }

  /** The first surface along the ray, or a prop that it narrowly missed on its way to something static. */
  pick(ray: Ray, range: number): Hit | undefined {
    const point = new Vector3();
    let graze: { point: Vector3; distance: number; body?: Body } = { point, distance: FORGIVENESS };
    let hit: Hit | undefined;

    for (let along = 0, step = 0; along < range && step < MAX_RAY_STEPS && !hit; step++) {
      ray.at(along, point);
      const { distance, body } = this.nearest(point, point.y - this.floor, false);
      if (distance < SURFACE) hit = { point, body, normal: this.normal(point) };
      const prop = this.nearest(point, graze.distance, true);
      if (prop.body) graze = { ...prop, point: point.clone() };
      along += distance;
    }
    if (!graze.body || isGrabbable(hit?.body)) return hit;
    const normal = this.normal(graze.point);
    return { point: graze.point.addScaledVector(normal, -graze.distance), normal, body: graze.body };
  }

  private normal(point: Vector3): Vector3 {
    const at = (x: number, y: number, z: number): number =>
      this.distance(new Vector3(x, y, z).multiplyScalar(SURFACE).add(point));
    return new Vector3(at(1, 0, 0), at(0, 1, 0), at(0, 0, 1)).subScalar(at(0, 0, 0)).normalize();
  }

  private nearest(point: Vector3, limit: number, propsOnly: boolean): { distance: number; body?: Body } {
    let distance = limit;
    let body: Body | undefined;
    for (const solid of this.solids) {
      if (solid.bounds.distanceToPoint(point) >= distance || (propsOnly && !isGrabbable(solid.body))) continue;
      const candidate = solid.field.distance(local.copy(point).applyMatrix4(solid.toLocal));
      if (candidate < distance) [distance, body] = [candidate, solid.body];
    }
    return { distance, body };
  }
}

function solidOf(body: Body, pose: Pose): Solid {
  const last = lastSolids.get(body);
  if (last?.pose === pose) return last;
  const field = fieldOf(body);
  const bounds = field.bounds.clone().applyMatrix4(matrixOf(pose));
  const solid = { body, pose, field, bounds, toLocal: matrixOf(invert(pose)) };
  lastSolids.set(body, solid);
  return solid;
}

function matrixOf(pose: Pose): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotationOf(pose)).setPosition(positionOf(pose));
}

function fieldOf(body: Body): Field {
  const known = fields.get(body);
  if (known) return known;

  const box = new Box3();
  const parts = partsOf(body).map((part) => {
    const pose = scenePose(part.pose);
    const { distance, extent } = convexField(part);
    box.union(extent.clone().applyMatrix4(matrixOf(pose)));
    return { distance, toPart: matrixOf(invert(pose)) };
  });
  const inPart = new Vector3();
  const field: Field = {
    bounds: box.getBoundingSphere(new Sphere()),
    distance: (point) =>
      parts.reduce(
        (least, part) => Math.min(least, part.distance(inPart.copy(point).applyMatrix4(part.toPart))),
        Infinity,
      ),
  };
  fields.set(body, field);
  return field;
}

function convexField({ box, sphere, capsule, cylinder, hull }: ConvexShape): { distance: Distance; extent: Box3 } {
  const centred = (x: number, y: number, z: number): Box3 => new Box3(new Vector3(-x, -y, -z), new Vector3(x, y, z));
  if (box) {
    const [x, y, z] = box.map((size) => size / 2);
    return {
      extent: centred(x, y, z),
      distance: (p) => outside(Math.abs(p.x) - x, Math.abs(p.y) - y, Math.abs(p.z) - z),
    };
  }
  if (cylinder) {
    const [radius, half] = [cylinder[0], cylinder[1] / 2];
    return {
      extent: centred(radius, half, radius),
      distance: (p) => outside(Math.sqrt(p.x * p.x + p.z * p.z) - radius, Math.abs(p.y) - half, -Infinity),
    };
  }
  if (hull) {
    const points = hull.map((point) => new Vector3(...point));
    const { faces } = new ConvexHull().setFromPoints(points);
    const extent = new Box3().setFromPoints(points);
    const beyondFaces: Distance = (p) =>
      faces.reduce((most, { normal, constant }) => Math.max(most, normal.dot(p) - constant), -Infinity);
    // Off a sharp tip the faces alone fall far short of the distance.
    return { extent, distance: (p) => Math.max(beyondFaces(p), extent.distanceToPoint(p) || -Infinity) };
  }
  // A sphere is a capsule with no shaft.
  const [radius, height] = capsule ?? [sphere ?? 0, 2 * (sphere ?? 0)];
  return {
    extent: centred(radius, height / 2, radius),
    distance: (p) => Math.sqrt(p.x * p.x + Math.max(Math.abs(p.y) - height / 2 + radius, 0) ** 2 + p.z * p.z) - radius,
  };
}

/** The distance to a shape, from how far a point is beyond its faces along perpendicular axes. */
function outside(x: number, y: number, z: number): number {
  return Math.sqrt(Math.max(x, 0) ** 2 + Math.max(y, 0) ** 2 + Math.max(z, 0) ** 2) + Math.min(Math.max(x, y, z), 0);
}
