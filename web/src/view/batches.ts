// Draws all the meshes that share a material in one call, wherever they move: as one skin, with a bone for each.
import {
  Bone,
  BufferAttribute,
  type Material,
  Matrix4,
  type Mesh,
  Object3D,
  Skeleton,
  SkinnedMesh,
  Sphere,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

interface Batch {
  members: readonly Mesh[];
  skin: SkinnedMesh;
}

export class Batches extends Object3D {
  private readonly batches = new Map<Material, Batch>();

  /** The meshes stay where they are in the scene, on no layer. They must have the same attributes. */
  update(meshes: readonly Mesh[]): void {
    const wanted = new Map<Material, Mesh[]>();
    for (const mesh of meshes) {
      const material = mesh.material as Material;
      // What can be seen through must be sorted by its distance.
      if (material.transparent) continue;
      const members = wanted.get(material) ?? [];
      members.push(mesh);
      wanted.set(material, members);
    }
    for (const [material, { members, skin }] of this.batches) {
      const now = wanted.get(material);
      if (now?.length === members.length && now.every((mesh, i) => mesh === members[i])) continue;
      skin.removeFromParent().geometry.dispose();
      skin.skeleton.dispose();
      for (const bone of skin.skeleton.bones) bone.removeFromParent();
      this.batches.delete(material);
    }
    for (const [material, members] of wanted) {
      if (this.batches.has(material)) continue;
      const skin = join(members, material);
      this.batches.set(material, { members, skin });
      this.add(skin);
    }
  }
}

function join(members: readonly Mesh[], material: Material): SkinnedMesh {
  const geometry = mergeGeometries(members.map((mesh) => mesh.geometry));
  const { count } = geometry.attributes.position;
  const [indices, weights] = [new Uint16Array(4 * count), new Float32Array(4 * count)];
  let vertex = 0;
  const bones = members.map((mesh, index) => {
    for (const end = vertex + mesh.geometry.attributes.position.count; vertex < end; vertex++) {
      indices[4 * vertex] = index;
      weights[4 * vertex] = 1;
    }
    const bone = new Bone();
    mesh.add(bone).layers.disableAll();
    return bone;
  });
  geometry.setAttribute('skinIndex', new BufferAttribute(indices, 4));
  geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4));

  const skin = new SkinnedMesh(geometry, material);
  const inverses = bones.map(() => new Matrix4());
  skin.bind(new Skeleton(bones, inverses), new Matrix4());
  skin.castShadow = skin.receiveShadow = true;
  // It is all over the room, so it has no bounds worth computing.
  skin.frustumCulled = false;
  skin.boundingSphere = new Sphere();
  return skin;
}
