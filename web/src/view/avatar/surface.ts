// An avatar's materials: fitted to the studio, and translucent on demand.
import { MToonMaterial } from '@pixiv/three-vrm';
import { type Material, type Mesh, MeshBasicMaterial, MeshDepthMaterial, SkinnedMesh, Texture } from 'three';
import { ghostMaterial } from '../skin';

/** MToon takes no light from an environment map, so it is given about as much from all round. */
const TOON_AMBIENT = 'vec3(1.15, 1.15, 1.2)';
/** MToon's render orders run up to 28, and must stay below those of guides and fades. */
const ORDER_STEP = 0.01;
/** A translucent skin's depth is drawn first, so that only its nearest layer shows. */
const DEPTH_ORDER = 0.9;
const SHEER_ORDER = 1;
const RIM_ORDER = 1.3;
const RIM_OPACITY = 0.5;

type Layer = Mesh<Mesh['geometry'], Material>;
type Solid = Pick<Material, 'opacity' | 'transparent' | 'alphaTest' | 'visible'>;

export class Surface {
  /** Each with how the file has it. */
  private readonly materials = new Map<Material, Solid>();
  private readonly orders = new Map<Mesh, number>();
  private layers: Layer[] = [];
  private opacity = 1;

  constructor(meshes: readonly Mesh[]) {
    for (const mesh of meshes) {
      const materials = [mesh.material].flat();
      mesh.renderOrder *= ORDER_STEP;
      mesh.castShadow = materials.some((material) => material.depthWrite);
      // Toon shading is painted for its own light, and a face under the shadow of its hair looks dirty.
      mesh.receiveShadow = !materials.some((material) => material instanceof MToonMaterial);
      // Under the one that all shadows share, three.js would look for another shader at each of these.
      if (mesh.morphTargetInfluences && materials.length === 1) mesh.customDepthMaterial = new MeshDepthMaterial();
      this.orders.set(mesh, mesh.renderOrder);
      for (const material of materials) {
        const { opacity, transparent, alphaTest, visible } = material;
        this.materials.set(material, { opacity, transparent, alphaTest, visible });
      }
    }
    for (const material of this.materials.keys()) if (material instanceof MToonMaterial) addAmbient(material);
  }

  get textures(): Set<Texture> {
    const values = [...this.materials.keys()].flatMap((material): unknown[] =>
      material instanceof MToonMaterial
        ? Object.values(material.uniforms).map(({ value }) => value as unknown)
        : Object.values(material),
    );
    return new Set(values.filter((value): value is Texture => value instanceof Texture));
  }

  /** Call it after expressions, which may set a material's opacity too. */
  update(opacity: number, seconds: number): void {
    if (opacity < 1 !== this.opacity < 1) this.makeSheer(opacity < 1);
    for (const [material, solid] of this.materials) {
      if (opacity < 1 || this.opacity < 1) {
        material.opacity = solid.opacity * opacity;
        material.alphaTest = solid.alphaTest * opacity;
      }
      if (material instanceof MToonMaterial) material.update(seconds);
    }
    this.opacity = opacity;
  }

  dispose(): void {
    this.makeSheer(false);
    for (const material of this.materials.keys()) material.dispose();
    for (const mesh of this.orders.keys()) mesh.customDepthMaterial?.dispose();
  }

  private makeSheer(sheer: boolean): void {
    for (const [material, solid] of this.materials) {
      material.transparent = sheer || solid.transparent;
      material.visible = solid.visible && !(sheer && material instanceof MToonMaterial && material.isOutline);
      material.needsUpdate = true;
    }
    for (const [mesh, order] of this.orders) mesh.renderOrder = order + (sheer ? SHEER_ORDER : 0);
    for (const layer of this.layers) layer.removeFromParent().material.dispose();
    this.layers = sheer ? [...this.orders.keys()].filter((mesh) => mesh.castShadow).flatMap(addLayers) : [];
  }
}

function addAmbient(material: MToonMaterial): void {
  material.fragmentShader = material.fragmentShader.replace(
    'getAmbientLightIrradiance( ambientLightColor )',
    TOON_AMBIENT,
  );
}

/** What a translucent mesh needs besides itself: its depth, and a bright outline that keeps its shape in sight. */
function addLayers(mesh: Mesh): Layer[] {
  const { map, alphaTest, side } = [mesh.material].flat()[0] as MeshBasicMaterial;
  // Pushed back a little, since two shaders need not agree on a depth to the last bit.
  const offset = { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
  const cutOut = alphaTest > 0 ? { map, alphaTest } : {};
  const depth = new MeshBasicMaterial({ colorWrite: false, transparent: true, side, ...offset, ...cutOut });
  const layers = [addLayer(mesh, depth, DEPTH_ORDER)];
  if (alphaTest > 0 || !mesh.geometry.hasAttribute('normal')) return layers;
  const rim = Object.assign(ghostMaterial(), { depthTest: true, depthWrite: false, opacity: RIM_OPACITY });
  return [...layers, addLayer(mesh, rim, RIM_ORDER)];
}

function addLayer(mesh: Mesh, material: Material, renderOrder: number): Layer {
  const layer = Object.assign(mesh.clone(false), { material, renderOrder, castShadow: false });
  layer.morphTargetInfluences = mesh.morphTargetInfluences;
  layer.layers = mesh.layers;
  if (layer instanceof SkinnedMesh) layer.boundingSphere = (mesh as SkinnedMesh).boundingSphere;
  layer.onBeforeRender = (...context) => mesh.onBeforeRender(...context);
  layer.onAfterRender = (...context) => mesh.onAfterRender(...context);
  layer.raycast = () => undefined;
  layer.matrixAutoUpdate = false;
  layer.matrix.identity();
  mesh.add(layer);
  layer.updateMatrixWorld(true);
  return layer;
}
