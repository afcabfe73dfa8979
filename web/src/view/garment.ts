// The shapes of a player's jacket. The chest and the sleeves stay inside the solids that tactus/rig.h gives.
import {
  BufferAttribute,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  LatheGeometry,
  MathUtils,
  MeshStandardMaterial,
  Vector2,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

export const CHEST_SIZE = [0.22, 0.5, 0.13] as const;
const UPPER_ARM_RADIUS = 0.04;
const FOREARM_RADIUS = 0.03;
/** Metres. Each tube runs this far up +Y from the origin, and is stretched to fit. */
export const TUBE_LENGTH = 0.33;

const CLOTH = '#4f7fa8';
const PANEL = '#3b6187';
/** These two are also the hand's cuff. */
const TRIM = '#ffc46b';
const KNIT = '#353c48';

export const FABRIC = new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 });

/** For the player's own forearms on a monitor, which fade out toward the elbow so as to hide few props. */
export const SHEER = new MeshStandardMaterial({ vertexColors: true, roughness: 0.85, transparent: true });
SHEER.onBeforeCompile = (shader) => {
  shader.vertexShader = `varying float vAlong;\n${shader.vertexShader}`.replace(
    '#include <begin_vertex>',
    `#include <begin_vertex>\nvAlong = position.y / ${TUBE_LENGTH};`,
  );
  shader.fragmentShader = `varying float vAlong;\n${shader.fragmentShader}`.replace(
    '#include <alphatest_fragment>',
    `diffuseColor.a = smoothstep(0.1, 0.65, vAlong);
    if (diffuseColor.a < 0.01) discard;`,
  );
};

type Ring = readonly [radius: number, along: number];

export const GARMENT = {
  chest: join(
    dye(waisted(new RoundedBoxGeometry(CHEST_SIZE[0], CHEST_SIZE[1], CHEST_SIZE[2] - 0.004, 4, 0.045)), CLOTH),
    dye(new RoundedBoxGeometry(0.008, 0.41, 0.006, 1, 0.002).translate(0, 0, -0.062), TRIM),
    dye(new RoundedBoxGeometry(0.05, 0.012, 0.006, 1, 0.002).translate(-0.04, 0.13, -0.062), KNIT),
  ),
  /** From one shoulder to the other. */
  yoke: tube(PANEL, [UPPER_ARM_RADIUS, 0], [0.052, 0.3], [0.052, 0.7], [UPPER_ARM_RADIUS, 1]),
  neck: tube(KNIT, [0.048, 0], [0.04, 0.5], [0.04, 1]),
  shoulder: ball(UPPER_ARM_RADIUS, PANEL),
  upperArm: join(
    tube(PANEL, [UPPER_ARM_RADIUS, 0], [UPPER_ARM_RADIUS, 0.3]),
    tube(TRIM, [UPPER_ARM_RADIUS, 0.3], [UPPER_ARM_RADIUS, 0.325]),
    tube(CLOTH, [UPPER_ARM_RADIUS, 0.325], [0.038, 0.6], [FOREARM_RADIUS, 1]),
  ),
  elbow: ball(FOREARM_RADIUS, CLOTH),
  forearm: join(
    tube(CLOTH, [FOREARM_RADIUS, 0], [FOREARM_RADIUS, 0.5], [0.028, 0.8], [0.026, 0.86]),
    tube(KNIT, [0.026, 0.86], [0.024, 0.87], [0.023, 1]),
  ),
  wrist: ball(0.023, KNIT),
  /** From the forearm to a hand that is beyond the arm's reach. */
  tether: tube(KNIT, [0.02, 0], [0.012, 0.2], [0.012, 0.8], [0.018, 1]),
  ghost: new CapsuleGeometry(FOREARM_RADIUS, TUBE_LENGTH - FOREARM_RADIUS, 4, 14).translate(0, TUBE_LENGTH / 2, 0),
};

function waisted(geometry: BufferGeometry): BufferGeometry {
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    position.setX(i, position.getX(i) * MathUtils.mapLinear(position.getY(i), -0.25, 0.25, 0.84, 1));
  }
  return geometry;
}

function tube(color: string, ...rings: Ring[]): BufferGeometry {
  const outline = rings.map(([radius, along]) => new Vector2(radius, along * TUBE_LENGTH));
  return dye(new LatheGeometry(outline, 20), color);
}

function ball(radius: number, color: string): BufferGeometry {
  return dye(new CapsuleGeometry(radius, 0, 6, 20), color);
}

function join(...pieces: BufferGeometry[]): BufferGeometry {
  return mergeGeometries(pieces);
}

/** Also gives every piece an index, as merging them needs. */
function dye(geometry: BufferGeometry, color: string): BufferGeometry {
  const { count } = geometry.attributes.position;
  const colors = Array.from({ length: count }, () => new Color(color).toArray());
  geometry.setAttribute('color', new BufferAttribute(new Float32Array(colors.flat()), 3));
  return mergeVertices(geometry.deleteAttribute('uv'));
}
