// A body's shape as meshes: one for each material that it uses, however many parts it has.
import {
  BufferAttribute,
  BufferGeometry,
  CapsuleGeometry,
  Color,
  LatheGeometry,
  Matrix4,
  Mesh,
  SphereGeometry,
  Vector2,
  Vector3,
} from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, toCreasedNormals } from 'three/addons/utils/BufferGeometryUtils.js';
import { type Body, type ConvexShape, partsOf } from '../net/protocol';
import { positionOf, rotationOf, scenePose, type Triple } from '../pose';
import { type Finish, finishOf } from './materials';
import { weldVertices } from './weld';

/** Metres. An edge that is a little rounded catches the light. */
const BEVEL = 0.004;
const SEGMENTS = 28;
/** Faces that meet at less than this many radians are shaded as one curved surface. */
const CREASE = 0.6;

let unitBox: BufferGeometry | undefined;

/** All of a body that has one finish, in the body's frame. */
export interface Piece {
  geometry: BufferGeometry;
  finish: Finish;
}

export function meshesOf(body: Body): Mesh[] {
  return piecesOf(body).map(({ geometry, finish: { material } }) => {
    const mesh = new Mesh(geometry, material);
    mesh.castShadow = mesh.receiveShadow = !material.transparent;
    return mesh;
  });
}

export function piecesOf(body: Body): Piece[] {
  const byFinish = new Map<Finish, BufferGeometry[]>();
  partsOf(body).forEach((part, index) => {
    const finish = finishOf(part.material ?? body.material);
    const shape = geometryOf(part);
    if (!shape) return;
    const loose = shape.index ? shape.toNonIndexed() : shape;
    projectTexture(loose, finish.tile, 0.37 * index);
    const geometry = weldVertices(loose);
    tint(geometry, new Color(part.color ?? body.color ?? finish.color));

    const pose = scenePose(part.pose);
    geometry.applyMatrix4(new Matrix4().makeRotationFromQuaternion(rotationOf(pose)).setPosition(positionOf(pose)));
    byFinish.set(finish, [...(byFinish.get(finish) ?? []), geometry]);
  });
  return Array.from(byFinish, ([finish, all]) => ({ finish, geometry: mergeGeometries(all) }));
}

/** Undefined for a kind of shape that this client doesn't know. */
function geometryOf({ box, sphere, capsule, cylinder, hull }: ConvexShape): BufferGeometry | undefined {
  if (box) return roundedBox(box, Math.min(BEVEL, Math.min(...box) / 4));
  if (sphere) return new SphereGeometry(sphere, SEGMENTS + 4, SEGMENTS - 8);
  if (capsule) return new CapsuleGeometry(capsule[0], capsule[1] - 2 * capsule[0], 4, SEGMENTS / 2);
  if (cylinder) {
    const [radius, half] = [cylinder[0], cylinder[1] / 2];
    const bevel = Math.min(BEVEL / 2, radius / 4, half / 2);
    const top = [new Vector2(radius, half - bevel), new Vector2(radius - bevel, half), new Vector2(0, half)];
    const bottom = top.map(({ x, y }) => new Vector2(x, -y)).reverse();
    return creased(new LatheGeometry([...bottom, ...top], SEGMENTS));
  }
  return hull && creased(new ConvexGeometry(hull.map((point) => new Vector3(...point))));
}

/** Every one has the same normals, and each of its vertices is a radius along that from a corner of its core. */
function roundedBox(size: Triple, radius: number): BufferGeometry {
  const { position, normal } = (unitBox ??= new RoundedBoxGeometry(1, 1, 1, 1, 0.25)).attributes;
  const [signs, normals] = [position.array, normal.array];
  const points = new Float32Array(signs.length);
  for (let i = 0; i < points.length; i++) {
    points[i] = Math.sign(signs[i]) * (size[i % 3] / 2 - radius) + radius * normals[i];
  }
  return new BufferGeometry().setAttribute('position', new BufferAttribute(points, 3)).setAttribute('normal', normal);
}

/** toCreasedNormals takes vertices within 0.01 of each other for one, so it is given millimetres. */
function creased(geometry: BufferGeometry): BufferGeometry {
  return toCreasedNormals(geometry.scale(1000, 1000, 1000), CREASE).scale(0.001, 0.001, 0.001);
}

/** Lays the texture on each triangle from the axis that it most nearly faces, with u along the part's length. */
export function projectTexture(geometry: BufferGeometry, tile: number, shift: number): void {
  const { position, normal } = geometry.attributes;
  geometry.computeBoundingBox();
  const size = geometry.boundingBox?.getSize(new Vector3()).toArray() ?? [1, 1, 1];
  const longestFirst = [0, 1, 2].sort((a, b) => size[b] - size[a]);

  const across = [0, 1, 2].map((facing) => longestFirst.filter((axis) => axis !== facing));
  const [points, normals] = [position.array, normal.array];
  const uv = new Float32Array(2 * position.count);
  for (let first = 0; first < position.count; first += 3) {
    let facing = 0;
    for (let axis = 0, most = 0; axis < 3; axis++) {
      const at = 3 * first + axis;
      const toward = Math.abs(normals[at] + normals[at + 3] + normals[at + 6]);
      if (toward <= most) continue;
      most = toward;
      facing = axis;
    }
    for (let i = 0; i < 6; i++) {
      uv[2 * first + i] = points[3 * (first + (i >> 1)) + across[facing][i & 1]] / tile + shift;
    }
  }
  geometry.setAttribute('uv', new BufferAttribute(uv, 2));
}

export function tint(geometry: BufferGeometry, color: Color): void {
  tintByHeight(geometry, () => color);
}

export function tintByHeight(geometry: BufferGeometry, colorAt: (y: number) => Color): BufferGeometry {
  const { position } = geometry.attributes;
  const colors = new Float32Array(3 * position.count);
  for (let i = 0; i < position.count; i++) colorAt(position.getY(i)).toArray(colors, 3 * i);
  return geometry.setAttribute('color', new BufferAttribute(colors, 3));
}
