// The place around the bodies: light, floor and backdrop.
import {
  BufferAttribute,
  Color,
  DirectionalLight,
  Fog,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PMREMGenerator,
  RingGeometry,
  Scene,
  type WebGLRenderer,
} from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { REFLECTED } from './layers';
import { paving } from './textures';

const BACKDROP = new Color('#1c2430');
const FLOOR_LIT = new Color('#7b8594');
const FLOOR_DIM = new Color('#36404f');
const FLOOR_RADIUS = 24;
/** Metres each way from the middle of the room in which things cast shadows. */
const SHADOW_RANGE = 2.2;

export class Studio extends Scene {
  readonly floor = makeFloor();

  constructor(renderer: WebGLRenderer, shadowSize: number) {
    super();
    this.background = BACKDROP;
    this.fog = new Fog(BACKDROP, 2.5, 11);
    this.bakeEnvironment(renderer);
    this.environmentIntensity = 0.5;
    this.add(this.floor, makeKeyLight(shadowSize));
  }

  /** The result lives only on the graphics card, so it is lost with the context. */
  bakeEnvironment(renderer: WebGLRenderer): void {
    const generator = new PMREMGenerator(renderer);
    const room = new RoomEnvironment();
    this.environment = generator.fromScene(room, 0, 0.1, 100, { size: 64 }).texture;
    room.dispose();
    generator.dispose();
  }
}

/** Nearly overhead, so that a hand's shadow tells how far it is from the table. */
function makeKeyLight(shadowSize: number): DirectionalLight {
  const light = new DirectionalLight('#fff1de', 2.3);
  light.position.set(-2, 5, 1.4);
  light.castShadow = true;
  const { shadow } = light;
  shadow.mapSize.setScalar(shadowSize);
  shadow.radius = shadowSize / 800;
  shadow.normalBias = 12 / shadowSize;
  shadow.bias = -0.0004;
  shadow.camera.left = shadow.camera.bottom = -SHADOW_RANGE;
  shadow.camera.right = shadow.camera.top = SHADOW_RANGE;
  shadow.camera.layers.enable(REFLECTED);
  shadow.camera.near = 1;
  shadow.camera.far = 9;
  return light;
}

/** Metre-square slabs under a pool of light. It fills much of the view, so it has the cheaper material. */
function makeFloor(): Mesh {
  const geometry = new RingGeometry(0, FLOOR_RADIUS, 24, 32).rotateX(-Math.PI / 2);
  const { position, uv } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [position.getX(i), position.getZ(i)];
    const { r, g, b } = FLOOR_LIT.clone().lerp(FLOOR_DIM, MathUtils.smoothstep(Math.hypot(x, z), 0.8, 4.5));
    colors.setXYZ(i, r, g, b);
    uv.setXY(i, x + 0.5, z + 0.5);
  }
  geometry.setAttribute('color', colors);
  const floor = new Mesh(geometry, new MeshLambertMaterial({ map: paving(), vertexColors: true }));
  floor.receiveShadow = true;
  // Last of the opaque things, so that what they cover is never shaded.
  floor.renderOrder = 1;
  return floor;
}
