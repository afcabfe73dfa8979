// Draws every copy of one of a model's meshes in one call.
import { type BufferGeometry, Group, InstancedMesh, type Material, Matrix4, type Mesh, Vector3 } from 'three';

interface Run {
  members: Mesh[];
  drawn: InstancedMesh;
}

const axes = [new Vector3(), new Vector3(), new Vector3()] as const;
const matrix = new Matrix4();

/** An instance can't be sorted by its distance, morphed, mirrored or sheared. */
export function canBeCopy(mesh: Mesh): boolean {
  const { material, morphTargetInfluences, matrixWorld } = mesh;
  if (mesh instanceof InstancedMesh || Array.isArray(material) || material.transparent) return false;
  if (morphTargetInfluences || ('transmission' in material && material.transmission)) return false;
  matrixWorld.extractBasis(...axes);
  const [x, y, z] = axes.map((axis) => axis.normalize());
  return x.cross(y).dot(z) > 0.9999;
}

/** Belongs directly in the world. */
export class Copies extends Group {
  private readonly runs = new Map<BufferGeometry, Map<Material, Run>>();
  private readonly places = new Map<Mesh, { run: Run; index: number }>();

  /** The mesh is put on no layer. Call `move` next. */
  join(mesh: Mesh): void {
    const [geometry, material] = [mesh.geometry, mesh.material as Material];
    const runs = this.runs.get(geometry) ?? new Map<Material, Run>();
    const run = runs.get(material) ?? { members: [], drawn: this.make(mesh, 1) };
    this.runs.set(geometry, runs.set(material, run));
    if (run.members.length === run.drawn.instanceMatrix.count) {
      const full = run.drawn;
      run.drawn = this.make(mesh, 2 * run.members.length);
      run.drawn.instanceMatrix.array.set(full.instanceMatrix.array);
      full.removeFromParent().dispose();
    }
    this.places.set(mesh, { run, index: run.members.length });
    run.drawn.count = run.members.push(mesh);
    mesh.layers.disableAll();
  }

  /** Call it once the mesh's world matrix is up to date. */
  move(mesh: Mesh): void {
    const place = this.places.get(mesh);
    if (place) put(place.run.drawn, place.index, mesh.matrixWorld);
  }

  /** The last of its run takes its place. */
  leave(mesh: Mesh): void {
    const place = this.places.get(mesh);
    const last = place?.run.members.pop();
    if (!place || !last) return;
    const { members, drawn } = place.run;
    drawn.count = members.length;
    if (last !== mesh) {
      this.places.set((members[place.index] = last), place);
      drawn.getMatrixAt(members.length, matrix);
      put(drawn, place.index, matrix);
    }
    this.places.delete(mesh);
    if (members.length > 0) return;
    drawn.removeFromParent().dispose();
    const runs = this.runs.get(mesh.geometry);
    runs?.delete(mesh.material as Material);
    if (runs?.size === 0) this.runs.delete(mesh.geometry);
  }

  private make({ geometry, material }: Mesh, capacity: number): InstancedMesh {
    const drawn = new InstancedMesh(geometry, material, capacity);
    drawn.castShadow = drawn.receiveShadow = true;
    this.add(drawn);
    return drawn;
  }
}

function put(drawn: InstancedMesh, index: number, pose: Matrix4): void {
  drawn.setMatrixAt(index, pose);
  drawn.instanceMatrix.needsUpdate = true;
  // three.js works it out again when it is needed.
  drawn.boundingSphere = null;
}
