// Makes one instance of an avatar's file: its own nodes and materials, and what three-vrm finds in it.
import {
  type VRMExpressionManager,
  VRMLoaderPlugin,
  type VRMNodeConstraintManager,
  type VRMSpringBoneManager,
  VRMUtils,
} from '@pixiv/three-vrm';
import { Mesh, type Object3D, type Texture } from 'three';
import { type GLTF, GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { AvatarFile } from './files';

export interface Parsed {
  scene: Object3D;
  /** By their indices in the file. */
  nodes: Object3D[];
  meshes: Mesh[];
  /** Meshes that the file keeps from the wearer's eyes, and those that it shows to nobody else. */
  thirdPersonOnly: Set<Mesh>;
  firstPersonOnly: Set<Mesh>;
  expressions: VRMExpressionManager | undefined;
  springs: VRMSpringBoneManager | undefined;
  constraints: VRMNodeConstraintManager | undefined;
}

interface Json {
  nodes?: { mesh?: number }[];
  extensions?: {
    VRM?: { firstPerson?: { meshAnnotations?: { mesh?: number; firstPersonFlag?: string }[] } };
    VRMC_vrm?: { firstPerson?: { meshAnnotations?: { node?: number; type?: string }[] } };
  };
}

/** Leaves out the humanoid, the gaze and the licence. The server reads those, and three-vrm would refuse some. */
class LooksPlugin extends VRMLoaderPlugin {
  override async afterRoot(gltf: GLTF): Promise<void> {
    await this.expressionPlugin.afterRoot(gltf);
    await this.springBonePlugin.afterRoot(gltf);
    await this.nodeConstraintPlugin.afterRoot(gltf);
  }
}

export async function parseAvatar({ glb, textures }: AvatarFile): Promise<Parsed> {
  const loader = new GLTFLoader()
    .register((parser) => new LooksPlugin(parser))
    .register((parser) => shareTextures(parser, textures));
  const { scene, parser, userData } = await loader.parseAsync(glb, '');
  if (!scene) throw new Error('its file has no scene');
  const nodes = (await parser.getDependencies('node')) as Object3D[];
  // Many exporters give each primitive all of its mesh's vertices, and each mesh a skeleton of its own.
  VRMUtils.removeUnnecessaryVertices(scene);
  VRMUtils.combineSkeletons(scene);

  const meshes: Mesh[] = [];
  scene.traverse((object) => object instanceof Mesh && meshes.push(object as Mesh));
  const marked = (type: string): Set<Mesh> => {
    const owners = new Set(annotated(parser.json as Json, type).map((index) => nodes[index]));
    // A node is a mesh, or has a child for each of its primitives.
    return new Set(meshes.filter((mesh) => owners.has(nodes.includes(mesh) ? mesh : (mesh.parent ?? mesh))));
  };
  return {
    scene,
    nodes,
    meshes,
    thirdPersonOnly: marked('thirdpersononly'),
    firstPersonOnly: marked('firstpersononly'),
    expressions: (userData.vrmExpressionManager as VRMExpressionManager | null) ?? undefined,
    springs: (userData.vrmSpringBoneManager as VRMSpringBoneManager | null) ?? undefined,
    constraints: (userData.vrmNodeConstraintManager as VRMNodeConstraintManager | null) ?? undefined,
  };
}

function shareTextures(parser: GLTFParser, textures: AvatarFile['textures']): GLTFLoaderPlugin {
  return {
    name: 'shared_textures',
    loadTexture(index) {
      const texture = textures.get(index) ?? parser.loadTexture(index);
      textures.set(index, texture);
      return texture as Promise<Texture>;
    },
  };
}

/** The indices of the nodes with this first-person annotation. VRM 0.x annotates meshes, and 1.0 nodes. */
function annotated({ nodes = [], extensions }: Json, type: string): number[] {
  const meshes = extensions?.VRM?.firstPerson?.meshAnnotations ?? [];
  const owners = extensions?.VRMC_vrm?.firstPerson?.meshAnnotations ?? [];
  return [...nodes.keys()].filter(
    (index) =>
      owners.some((note) => note.node === index && note.type?.toLowerCase() === type) ||
      meshes.some((note) => note.mesh === nodes[index].mesh && note.firstPersonFlag?.toLowerCase() === type),
  );
}
