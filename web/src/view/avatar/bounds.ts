// Spheres that hold an avatar's skinned meshes in any pose. three.js would cull them by the first pose that it saw.
import { Matrix4, type Mesh, type Object3D, SkinnedMesh, Sphere, Vector3 } from 'three';

/** For morph targets and outlines. */
const MARGIN = 1.15;

const point = new Vector3();
const toMesh = new Matrix4();

export class Bounds {
  /** In the world. */
  readonly sphere = new Sphere();
  private readonly skins: SkinnedMesh[];
  /** How far from each bone the vertices that follow it are, in its own units. */
  private readonly reaches = new Map<Object3D, number>();

  constructor(meshes: readonly Mesh[]) {
    this.skins = meshes.filter((mesh): mesh is SkinnedMesh => mesh instanceof SkinnedMesh);
    for (const skin of this.skins) this.measure(skin);
  }

  /** Call it once the bones' world matrices are up to date. */
  update(middle: Vector3): void {
    let radius = 0;
    for (const [{ matrixWorld }, reach] of this.reaches) {
      const distance = point.setFromMatrixPosition(matrixWorld).distanceTo(middle);
      radius = Math.max(radius, distance + reach * matrixWorld.getMaxScaleOnAxis());
    }
    this.sphere.set(middle, MARGIN * radius);
    for (const skin of this.skins) {
      (skin.boundingSphere ??= new Sphere()).copy(this.sphere).applyMatrix4(toMesh.copy(skin.matrixWorld).invert());
    }
  }

  private measure({ geometry, skeleton, bindMatrix }: SkinnedMesh): void {
    const { position, skinIndex, skinWeight } = geometry.attributes;
    const toBones = skeleton.boneInverses.map((inverse) => inverse.clone().multiply(bindMatrix));
    const squares = toBones.map(() => 0);
    for (let vertex = 0; vertex < position.count; vertex++) {
      for (let i = 0; i < 4; i++) {
        const bone = skinIndex.getComponent(vertex, i);
        if (skinWeight.getComponent(vertex, i) === 0 || !toBones[bone]) continue;
        point.fromBufferAttribute(position, vertex).applyMatrix4(toBones[bone]);
        squares[bone] = Math.max(squares[bone], point.lengthSq());
      }
    }
    skeleton.bones.forEach((bone, i) => {
      if (squares[i] > 0) this.reaches.set(bone, Math.max(this.reaches.get(bone) ?? 0, Math.sqrt(squares[i])));
    });
  }
}
