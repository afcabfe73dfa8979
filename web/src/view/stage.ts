// The stage: a dark backdrop, and a portrait's lights on whoever stands there.
import {
  BackSide,
  BufferAttribute,
  Color,
  DirectionalLight,
  Group,
  MathUtils,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Quaternion,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Setting } from '../state/setting';
import type { Snapshot } from '../state/timeline';
import { type Backdrop, KeyLight } from './backdrop';

const DARK = new Color('#090b11');
const GLOW = new Color('#2b364d');
const FLOOR = new Color('#2c313d');
/** Metres. */
const DOME_RADIUS = 30;
const FLOOR_RADIUS = 4;
/** Radians from its middle, at which the glow behind the sitter ends. */
const GLOW_ANGLE = 0.42;

export class Stage extends Group implements Backdrop {
  readonly background = DARK;
  readonly fog = null;
  readonly reflections = 0.4;
  readonly floor = makeFloor();
  readonly sky = makeDome();
  private readonly key: KeyLight;
  private readonly rim = new DirectionalLight('#a9c4ff', 1.6);
  /** The way from the sitter to the camera, as an angle about the vertical from +Z. */
  bearing = 0;
  /** The lights and the glow lean with the camera. */
  readonly tilt = new Quaternion();
  /** Whom the lights are on, if not the first character. */
  sitter: string | undefined;

  constructor(shadowSize: number) {
    super();
    this.key = new KeyLight('#fff0e0', 2.1, shadowSize);
    this.key.cover(2.2, 10);
    this.rim.target = this.key.target;
    this.add(this.sky, this.floor, this.key, this.key.target, this.rim);
  }

  update(_: Setting, { characters }: Snapshot): void {
    const [x, , z] = (characters.get(this.sitter ?? '') ?? [...characters.values()].at(0))?.centre ?? [0, 0, 0];
    const { position: middle } = this.key.target;
    // Only when they have gone some way, or every shadow's edge would crawl as they breathe.
    if (middle.distanceTo(new Vector3(x, 1, z)) > 0.5) middle.set(x, 1, z);
    // The key is a little above and beside the camera, and the rim is behind their other shoulder.
    this.key.position
      .setFromSphericalCoords(5, 1.05, this.bearing - 0.55)
      .applyQuaternion(this.tilt)
      .add(middle);
    this.rim.position
      .setFromSphericalCoords(5, 1.15, this.bearing + 2.4)
      .applyQuaternion(this.tilt)
      .add(middle);
    this.sky.quaternion.setFromAxisAngle(this.up, this.bearing).premultiply(this.tilt);
  }
}

/** Its pole is at -Z, where its rings are close enough for a smooth glow. */
function makeDome(): Mesh {
  const geometry = new SphereGeometry(DOME_RADIUS, 32, 96).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
  for (let i = 0; i < position.count; i++) {
    const angle = Math.acos(MathUtils.clamp(-position.getZ(i) / DOME_RADIUS, -1, 1));
    const { r, g, b } = DARK.clone().lerp(GLOW, (1 - MathUtils.smoothstep(angle, 0, GLOW_ANGLE)) ** 2);
    colors.setXYZ(i, r, g, b);
  }
  geometry.setAttribute('color', colors);
  const plain = { toneMapped: false, dithering: true, depthWrite: false };
  const dome = new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, side: BackSide, ...plain }));
  dome.renderOrder = -3;
  return dome;
}

/** A pool that fades into the dark, so that there is no horizon. */
function makeFloor(): Mesh {
  const geometry = new RingGeometry(0, FLOOR_RADIUS, 48, 12).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  const colors = new BufferAttribute(new Float32Array(4 * position.count), 4);
  for (let i = 0; i < position.count; i++) {
    const opacity = 1 - MathUtils.smoothstep(Math.hypot(position.getX(i), position.getZ(i)), 1, FLOOR_RADIUS);
    colors.setXYZW(i, FLOOR.r, FLOOR.g, FLOOR.b, opacity);
  }
  geometry.setAttribute('color', colors);
  const floor = new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, transparent: true, dithering: true }));
  floor.receiveShadow = true;
  floor.renderOrder = -1;
  return floor;
}
