// Keeps an avatar's head from the eyes that are inside it, and from nothing else: mirrors and shadows have all of it.
import { type Mesh, type Object3D, SkinnedMesh } from 'three';
import { DIRECT } from '../layers';
import type { Parsed } from './parse';

/** A vertex that follows the head by more than this share is part of it. */
const HEAD_WEIGHT = 0.2;

export class OwnHead {
  private hidden = false;
  private prepared = false;

  constructor(
    private readonly parsed: Parsed,
    private readonly head: Object3D | undefined,
  ) {
    this.showOwnMeshes();
  }

  hide(hidden: boolean): void {
    if (hidden === this.hidden) return;
    this.hidden = hidden;
    this.showOwnMeshes();
    if (this.prepared) return;
    this.prepared = true;

    const { meshes, thirdPersonOnly, firstPersonOnly } = this.parsed;
    const parts = new Set<Object3D>();
    this.head?.traverse((node) => parts.add(node));
    for (const mesh of meshes) {
      if (firstPersonOnly.has(mesh)) continue;
      if (thirdPersonOnly.has(mesh)) this.cut(mesh, 0);
      else if (mesh instanceof SkinnedMesh) this.cut(mesh, moveToEnd(mesh as SkinnedMesh, parts));
      else if (parts.has(mesh)) this.cut(mesh, 0);
    }
  }

  private showOwnMeshes(): void {
    for (const mesh of this.parsed.firstPersonOnly) mesh.layers.mask = this.hidden ? 1 << DIRECT : 0;
  }

  /** The player's own eyes get only the first `count` corners. */
  private cut(mesh: Mesh, count: number): void {
    mesh.onBeforeRender = (_renderer, _scene, camera, geometry) => {
      if (this.hidden && camera.layers.isEnabled(DIRECT)) geometry.setDrawRange(0, count);
    };
    mesh.onAfterRender = (_renderer, _scene, _camera, geometry) => geometry.setDrawRange(0, Infinity);
  }
}

/** Puts the triangles that follow `parts` last, and returns how many corners come before them. */
function moveToEnd({ geometry, skeleton }: SkinnedMesh, parts: ReadonlySet<Object3D>): number {
  const { skinIndex, skinWeight, position } = geometry.attributes;
  const isPart = skeleton.bones.map((bone) => parts.has(bone));
  const follows = Array.from({ length: position.count }, (_, vertex) => {
    let weight = 0;
    for (let i = 0; i < 4; i++)
      if (isPart[skinIndex.getComponent(vertex, i)]) weight += skinWeight.getComponent(vertex, i);
    return weight > HEAD_WEIGHT;
  });
  const corners = geometry.index?.array ?? [...follows.keys()];
  const [body, head]: number[][] = [[], []];
  for (let i = 0; i + 2 < corners.length; i += 3) {
    const [a, b, c] = [corners[i], corners[i + 1], corners[i + 2]];
    (follows[a] || follows[b] || follows[c] ? head : body).push(a, b, c);
  }
  if (body.length > 0 && head.length > 0) geometry.setIndex(body.concat(head));
  return body.length;
}
