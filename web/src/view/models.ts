// The models that bodies are drawn from. Each is fetched once by its hash, and freed when no body has it.
import { Group, Mesh, type Object3D, SkinnedMesh, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { inRoom } from '../net/ask';
import type { ModelLook } from '../net/protocol';
import { place, scenePose } from '../pose';

interface Model {
  scene: Object3D;
  /** By their indices in the file. */
  nodes: Object3D[];
}

export class Models {
  /** Undefined is a model that couldn't be loaded. */
  private readonly loads = new Map<string, Promise<Model | undefined>>();

  onFailure: (error: Error) => void = console.warn;

  /** Its meshes, in the body's frame. They share the model's geometry and materials, so they aren't disposed of. */
  async instantiate({ asset, nodes, pose, scale = 1 }: ModelLook): Promise<Group | undefined> {
    if (!asset || !/^[0-9a-f]{64}$/.test(asset)) return undefined;
    const load = this.loads.get(asset) ?? fetchModel(asset).catch((error: Error) => void this.onFailure(error));
    this.loads.set(asset, load);
    const model = await load;
    if (!model) return undefined;

    const listed = nodes?.match(/\d+/g)?.flatMap((index) => model.nodes[Number(index)] ?? []) ?? [];
    const others = new Set(model.nodes);
    const meshes = nodes === undefined ? meshesBelow(model.scene) : listed.flatMap((node) => meshesBelow(node, others));
    if (meshes.length === 0) return undefined;
    const group = new Group().add(...meshes.map(copyInPlace));
    place(group, scenePose(pose));
    group.scale.setScalar(scale);
    return group;
  }

  keepOnly(assets: ReadonlySet<string | undefined>): void {
    for (const [asset, load] of this.loads) {
      if (assets.has(asset)) continue;
      this.loads.delete(asset);
      void load.then((model) => model && dispose(model));
    }
  }
}

async function fetchModel(asset: string): Promise<Model> {
  const response = await fetch(inRoom(`models/${asset}`));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const { scene = new Group(), parser } = await new GLTFLoader().parseAsync(await response.arrayBuffer(), '');
  const nodes = (await parser.getDependencies('node')) as Object3D[];
  for (const node of [scene, ...nodes]) if (!node.parent) node.updateMatrixWorld(true);
  return { scene, nodes };
}

/** A node is a mesh, or has one child for each of its primitives beside its child nodes, which `except` leaves out. */
function meshesBelow(object: Object3D, except?: ReadonlySet<Object3D>): Mesh[] {
  const below = object.children.flatMap((child) => (except?.has(child) ? [] : meshesBelow(child, except)));
  return object instanceof Mesh ? [object as Mesh, ...below] : below;
}

/** A prop is rigid, so a skinned mesh is drawn without its skin. */
function copyInPlace(source: Mesh): Mesh {
  const mesh = source instanceof SkinnedMesh ? new Mesh(source.geometry, source.material) : source.clone(false);
  // Nested scales can shear, which a position, a rotation and a scale can't hold.
  mesh.matrixAutoUpdate = false;
  mesh.matrix.copy(source.matrixWorld);
  mesh.matrixWorldNeedsUpdate = true;
  mesh.castShadow = mesh.receiveShadow = [mesh.material].flat().some((material) => !material.transparent);
  return mesh;
}

function dispose({ scene, nodes }: Model): void {
  for (const mesh of new Set([scene, ...nodes].flatMap((node) => meshesBelow(node)))) {
    mesh.geometry.dispose();
    for (const material of [mesh.material].flat()) {
      material.dispose();
      for (const value of Object.values(material)) {
        if (!(value instanceof Texture)) continue;
        value.dispose();
        if (value.image instanceof ImageBitmap) value.image.close();
      }
    }
  }
}
