// The large faces of boxes whose material is "mirror". Each eye gets a picture of its own, and only of glass in sight.
import {
  type Camera,
  Group,
  MathUtils,
  Matrix4,
  Mesh,
  type PerspectiveCamera,
  PlaneGeometry,
  Quaternion,
  type Scene,
  ShaderMaterial,
  SRGBColorSpace,
  Vector2,
  Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { type Body, partsOf } from '../net/protocol';
import { compose, place, type Pose, scenePose, toPose } from '../pose';
import { bodyPose, selection } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { DIRECT } from './layers';
import { Reflection } from './reflection';

/** Each costs a drawing of the room. Those further away show as metal. */
const MOST_AT_ONCE = 2;
/** Metres: the glass stands this far off its box, and this far in from the box's rounded edge. */
const LIFT = 0.001;
const INSET = 0.004;
/** Pixels. A picture's sides are rounded up to a step, so that it is seldom made anew. */
const SIDE_STEP = 128;
const LONGEST_SIDE = 2048;

const vertexShader = `
  uniform vec4 window;
  varying vec2 vPlace;
  void main() {
    vPlace = (position.xy - window.xy) / (window.zw - window.xy);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
  }`;

// The picture is already in the display's colours. Silvered glass loses a little, which tells it from a doorway.
const fragmentShader = `
  uniform sampler2D picture;
  varying vec2 vPlace;
  void main() {
    vec3 seen = texture2D(picture, vec2(1.0 - vPlace.x, vPlace.y)).rgb;
    gl_FragColor = vec4(seen * vec3(0.92, 0.95, 0.95) + vec3(0.02, 0.03, 0.035), 1.0);
  }`;

/** Those of a room's bodies that have any glass. */
export const mirrored = selection((body) =>
  partsOf(body).some(({ material = body.material }) => material === 'mirror'),
);

export class Mirrors extends Group {
  private readonly panes = new Map<Body, Pane[]>();
  private shown: Pane[] = [];

  /** `samples` is for antialiasing. */
  constructor(private readonly samples: number) {
    super();
  }

  /** Whether any was in sight in the last picture. */
  get inSight(): boolean {
    return this.shown.length > 0;
  }

  update(bodies: Iterable<Body>, snapshot: Snapshot): void {
    const present = new Set(bodies);
    for (const [body, panes] of this.panes) {
      if (present.has(body)) continue;
      for (const pane of panes) pane.dispose();
      this.panes.delete(body);
    }
    for (const body of present) {
      const panes = this.panes.get(body) ?? panesOf(body);
      this.panes.set(body, panes);
      for (const pane of panes) {
        if (!pane.parent) this.add(pane);
        place(pane, compose(bodyPose(body, snapshot), pane.inBody));
        pane.updateMatrixWorld();
      }
    }
  }

  /** Call it before the scene is drawn for these eyes, each of which has `pixels` across and down. */
  reflect(renderer: WebGLRenderer, scene: Scene, eyes: readonly PerspectiveCamera[], pixels: Vector2): void {
    const from = new Vector3().setFromMatrixPosition(eyes[0].matrixWorld);
    const all = [...this.panes.values()].flat();
    this.shown = all
      .filter((pane) => pane.aim(eyes))
      .sort((a, b) => a.position.distanceTo(from) - b.position.distanceTo(from))
      .slice(0, MOST_AT_ONCE);
    for (const pane of all) pane.visible = this.shown.includes(pane);
    if (!this.inSight) return;

    const [target, { enabled }] = [renderer.getRenderTarget(), renderer.xr];
    // Or three.js would put the headset's cameras in place of the mirror's.
    renderer.xr.enabled = false;
    for (const pane of this.shown) pane.reflect(renderer, scene, pixels, this.samples);
    renderer.xr.enabled = enabled;
    renderer.setRenderTarget(target);
  }
}

interface Sight {
  camera: Reflection;
  /** Undefined while it doesn't see the glass. */
  eye?: Camera;
  target?: WebGLRenderTarget;
}

class Pane extends Mesh<PlaneGeometry, ShaderMaterial> {
  private readonly sights: Sight[] = [];

  constructor(
    private readonly size: Vector2,
    readonly inBody: Pose,
  ) {
    const uniforms = { picture: { value: null }, window: { value: new Vector4() } };
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2 };
    super(new PlaneGeometry(size.x, size.y), new ShaderMaterial({ vertexShader, fragmentShader, uniforms, ...offset }));
    this.layers.set(DIRECT);
    // Before its box, which is then never shaded.
    this.renderOrder = -1;
  }

  aim(eyes: readonly PerspectiveCamera[]): boolean {
    for (const sight of this.sights) sight.eye = undefined;
    eyes.forEach((eye, i) => {
      const sight = (this.sights[i] ??= { camera: new Reflection() });
      if (sight.camera.aim(this.matrixWorld, this.size, eye)) sight.eye = eye;
    });
    return this.sights.some(({ eye }) => eye);
  }

  reflect(renderer: WebGLRenderer, scene: Scene, pixels: Vector2, samples: number): void {
    for (const sight of this.sights) {
      if (!sight.eye) continue;
      const target = (sight.target ??= displayTarget(samples));
      const wanted = pixels.clone().multiply(sight.camera.coverage);
      target.setSize(fitSide(target.width, wanted.x), fitSide(target.height, wanted.y));
      renderer.setRenderTarget(target);
      renderer.render(scene, sight.camera);
    }
  }

  override onBeforeRender(_renderer: WebGLRenderer, _scene: Scene, eye: Camera): void {
    const sight = this.sights.find((each) => each.eye === eye);
    if (!sight?.target) return;
    const { min, max } = sight.camera.window;
    this.material.uniforms.picture.value = sight.target.texture;
    this.material.uniforms.window.value = new Vector4(min.x, min.y, max.x, max.y);
    this.material.uniformsNeedUpdate = true;
  }

  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
    for (const { target } of this.sights) target?.dispose();
  }
}

/** Drawn into as a headset's is, in the display's colours, so that no material needs a second shader for mirrors. */
function displayTarget(samples: number): WebGLRenderTarget {
  const target = new WebGLRenderTarget(1, 1, { samples, colorSpace: SRGBColorSpace, internalFormat: 'RGBA8' });
  return Object.assign(target, { isXRRenderTarget: true });
}

function fitSide(side: number, wanted: number): number {
  const least = MathUtils.clamp(Math.ceil(wanted / SIDE_STEP) * SIDE_STEP, SIDE_STEP, LONGEST_SIDE);
  return side === least + SIDE_STEP ? side : least;
}

/** Both sides of each mirrored box, across its thinnest way. */
function panesOf(body: Body): Pane[] {
  return partsOf(body).flatMap(({ box, pose, material = body.material }) => {
    if (!box || material !== 'mirror') return [];
    const thinnest = box.lastIndexOf(Math.min(...box));
    const upward = thinnest === 1 ? 2 : 1;
    const size = new Vector2(box[3 - thinnest - upward], box[upward]).subScalar(2 * Math.min(INSET, box[thinnest] / 4));
    return [1, -1].map((sign) => {
      const [normal, up] = [new Vector3().setComponent(thinnest, sign), new Vector3().setComponent(upward, 1)];
      const axes = new Matrix4().makeBasis(up.clone().cross(normal), up, normal);
      const rotation = new Quaternion().setFromRotationMatrix(axes);
      return new Pane(
        size,
        compose(scenePose(pose), toPose(normal.multiplyScalar(box[thinnest] / 2 + LIFT), rotation)),
      );
    });
  });
}
