// The materials of a hand: skin with nails and a cuff, and the ghost's outline.
import {
  BufferAttribute,
  Color,
  type Material,
  MathUtils,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  type SkinnedMesh,
  Vector3,
} from 'three';

const BACK = new Color('#c39275');
const PALM = new Color('#dcae99');
const FLUSH = new Color('#cf7563');
/** Light that has scattered under the skin keeps its shadows warm. */
const SCATTER = '#220b06';

/** Colours the model's vertices. `joints` must still be in the pose that the model was bound in. */
export function paintSkin({ geometry }: SkinnedMesh, joints: readonly Object3D[]): void {
  const { position, normal } = geometry.attributes;
  const [wrist] = joints;
  const back = new Vector3(0, 1, 0).applyQuaternion(wrist.quaternion);
  const knuckles = joints.filter((joint) => /phalanx|tip/.test(joint.name));

  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  for (let i = 0; i < position.count; i++) {
    const point = new Vector3().fromBufferAttribute(position, i);
    const palmar = MathUtils.smoothstep(-new Vector3().fromBufferAttribute(normal, i).dot(back), -0.3, 0.6);
    const toKnuckle = Math.min(...knuckles.map((joint) => joint.position.distanceTo(point)));
    const color = BACK.clone()
      .lerp(PALM, palmar)
      .lerp(FLUSH, 0.5 * (1 - MathUtils.smoothstep(toKnuckle, 0.006, 0.018)));
    colors.setXYZ(i, color.r, color.g, color.b);
  }
  geometry.setAttribute('color', colors);
}

/** The model has no texture and few vertices, so the shader draws the nails, and a cuff where the arm is cut off. */
export function skinMaterial(joints: readonly Object3D[]): Material {
  const nails = joints
    .filter((joint) => joint.name.endsWith('tip'))
    .map((tip) =>
      tip.matrix
        .clone()
        .scale(new Vector3(tip.name.startsWith('thumb') ? 1.25 : 1, 1, 1))
        .invert(),
    );
  const material = new MeshStandardMaterial({
    vertexColors: true,
    roughness: 0.56,
    emissive: SCATTER,
  });
  material.onBeforeCompile = (shader) => {
    shader.uniforms.toFingertip = { value: nails };
    shader.uniforms.toWrist = { value: joints[0].matrix.clone().invert() };
    shader.vertexShader = `varying vec3 vBound;\n${shader.vertexShader}`.replace(
      '#include <begin_vertex>',
      '#include <begin_vertex>\nvBound = position;',
    );
    shader.fragmentShader =
      `varying vec3 vBound;\nuniform mat4 toFingertip[5], toWrist;\n${shader.fragmentShader}`.replace(
        '#include <roughnessmap_fragment>',
        `#include <roughnessmap_fragment>
      float edge = 9.0;
      for (int i = 0; i < 5; i++) {
        vec3 tip = (toFingertip[i] * vec4(vBound, 1.0)).xyz;
        edge = min(edge, length((tip - vec3(0.0, 0.007, -0.001)) / vec3(0.0052, 0.0075, 0.0075)));
      }
      float nail = 1.0 - smoothstep(0.9, 1.0, edge);
      diffuseColor.rgb *= 1.0 - 0.2 * (1.0 - smoothstep(1.0, 1.2, edge));
      diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.8, 0.5, 0.43), nail);
      roughnessFactor = mix(roughnessFactor, 0.28, nail);

      float toElbow = (toWrist * vec4(vBound, 1.0)).z;
      float cuff = smoothstep(-0.0045, -0.0035, toElbow);
      vec3 cloth = mix(vec3(1.0, 0.55, 0.15), vec3(0.035, 0.045, 0.065), smoothstep(0.0007, 0.0013, abs(toElbow)));
      diffuseColor.rgb = mix(diffuseColor.rgb, cloth, cuff);
      roughnessFactor = mix(roughnessFactor, 0.9, cuff);
      totalEmissiveRadiance *= 1.0 - cuff;`,
      );
  };
  return material;
}

/** Bright at its outline, and drawn over everything: a ghost is usually inside what stopped the hand. */
export function ghostMaterial(): Material {
  const material = new MeshBasicMaterial({
    color: '#8fdcff',
    transparent: true,
    depthTest: false,
    toneMapped: false,
  });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `varying float vRim;\n${shader.vertexShader}`.replace(
      '#include <project_vertex>',
      `#include <project_vertex>
      #ifndef USE_SKINNING
      vec3 transformedNormal = normalMatrix * normal;
      #endif
      vRim = 1.0 - abs(dot(normalize(transformedNormal), normalize(mvPosition.xyz)));`,
    );
    shader.fragmentShader = `varying float vRim;\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      'diffuseColor.a *= 0.16 + 0.8 * vRim * vRim;',
    );
  };
  return material;
}
