// The organs, in a classroom model's colours. Each is drawn in an adult's centimetres and returned in the unit cube.
// The body's right is +X and its front -Z. Of a pair, this is the right one.
import { type BufferGeometry, Color, Vector3 } from 'three';
import type { Triple } from '../../pose';
import {
  carve,
  chain,
  crease,
  type Field,
  join,
  merge,
  oval,
  type Paint,
  sculptUnit,
  tint,
  tintOn,
  toUnit,
  tube,
} from './sculpt';

const ARTERY = '#e2453c';
const VEIN = '#4f7fd9';

/** Cuts lines into a surface, and darkens them. `lines` is 1 on them and 0 away from them. */
function grooved(solid: Field, lines: Field, depth: number, color: string, shade: string): [Field, Paint] {
  const [light, dark, mixed] = [new Color(color), new Color(shade), new Color()];
  const field: Field = (x, y, z) => {
    const distance = solid(x, y, z);
    return Math.abs(distance) > 3 * depth ? distance : distance + depth * lines(x, y, z);
  };
  return [field, (x, y, z) => mixed.lerpColors(light, dark, Math.min(lines(x, y, z), 1))];
}

/** Waves of one length that run every way cancel along winding lines, much as a cortex folds. */
function folds(wavelength: number): Field {
  const count = 14;
  const waves = Array.from({ length: count }, (_, i) =>
    new Vector3().setFromSphericalCoords((2 * Math.PI) / wavelength, Math.acos((i + 0.5) / count), 2.4 * i),
  );
  return (x, y, z) => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += Math.sin(waves[i].x * x + waves[i].y * y + waves[i].z * z + i * i);
    return crease(sum, 3.3);
  };
}

export function brain(): BufferGeometry {
  const lobes = join(
    1.5,
    oval([-2.2, 0, 0.3], [5.4, 5, 8.2]),
    oval([-1.6, 0, -3.6], [4, 3.5, 4.7]),
    oval([0.4, -2.6, 0.6], [2.6, 2.3, 5]),
  );
  const half = carve(1.2, lobes, (x) => x + 3.15);
  const [field, paint] = grooved(half, folds(3.1), 0.3, '#f5b3bd', '#c4708a');
  return sculptUnit(field, [6.5, 10, 16.8], 0.24, paint);
}

export function heart(): BufferGeometry {
  const ventricles = join(
    2,
    chain([0.6, -1, 0, 3.5], [-2.6, -4.9, -1.6, 1.7]),
    oval([-1.4, -1.2, 0.6], [3.2, 3.6, 3.2]),
  );
  const atria = join(0, oval([3.2, 0.7, 0.2], [1.8, 2.5, 2.1]), oval([-2.7, 2, 0.6], [1.7, 1.3, 2]));
  const between: Field = (x, y, z) =>
    z < 0 && y < 1.5 ? crease(x + 1.1 - 0.12 * y + 0.25 * Math.sin(1.4 * y), 0.55) : 0;
  const [field, paint] = grooved(join(0.4, ventricles, atria), between, 0.25, '#d23840', '#f6c98d');
  const vessels = merge(
    tube(
      [
        [0.5, 0.5, -0.3],
        [1.2, 3.8, -0.8],
        [0, 5.5, 0.3],
        [-1.5, 4.9, 2.2],
        [-1.6, 1, 3.2],
      ],
      () => 1.15,
      ARTERY,
      28,
      10,
    ),
    ...[0.8, -0.2, -1.1].map((x, i) =>
      tube(
        [
          [x, 5.2, 0.8 * i - 0.4],
          [1.3 * x, 7.3, 0.8 * i - 0.4],
        ],
        () => 0.38,
        ARTERY,
        10,
      ),
    ),
    tube(
      [
        [0.4, -0.4, -2],
        [-0.7, 2.4, -2.2],
        [-1.7, 3.6, -0.8],
        [-4, 3.8, 0.6],
      ],
      () => 1,
      VEIN,
      24,
      10,
    ),
    tube(
      [
        [3.2, 1, 0.5],
        [3, 6.4, 0.5],
      ],
      () => 0.85,
      VEIN,
      20,
      10,
    ),
  );
  const size: Triple = [10, 14.5, 8.4];
  return merge(sculptUnit(field, size, 0.35, paint), toUnit(vessels, size));
}

/** The right has three lobes. The left has two, and a notch for the heart; it too is drawn on the right. */
export function lung(left: boolean): BufferGeometry {
  const cone = join(4, oval([0.2, -5, 0.3], [5.1, 9.5, 6.7]), oval([-1.7, 4, 0.9], [3.1, 6.3, 4]));
  const notch = left ? oval([-5, -4.5, -4], [6, 6, 6]) : oval([-6.5, -4, -3.5], [4.2, 6, 5.5]);
  const solid = carve(2.2, cone, notch, oval([-2, -15, -1], [9, 7.6, 9]), (x) => x + 4.9);
  const fissures: Field = (x, y, z) => {
    const slant = 0.7 * (y + 1.5) - 0.7 * z + 0.12 * x;
    return Math.max(crease(slant, 1), left || slant < 0 ? 0 : crease(y - 0.4, 1));
  };
  const [field, paint] = grooved(solid, fissures, 0.35, '#f29c9c', '#b0566a');
  const size: Triple = [11, 21.5, 14];
  const ringed = (share: number): number => 0.85 + 0.09 * Math.cos(100 * share);
  const airway = tube(
    [
      [-2.5, 2, 1],
      [-5.4, 4.4, 1],
      [-6.5, 7, 0.6],
      [-6.55, 13.5, -0.2],
    ],
    ringed,
    '#bfe0ea',
    64,
    8,
  );
  return merge(sculptUnit(field, size, 0.48, paint), toUnit(airway, size));
}

export function liver(): BufferGeometry {
  const wedge = join(3, oval([3.8, 0, 0.3], [5.2, 5.1, 6]), oval([-2.6, 2.4, -2.2], [6.4, 2.3, 3.7]));
  const solid = carve(1.2, wedge, oval([-3, -5.5, 2], [9, 5, 8]));
  const [lobes, paint] = grooved(solid, (x, y) => crease(x + 1.2 - 0.15 * y, 0.7), 0.35, '#9c4a3c', '#e0b49a');
  const gallbladder = chain([2.6, -1.6, -2.6, 0.7], [3.2, -3.5, -4.3, 1.2]);
  return sculptUnit(join(0.2, lobes, gallbladder), [18.5, 10.5, 12.8], 0.45, tintOn(gallbladder, '#6fb35c', paint));
}

export function stomach(): BufferGeometry {
  const bag = join(
    1.4,
    chain(
      [-3.2, 2.2, 0.8, 2.9],
      [-3.2, -0.8, -0.4, 3.1],
      [-0.6, -2.9, -1.4, 2.4],
      [2.6, -2.6, -1.6, 1.6],
      [4.4, -1.2, -0.8, 0.9],
    ),
    chain([4.4, -1.2, -0.8, 0.8], [5.7, -1.6, 0.6, 0.9], [5.6, -4.4, 1.4, 0.9]),
    chain([-1.2, 2.4, 1, 0.9], [0.6, 4.8, 2, 0.75]),
  );
  return sculptUnit(bag, [13.4, 11.2, 8], 0.45, tint('#f2b279'));
}

export function kidney(): BufferGeometry {
  const bean = carve(1.2, oval([0, -0.4, 0], [2.8, 4.5, 1.9]), oval([-3, -0.4, 0], [1.7, 1.3, 3]));
  const adrenal = oval([-0.5, 4, 0], [1.4, 0.9, 0.9]);
  const ureter = chain([-1, -0.4, 0, 0.6], [-2.4, -1.4, 0, 0.35], [-2.6, -4.6, 0, 0.3]);
  const extras = join(0, adrenal, ureter);
  return sculptUnit(join(0.2, bean, extras), [5.6, 10, 4], 0.3, tintOn(extras, '#f1cf6b', tint('#a83a52')));
}

/** The colon climbs on the right, crosses, and comes down on the left, round the coils of the small intestine. */
export function gut(): BufferGeometry {
  const frame: Triple[] = [
    [7.6, -6.5, -0.5],
    [9.4, -1, 0.5],
    [9.6, 5, 1],
    [7.6, 7.8, -0.5],
    [3, 6.8, -3],
    [-2.5, 6.6, -3.2],
    [-7.6, 8.2, -0.8],
    [-9.8, 5.5, 1],
    [-9.6, -1, 1],
    [-7.8, -6.2, 0.5],
    [-3.5, -7.6, 1.5],
    [-0.3, -7.4, 3.5],
    [0, -10.3, 4.5],
  ];
  const pouched = (share: number): number => (2.05 - 0.6 * share) * (0.84 + 0.22 * Math.abs(Math.sin(85 * share)));
  const rows = 5;
  const coils = Array.from({ length: 22 * rows + 1 }, (_, i): Triple => {
    const turn = (Math.PI * i) / 22;
    const across = Math.asin(0.96 * Math.cos(turn)) / 1.29;
    const x = (6.3 - 0.09 * turn) * across + 0.7 * Math.sin(9.3 * turn);
    const y = 4 - (10.5 * turn) / (rows * Math.PI) + 0.95 * Math.cos(7.7 * turn);
    return [x, y, -3.4 + 2 * across * across + 0.9 * Math.sin(4.1 * turn)];
  });
  const behind = coils.filter((_, i) => i % 2 === 0).map(([x, y, z]): Triple => [-0.85 * x, y, 0.5 * z + 2]);
  const small = [tube(coils, () => 1.1, '#f5b5a0', 330, 8), tube(behind, () => 1.2, '#e39d8a', 130)];
  return toUnit(merge(tube(frame, pouched, '#d4906f', 216, 10), ...small), [24, 21, 11.5]);
}
