// A mesh that lies on a field's surface and can be edited edge by edge. It is open only along x = 0.
import { Vector3 } from 'three';
import { gradient, settle } from './fields.mjs';

/** @typedef {import('./model.mjs').Field} Field */

const scratch = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];

/** @type {(out: Vector3, a: Vector3, b: Vector3, c: Vector3) => Vector3} Twice the area, along the normal. */
const areaVector = (out, a, b, c) => out.subVectors(b, a).cross(scratch[3].subVectors(c, a));

/** @type {(triangle: number[], corner: number, steps: number) => number} */
const after = (triangle, corner, steps) => triangle[(triangle.indexOf(corner) + steps) % 3];

export class Surface {
  /** @param {Field} field @param {{ points: Vector3[], triangles: number[][] }} mesh */
  constructor(field, { points, triangles }) {
    this.field = field;
    this.points = points;
    /** @type {number[][][]} The triangles round each point. A point that has been removed has none. */
    this.fans = points.map(() => []);
    for (const triangle of triangles) this.add(triangle);
  }

  /** @param {number[]} triangle */
  add(triangle) {
    for (const corner of triangle) this.fans[corner].push(triangle);
  }

  /** @param {number[]} triangle */
  remove(triangle) {
    for (const corner of triangle) this.fans[corner].splice(this.fans[corner].indexOf(triangle), 1);
  }

  /** @param {number} a */
  onSeam(a) {
    return this.points[a].x === 0;
  }

  /** @param {number} a */
  neighbours(a) {
    /** @type {number[]} */
    const found = [];
    for (const triangle of this.fans[a]) for (const b of triangle) if (b !== a && !found.includes(b)) found.push(b);
    return found;
  }

  /** @param {number} a @param {number} b */
  wings(a, b) {
    return this.fans[a].filter((triangle) => triangle.includes(b));
  }

  /** Visits each edge that is still there when its turn comes. @param {(a: number, b: number) => void} visit */
  eachEdge(visit) {
    for (let a = 0, count = this.points.length; a < count; a++) {
      if (!this.fans[a].length) continue;
      for (const b of this.neighbours(a)) if (a < b && this.fans[a].some((t) => t.includes(b))) visit(a, b);
    }
  }

  /** The point of the surface that is `t` of the way along an edge. @param {number} a @param {number} b */
  between(a, b, t = 0.5) {
    return settle(this.field, this.points[a].clone().lerp(this.points[b], t));
  }

  /** @param {number} a @param {number} b @param {Vector3} point */
  split(a, b, point) {
    const added = this.points.push(point) - 1;
    this.fans.push([]);
    for (const triangle of this.wings(a, b)) {
      this.remove(triangle);
      for (const end of [a, b]) this.add(triangle.map((corner) => (corner === end ? added : corner)));
    }
  }

  /**
   * Merges `a` into `b`, unless that would pinch or fold the mesh, or make an edge longer than `limit`.
   * @param {number} a @param {number} b @param {number} limit
   */
  collapse(a, b, limit) {
    const { points } = this;
    const wings = this.wings(a, b);
    if (this.onSeam(a) && wings.length > 1) return false;
    const ring = this.neighbours(a);
    if (ring.some((c) => points[c].distanceTo(points[b]) > limit)) return false;
    if (this.neighbours(b).filter((c) => ring.includes(c)).length !== wings.length) return false;
    const kept = this.fans[a].filter((triangle) => !wings.includes(triangle));
    const normal = scratch[0].set(0, 0, 0);
    for (const [p, q, r] of this.fans[a]) normal.add(areaVector(scratch[1], points[p], points[q], points[r]));
    normal.normalize();
    for (const triangle of kept) {
      const [p, q] = [after(triangle, a, 1), after(triangle, a, 2)];
      if (this.onSeam(b) && this.onSeam(p) && this.onSeam(q)) return false;
      if (areaVector(scratch[1], points[b], points[p], points[q]).normalize().dot(normal) < 0.5) return false;
    }
    for (const triangle of wings) this.remove(triangle);
    for (const triangle of kept) triangle[triangle.indexOf(a)] = b;
    this.fans[b].push(...kept);
    this.fans[a] = [];
    return true;
  }

  /** Swaps an edge for its quadrilateral's other diagonal, if that is Delaunay's. @param {number} a @param {number} b */
  flip(a, b) {
    const wings = this.wings(a, b);
    if (wings.length < 2) return;
    if (after(wings[0], a, 1) !== b) wings.reverse();
    const [c, d] = [after(wings[0], a, 2), after(wings[1], a, 1)];
    const [pa, pb, pc, pd] = [this.points[a], this.points[b], this.points[c], this.points[d]];
    /** @type {(apex: Vector3) => number} */
    const cosine = (apex) =>
      scratch[0].subVectors(pa, apex).normalize().dot(scratch[1].subVectors(pb, apex).normalize());
    if (cosine(pc) + cosine(pd) >= 0 || this.wings(c, d).length || (this.onSeam(c) && this.onSeam(d))) return;
    if (areaVector(scratch[0], pa, pd, pc).dot(areaVector(scratch[1], pb, pc, pd)) <= 0) return;
    for (const triangle of wings) this.remove(triangle);
    this.add([a, d, c]);
    this.add([b, c, d]);
  }

  /** Slides each point toward the middle of its neighbours. */
  relax() {
    this.points.forEach((point, a) => {
      if (!this.fans[a].length) return;
      const ring = this.neighbours(a).filter((b) => !this.onSeam(a) || this.onSeam(b));
      const move = new Vector3();
      for (const b of ring) move.add(this.points[b]);
      move.divideScalar(ring.length).sub(point).projectOnPlane(gradient(this.field, point));
      settle(this.field, point.addScaledVector(move, 0.7));
    });
  }

  /** Makes the triangles nearly equilateral, with edges of about the length that `size` gives. @param {Field} size */
  even(size) {
    /** @type {(a: number, b: number) => number} */
    const wanted = (a, b) => {
      const { x, y, z } = scratch[2].lerpVectors(this.points[a], this.points[b], 0.5);
      return size(x, y, z);
    };
    for (const shortest of [0.3, 0.55, 0.75, 0.75, 0.75, 0.75, 0.7]) {
      this.eachEdge((a, b) => {
        const [length, goal] = [this.points[a].distanceTo(this.points[b]), wanted(a, b)];
        if (length > 1.4 * goal && shortest > 0.6) this.split(a, b, this.between(a, b));
        else if (length < shortest * goal && !this.collapse(a, b, 1.4 * goal)) this.collapse(b, a, 1.4 * goal);
      });
      if (shortest < 0.5) continue;
      this.eachEdge((a, b) => this.flip(a, b));
      this.relax();
    }
  }

  /** The points and triangles that are left, numbered afresh. */
  compact() {
    const live = [...this.points.keys()].filter((a) => this.fans[a].length);
    const index = new Map(live.map((a, i) => [a, i]));
    const triangles = live.flatMap((a) => this.fans[a].filter((triangle) => triangle[0] === a));
    return {
      points: live.map((a) => this.points[a]),
      triangles: triangles.map((triangle) => triangle.map((a) => Number(index.get(a)))),
    };
  }
}
