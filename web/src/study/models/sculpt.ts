// Models from distance fields and tubes. A model is indexed triangles with normals and colours.
import {
  BufferGeometry,
  CatmullRomCurve3,
  Color,
  Float32BufferAttribute,
  MathUtils,
  Matrix4,
  Triangle,
  TubeGeometry,
  Vector3,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Triple } from '../../pose';

/** About the distance to a surface, and negative inside. */
export type Field = (x: number, y: number, z: number) => number;
export type Paint = (x: number, y: number, z: number) => Color;
export type Knot = readonly [x: number, y: number, z: number, radius: number];

/** Cells along each edge of a block that is skipped whole when it is far from the surface. */
const BLOCK = 3;
/** Cells from the surface at which to look for what shades it. */
const SHADE_REACH = 2.5;

export function length(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function oval([cx, cy, cz]: Triple, [a, b, c]: Triple): Field {
  return (x, y, z) => {
    const u = (x - cx) / a;
    const v = (y - cy) / b;
    const w = (z - cz) / c;
    const scaled = length(u, v, w);
    return scaled < 1e-6 ? -Math.min(a, b, c) : (scaled * (scaled - 1)) / length(u / a, v / b, w / c);
  };
}

function rod([ax, ay, az, from]: Knot, [bx, by, bz, to]: Knot): Field {
  const [dx, dy, dz] = [bx - ax, by - ay, bz - az];
  const squared = dx * dx + dy * dy + dz * dz;
  return (x, y, z) => {
    const t = Math.max(0, Math.min(1, ((x - ax) * dx + (y - ay) * dy + (z - az) * dz) / squared));
    return length(x - ax - t * dx, y - ay - t * dy, z - az - t * dz) - from - t * (to - from);
  };
}

/** Tapered rods from each knot to the next. */
export function chain(...knots: Knot[]): Field {
  return join(0, ...knots.slice(1).map((knot, i) => rod(knots[i], knot)));
}

/** A plate as thick as its hub, from there out to a rim. */
export function fan(hub: Knot, ...rim: Knot[]): Field {
  const [centre, ...corners] = [hub, ...rim].map(([x, y, z]) => new Vector3(x, y, z));
  const [point, nearest] = [new Vector3(), new Vector3()];
  const plates = corners.slice(1).map((corner, i): Field => {
    const triangle = new Triangle(centre, corners[i], corner);
    return (x, y, z) => triangle.closestPointToPoint(point.set(x, y, z), nearest).distanceTo(point) - hub[3];
  });
  return join(0.6, join(0.2, ...plates), chain(...rim));
}

function softMin(a: number, b: number, fillet: number): number {
  const overlap = fillet - Math.abs(a - b);
  return Math.min(a, b) - (overlap > 0 ? (overlap * overlap) / (4 * fillet) : 0);
}

export function join(fillet: number, ...fields: Field[]): Field {
  return (x, y, z) => {
    let distance = Infinity;
    for (const field of fields) distance = softMin(distance, field(x, y, z), fillet);
    return distance;
  };
}

export function carve(fillet: number, solid: Field, ...hollows: Field[]): Field {
  const hollow = join(0, ...hollows);
  return (x, y, z) => -softMin(-solid(x, y, z), hollow(x, y, z), fillet);
}

/** What is on the right, on both sides. */
export function paired(field: Field): Field {
  return (x, y, z) => field(Math.abs(x), y, z);
}

/** From 1 where `distance` is zero, to 0 at `width` either side. */
export function crease(distance: number, width: number): number {
  return Math.exp((-3 * distance * distance) / (width * width));
}

export function tint(color: string): Paint {
  const made = new Color(color);
  return () => made;
}

/** `color` on the surface of `field`, and `other` elsewhere. */
export function tintOn(field: Field, color: string, other: Paint): Paint {
  const made = new Color(color);
  return (x, y, z) => (field(x, y, z) < 0.12 ? made : other(x, y, z));
}

/** Surface nets over a box of `size` about the origin: a vertex in each cell that the surface crosses. */
export function sculpt(field: Field, size: Triple, cell: number, paint: Paint): BufferGeometry {
  const counts = size.map((side) => BLOCK * Math.ceil((side / cell + 6) / BLOCK));
  const [nx, ny, nz] = counts;
  const low = counts.map((count) => (-cell * (count - 1)) / 2);
  const values = sample(field, counts, low, cell);
  const strides = [1, nx, nx * ny];
  const vertexOf = new Int32Array(values.length);
  const [points, indices]: number[][] = [[], []];

  for (let at = 0; at < nx * ny * (nz - 1) - nx - 1; at++) {
    let inside = 0;
    for (let corner = 0; corner < 8; corner++) {
      if (values[at + (corner & 1) + (corner & 2 ? nx : 0) + (corner & 4 ? nx * ny : 0)] < 0) inside++;
    }
    if (inside === 0 || inside === 8) continue;
    vertexOf[at] = points.length / 3;
    points.push(...counts.map((count, axis) => low[axis] + cell * ((Math.floor(at / strides[axis]) % count) + 0.5)));
    for (let axis = 0; axis < 3; axis++) {
      if (values[at] < 0 === values[at + strides[axis]] < 0) continue;
      const [u, v] = [strides[(axis + 1) % 3], strides[(axis + 2) % 3]];
      const [a, b, c, d] = [at, at - u, at - u - v, at - v].map((neighbour) => vertexOf[neighbour]);
      indices.push(...(values[at] < 0 ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    }
  }
  return finish(field, points, cell, paint).setIndex(indices);
}

function sample(field: Field, [nx, ny, nz]: number[], [x, y, z]: number[], cell: number): Float32Array {
  const values = new Float32Array(nx * ny * nz);
  for (let k = 0; k < nz; k += BLOCK) {
    for (let j = 0; j < ny; j += BLOCK) {
      for (let i = 0; i < nx; i += BLOCK) {
        const middle = field(x + cell * (i + 1), y + cell * (j + 1), z + cell * (k + 1));
        const far = Math.abs(middle) > BLOCK * cell;
        for (let n = 0; n < BLOCK ** 3; n++) {
          const u = i + (n % BLOCK);
          const v = j + (Math.floor(n / BLOCK) % BLOCK);
          const w = k + Math.floor(n / BLOCK ** 2);
          values[u + nx * (v + ny * w)] = far ? middle : field(x + cell * u, y + cell * v, z + cell * w);
        }
      }
    }
  }
  return values;
}

/** Slides each cell's centre onto the surface, and darkens it where something stands close over it. */
function finish(field: Field, points: number[], cell: number, paint: Paint): BufferGeometry {
  const [normals, colors]: number[][] = [[], []];
  const [point, normal] = [new Vector3(), new Vector3()];
  const step = cell / 2;
  for (let i = 0; i < points.length; i += 3) {
    point.fromArray(points, i);
    for (let pass = 0; pass < 2; pass++) {
      const { x, y, z } = point;
      normal.x = field(x + step, y, z) - field(x - step, y, z);
      normal.y = field(x, y + step, z) - field(x, y - step, z);
      normal.z = field(x, y, z + step) - field(x, y, z - step);
      const slope = Math.max(normal.length() / cell, 0.5);
      point.addScaledVector(normal.normalize(), -MathUtils.clamp(field(x, y, z) / slope, -cell, cell));
    }
    const { r, g, b } = paint(point.x, point.y, point.z);
    point.toArray(points, i);
    point.addScaledVector(normal, SHADE_REACH * cell);
    const light = 0.45 + 0.55 * MathUtils.clamp(field(point.x, point.y, point.z) / (SHADE_REACH * cell), 0, 1);
    normals.push(normal.x, normal.y, normal.z);
    colors.push(r * light, g * light, b * light);
  }
  return new BufferGeometry()
    .setAttribute('position', new Float32BufferAttribute(points, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('color', new Float32BufferAttribute(colors, 3));
}

/** A smooth tube through points, closed at both ends. `radius` is given the share of the way along. */
export function tube(
  path: readonly Triple[],
  radius: (share: number) => number,
  color: string,
  rings = 20,
  sides = 7,
): BufferGeometry {
  const curve = new CatmullRomCurve3(path.map((point) => new Vector3(...point)));
  const made = new TubeGeometry(curve, rings, 1, sides).deleteAttribute('uv');
  const { position, normal } = made.attributes;
  const colors = new Float32BufferAttribute(3 * position.count, 3);
  const { r, g, b } = new Color(color);
  const step = curve.getLength() / rings;
  const radiusAt = (ring: number): number => (ring > 0 && ring < rings ? radius(ring / rings) : 0);
  for (let i = 0; i < position.count; i++) {
    const ring = Math.floor(i / (sides + 1));
    const out = new Vector3().fromBufferAttribute(normal, i);
    const point = new Vector3().fromBufferAttribute(position, i).addScaledVector(out, radiusAt(ring) - 1);
    out.addScaledVector(made.tangents[ring], (radiusAt(ring - 1) - radiusAt(ring + 1)) / (2 * step)).normalize();
    position.setXYZ(i, point.x, point.y, point.z);
    normal.setXYZ(i, out.x, out.y, out.z);
    colors.setXYZ(i, r, g, b);
  }
  return new BufferGeometry().copy(made).setAttribute('color', colors);
}

export function merge(...models: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(models);
}

/** A copy, which still faces outward if the matrix mirrors it. */
export function moved(model: BufferGeometry, matrix: Matrix4): BufferGeometry {
  const copy = model.clone().applyMatrix4(matrix);
  if (matrix.determinant() < 0) copy.index?.array.reverse();
  return copy;
}

export function mirrored(model: BufferGeometry): BufferGeometry {
  return moved(model, new Matrix4().makeScale(-1, 1, 1));
}

/** Scales a model from a box of `size` to the unit cube. */
export function toUnit(model: BufferGeometry, [x, y, z]: Triple): BufferGeometry {
  return model.scale(1 / x, 1 / y, 1 / z);
}

export function sculptUnit(field: Field, size: Triple, cell: number, paint: Paint): BufferGeometry {
  return toUnit(sculpt(field, size, cell, paint), size);
}
