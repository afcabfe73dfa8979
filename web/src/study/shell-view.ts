// Draws the shell: a tinted, ruled film over the character, with regions lit and an edit previewed.
import { Group, ShaderMaterial, Vector2, Vector3, Vector4 } from 'three';
import type { Joints } from '../net/protocol';
import { IDENTITY, rotationOf } from '../pose';
import { inWorld, type Stroke } from './editor';
import { Rigid } from './rigid';
import type { Skin } from './skin';

/** Metres toward the eye, in depth only, so that the shell shows where it lies a little under the avatar's mesh. */
const LIFT = 0.025;

const MOST_PIECES = 55;

const VERTEX = /* glsl */ `
  #include <skinning_pars_vertex>
  attribute float region;
  uniform vec2 lit;
  uniform vec4 brush;
  uniform vec3 outward;
  uniform float height;
  uniform float reached[${MOST_PIECES}];
  varying vec3 vPlace, vLocalNormal, vNormal, vView, vTint;
  varying float vLit, vBrush, vReached;

  void main() {
    vec3 transformed = position;
    vec3 objectNormal = normal;
    vPlace = position;
    vLocalNormal = normal;
    #include <skinbase_vertex>
    #include <skinnormal_vertex>
    #include <skinning_vertex>
    // As the library's strokes fade. The far side of a thin part stays.
    vBrush = distance(transformed, brush.xyz) / brush.w;
    float left = max(1.0 - vBrush * vBrush, 0.0);
    vReached = reached[int(skinIndex.x)] * step(-0.2, dot(objectNormal, outward));
    transformed += outward * height * left * left * vReached;
    vNormal = normalMatrix * objectNormal;
    vView = (modelViewMatrix * vec4(transformed, 1.0)).xyz;
    vLit = float(region == lit.x || region == lit.y);
    // Blues, greens and violets, which leave amber for what is lit.
    vTint = 0.56 + 0.4 * cos(6.283 * (0.36 + 0.44 * fract(0.618 * region) - vec3(0.0, 0.333, 0.667)));
    float lift = min(${LIFT} + max(-height, 0.0) * left, 0.5 * length(vView));
    gl_Position = projectionMatrix * vec4(vView - lift * normalize(vView), 1.0);
  }`;

const FRAGMENT = /* glsl */ `
  uniform float film;
  varying vec3 vPlace, vLocalNormal, vNormal, vView, vTint;
  varying float vLit, vBrush, vReached;
  const vec3 AMBER = vec3(1.0, 0.72, 0.26);

  void main() {
    vec3 cells = vPlace / 0.02, pixel = fwidth(cells) + 1e-5;
    // A line fades where its plane grazes the skin, and where lines crowd.
    vec3 lines = (1.0 - smoothstep(0.2, 1.0, abs(fract(cells) - 0.5) / pixel))
      * (1.0 - smoothstep(0.6, 0.8, abs(normalize(vLocalNormal)))) * (1.0 - smoothstep(0.15, 0.5, pixel));
    float line = max(lines.x, max(lines.y, lines.z));
    float facing = abs(dot(normalize(vNormal), normalize(vView)));
    float rim = pow(1.0 - min(facing, 1.0), 3.0);
    float on = smoothstep(0.35, 0.65, vLit);
    float ring = vReached * (1.0 - smoothstep(0.6, 1.6, abs(vBrush - 1.0) / (fwidth(vBrush) + 1e-5)));

    vec3 color = mix(vTint, AMBER, max(on, 1.0 - film)) * (0.62 + 0.38 * facing);
    color = mix(color, vec3(1.0), max(ring, max(0.5 * line, 0.45 * rim)));
    float alpha = mix(film * (0.5 + 0.3 * line + 0.4 * rim), 0.88, on);
    gl_FragColor = vec4(color, max(alpha, ring));
  }`;

export interface ShellLook {
  /** Without it only what is lit shows. */
  whole: boolean;
  /** Up to two regions. */
  lit: readonly string[];
  stroke: Stroke | undefined;
}

/** Whether two bones' skins may run into each other. Another limb's or another finger's only lies beside it. */
function joined(a: string, b: string): boolean {
  const differ = (kind: RegExp): boolean => kind.test(a) && kind.test(b) && kind.exec(a)?.[0] !== kind.exec(b)?.[0];
  return ![/^(left|right)/, /Arm|Leg/, /Thumb|Index|Middle|Ring|Little/].some(differ);
}

export class ShellView extends Group {
  private readonly uniforms = {
    lit: { value: new Vector2() },
    /** The stroke's place in the world, and its radius. */
    brush: { value: new Vector4(0, 0, 0, 1) },
    outward: { value: new Vector3() },
    height: { value: 0 },
    reached: { value: new Float32Array(MOST_PIECES) },
    film: { value: 1 },
  };
  /** Depth goes first, so that of the pieces that overlap at a joint only the outer one shows. */
  private readonly materials = [false, true].map(
    (colorWrite) =>
      new ShaderMaterial({
        uniforms: this.uniforms,
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        colorWrite,
        depthWrite: !colorWrite,
      }),
  );
  private skin: Skin | undefined;
  private rigid: Rigid | undefined;

  update(skin: Skin | undefined, joints: Joints, { whole, lit, stroke }: ShellLook): void {
    this.visible = skin !== undefined && (whole || lit.length > 0);
    if (!skin || !this.visible) return;
    if (skin !== this.skin) this.build(skin);
    this.rigid?.pose(joints);

    const { uniforms } = this;
    uniforms.film.value = Number(whole);
    uniforms.lit.value.set(skin.regions.indexOf(lit[0]), skin.regions.indexOf(lit[1]));
    skin.pieces.forEach(
      ({ bone }, i) => (uniforms.reached.value[i] = stroke ? Number(joined(bone, stroke.spot.bone)) : 0),
    );
    uniforms.height.value = stroke?.height ?? 0;
    if (!stroke) return;
    const { bone, point, normal } = stroke.spot;
    uniforms.brush.value.set(...inWorld(point, bone, joints).toArray(), stroke.radius);
    uniforms.outward.value.copy(normal).applyQuaternion(rotationOf(joints[bone] ?? IDENTITY));
  }

  private build(skin: Skin): void {
    this.rigid?.dispose();
    const rigid = new Rigid(skin.pieces.map(({ bone, geometry }) => [bone, geometry]));
    this.clear().add(...this.materials.map((material, i) => rigid.mesh(material, 1.1 + 0.1 * i)));
    [this.skin, this.rigid] = [skin, rigid];
  }
}
