// The skin: one closed, symmetrical mesh.
import { contour } from './contour.mjs';
import { gradient, mix } from './fields.mjs';
import { edgeLength, figure } from './figure.mjs';
import { EDGES, liveryAt, liveryMaterial } from './livery.mjs';
import { mirrorName, mirrorVector } from './model.mjs';
import { Surface } from './surface.mjs';
import { weigh } from './weights.mjs';

/** @typedef {import('./model.mjs').Vertex} Vertex */

/** How far a painted line may stray from its true course, as a share of the local edge length. */
const LINE_TOLERANCE = 0.02;

/** @type {(surface: Surface, a: number, b: number) => void} Splits an edge where it would bend a painted line. */
function sharpen(surface, a, b) {
  const [p, q] = [surface.points[a], surface.points[b]];
  const length = p.distanceTo(q);
  let [worst, where] = [LINE_TOLERANCE * edgeLength(p.x, p.y, p.z), 0];
  if (length < 12 * worst) return;
  for (const field of EDGES) {
    const [from, to] = [field(p.x, p.y, p.z), field(q.x, q.y, q.z)];
    if (Math.min(Math.abs(from), Math.abs(to)) > length) continue;
    const shares = [1, 2, 3, 4, 5, 6, 7].map((i) => i / 8);
    const values = shares.map((t) => field(mix(p.x, q.x, t), mix(p.y, q.y, t), mix(p.z, q.z, t)));
    if (Math.min(from, to, ...values) > 0.0005 || Math.max(from, to, ...values) < -0.0005) continue;
    shares.forEach((t, i) => {
      const error = Math.abs(values[i] - mix(from, to, t));
      if (error > worst) [worst, where] = [error, t];
    });
  }
  if (where) surface.split(a, b, surface.between(a, b, where));
}

/** @type {(vertex: Vertex) => Vertex} */
function mirrorVertex(vertex) {
  const weights = Object.fromEntries(
    Object.entries(vertex.weights).map(([bone, weight]) => [mirrorName(bone), weight]),
  );
  const { position, normal, tangent } = vertex;
  return {
    ...vertex,
    position: mirrorVector(position),
    normal: mirrorVector(normal),
    tangent: tangent && mirrorVector(tangent),
    weights,
  };
}

/** @returns {import('./model.mjs').Part} */
export function makeSkin() {
  const surface = new Surface(figure, contour(figure));
  surface.even(edgeLength);
  for (let pass = 0; pass < 3; pass++) surface.eachEdge((a, b) => sharpen(surface, a, b));
  const { points, triangles } = surface.compact();

  /** @type {Vertex[]} */
  const vertices = points.map((position) => {
    const normal = gradient(figure, position, 0.25 * edgeLength(position.x, position.y, position.z)).normalize();
    return { position, normal, ...liveryAt(position, normal), weights: weigh(position), morphs: [] };
  });
  const twins = points.map(({ x }, i) => (x === 0 ? i : vertices.push(mirrorVertex(vertices[i])) - 1));
  return {
    name: 'Skin',
    vertices,
    triangles: [...triangles, ...triangles.map(([a, b, c]) => [twins[a], twins[c], twins[b]])],
    material: liveryMaterial(),
    expressions: [],
    firstPerson: 'auto',
  };
}
