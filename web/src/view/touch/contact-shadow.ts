// Darkens a character's avatar round each touch. Its meshes are drawn once more, so the shadow follows every curve.
import { MathUtils, Mesh, MeshBasicMaterial, type Object3D, SkinnedMesh, type Texture, Vector4 } from 'three';
import type { Touch } from '../../net/protocol';

/** As TAC_MAX_TOUCHES. */
const MOST = 12;
/** Metres beyond the patch over which it fades. The hand hides the patch itself. */
const PENUMBRA = 0.05;
/** At the lightest touch, and from a firm press's force. */
const DARKNESS = [0.5, 0.68] as const;
const FIRM_PRESS = 20;
const FADE_IN_SECONDS = 0.08;

export class ContactShadow {
  /** Each is a centre in the world, and a radius. */
  private readonly patches = { value: Array.from({ length: MOST }, () => new Vector4()) };
  private readonly darkness = { value: new Float32Array(MOST) };
  private readonly coats: Mesh<Mesh['geometry'], MeshBasicMaterial>[] = [];

  constructor(readonly figure: Object3D) {
    const meshes: Mesh[] = [];
    figure.traverse((node) => node instanceof Mesh && meshes.push(node as Mesh));
    for (const mesh of meshes) this.coat(mesh);
  }

  update(touches: readonly Touch[]): void {
    for (const coat of this.coats) coat.visible = touches.length > 0;
    this.darkness.value.fill(0);
    touches.slice(0, MOST).forEach(({ centre, radius, force, seconds }, i) => {
      this.patches.value[i].set(...centre, radius);
      const darkness = MathUtils.lerp(...DARKNESS, Math.min(force / FIRM_PRESS, 1));
      this.darkness.value[i] = darkness * Math.min(seconds / FADE_IN_SECONDS, 1);
    });
  }

  dispose(): void {
    for (const coat of this.coats) coat.removeFromParent().material.dispose();
  }

  private coat(mesh: Mesh): void {
    const [own] = [mesh.material].flat();
    // Hair and lace have holes, which must stay clear.
    const map = own.transparent || own.alphaTest > 0 ? ((own as { map?: Texture }).map ?? null) : null;
    const material = new MeshBasicMaterial({ color: 0, map, side: own.side, transparent: true, depthWrite: false });
    Object.assign(material, { fog: false, polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 });
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { patches: this.patches, darkness: this.darkness });
      shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
        '#include <project_vertex>',
        '$&\nplace = (modelMatrix * vec4(transformed, 1.0)).xyz;',
      );
      shader.fragmentShader = `varying vec3 place;
        uniform vec4 patches[${MOST}];
        uniform float darkness[${MOST}];
        ${shader.fragmentShader}`.replace(
        '#include <alphatest_fragment>',
        `float shade = 0.0;
        for (int i = 0; i < ${MOST}; i++) {
          float radius = patches[i].w;
          float fade = smoothstep(0.5 * radius, radius + ${PENUMBRA}, distance(place, patches[i].xyz));
          shade = max(shade, darkness[i] * (1.0 - fade));
        }
        diffuseColor.a *= shade;`,
      );
    };

    const coat = new (mesh instanceof SkinnedMesh ? SkinnedMesh : Mesh)(mesh.geometry, material);
    if (coat instanceof SkinnedMesh && mesh instanceof SkinnedMesh) coat.bind(mesh.skeleton, mesh.bindMatrix);
    coat.morphTargetInfluences = mesh.morphTargetInfluences;
    coat.layers = mesh.layers;
    coat.frustumCulled = false;
    coat.raycast = () => undefined;
    mesh.add(coat);
    coat.updateMatrixWorld(true);
    this.coats.push(coat);
  }
}
