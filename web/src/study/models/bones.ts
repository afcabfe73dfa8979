// The skeleton. Each part is drawn in an adult's centimetres and returned in the unit cube. The body's right is +X and
// its front -Z. Of a pair, this is the right one, and a long bone has its end nearer the trunk at +Y.
import { type BufferGeometry, Color, MathUtils, Matrix4 } from 'three';
import type { Triple } from '../../pose';
import {
  carve,
  chain,
  fan,
  type Field,
  join,
  length,
  merge,
  mirrored,
  moved,
  oval,
  type Paint,
  paired,
  sculpt,
  sculptUnit,
  tint,
  tintOn,
  toUnit,
  tube,
} from './sculpt';

const IVORY = '#f1ead8';
const CARTILAGE = '#a9d2e0';
const BONE = tint(IVORY);

/** Its top is lifted off, as a classroom model's is, to show the brain. */
export function skull(): BufferGeometry {
  const head = join(
    1.1,
    oval([0, 3, 0.3], [7.3, 7.3, 9.3]),
    oval([0, 0.4, 2.4], [6.3, 4.8, 6.6]),
    oval([0, -0.8, -5], [5.4, 3.8, 3.9]),
    oval([0, -4.4, -5.9], [3.2, 2.1, 3.1]),
    chain([0.8, 2, -8.1, 0.7], [3.3, 2.4, -7.5, 0.7], [5.1, 1, -6, 0.6]),
    chain([0, 0.8, -8.5, 0.5], [0, -1, -9.3, 0.45]),
  );
  const cheek = chain([3.9, -2.4, -7, 1], [5.5, -2, -5.2, 0.8], [6.3, -1.7, -2.6, 0.45], [6, -1.3, 0, 0.5]);
  const hollows = join(
    0,
    oval([2.8, 0, -8.4], [1.95, 1.8, 2.9]),
    join(0.6, oval([0.5, -3.1, -9], [0.7, 0.7, 2]), oval([0, -2.2, -9], [0.5, 1.1, 2])),
  );
  const open = carve(0.5, join(0.6, head, cheek), hollows, (_, y, z) => 3.2 - 0.14 * z - y);
  const jaw = join(
    0.9,
    chain(
      [5.3, -2.2, -0.8, 0.55],
      [4.7, -6.6, -1.6, 0.7],
      [3.2, -8.5, -5.4, 0.8],
      [1.2, -9.3, -7.8, 0.95],
      [0, -9.4, -8, 0.95],
    ),
    fan([4.7, -6.4, -1.8, 0.3], [5.2, -2.8, -1, 0.35], [4.8, -3.6, -3, 0.35], [3.9, -7.2, -3.8, 0.4]),
    chain([4, -6.9, -3.4, 0.6], [2.5, -7.9, -6.6, 0.6], [1.4, -8.1, -7.9, 0.6], [0, -8.1, -8.3, 0.6]),
  );
  const row = join(
    0,
    ...[0.14, 0.42, 0.7, 0.99, 1.3, 1.62].map((angle) =>
      oval([2.7 * Math.sin(angle), 0.5, -5.6 - 3 * Math.cos(angle)], [0.44, 0.56, 0.45]),
    ),
  );
  const teeth: Field = (x, y, z) => row(x, Math.abs(y + 6.75), z);
  const [ivory, shadow, mixed] = [new Color(IVORY), new Color('#6d5f52'), new Color()];
  const shaded: Paint = (x, y, z) =>
    mixed.lerpColors(shadow, ivory, MathUtils.smoothstep(hollows(x, y, z), 0.02, 0.25));
  const paint = tintOn(teeth, '#ffffff', shaded);
  return sculptUnit(paired(join(0, open, jaw, teeth)), [15, 21, 19.5], 0.34, (x, y, z) => paint(Math.abs(x), y, z));
}

/** A column of vertebrae and their discs. `bow` is how far its middle lies back, as a share of its depth. */
export function spine(count: number, bow: number): BufferGeometry {
  const drum =
    (y: number, radius: number, half: number): Field =>
    (px, py, pz) =>
      length(Math.max(length(0.88 * px, pz + 1.2) - radius + 0.3, 0), Math.max(Math.abs(py - y) - half + 0.3, 0)) - 0.3;
  const arch = join(
    0.3,
    chain([1, 0.4, 0, 0.45], [0.9, 0.3, 1.1, 0.45], [0, 0.2, 1.6, 0.45], [0, -0.6, 2.7, 0.4]),
    chain([1, 0.4, 0.7, 0.42], [2.7, 0.5, 1.2, 0.36]),
  );
  const vertebra = merge(
    sculpt(paired(join(0.3, drum(0.3, 1.7, 0.95), arch)), [6, 3, 6], 0.42, BONE),
    tube(
      [
        [0, -1.45, -1.2],
        [0, -0.55, -1.2],
      ],
      () => 1.62,
      CARTILAGE,
      4,
      12,
    ),
  );
  const column = Array.from({ length: count }, (_, i) => {
    const share = (i + 0.5) / count;
    const taper = (1 - 0.2 * share) / 6;
    const matrix = new Matrix4().makeScale(taper, 1 / (2.6 * count), taper);
    return moved(vertebra, matrix.setPosition(0, share - 0.5, bow * Math.sin(Math.PI * share)));
  });
  return merge(...column);
}

/** For each rib from the top: its half width, how far forward it comes, and where its cartilage ends. */
const RIBS: readonly (readonly [width: number, front: number, endX: number, endY: number])[] = [
  [5.6, -3.6, 1, 12.6],
  [8.6, -5.4, 1, 10],
  [10.8, -7, 1, 7.2],
  [12.2, -8.2, 1, 4.4],
  [13, -9, 1, 1.9],
  [13.4, -9.4, 1, -0.2],
  [13.5, -9.5, 0.7, -1.6],
  [13.5, -9.5, 3, -4.4],
  [13.3, -9.2, 5.4, -7.4],
  [12.9, -8.6, 7.6, -10.2],
  [12.3, -7, 0, 0],
  [11, -5, 0, 0],
];
const FLOATING = 10;

export function ribcage(): BufferGeometry {
  const side = RIBS.flatMap(([width, front, endX, endY], i) => {
    const [height, root] = [15.4 - 2.3 * i, 5.2 + 0.2 * i];
    const back = Math.min(root + 0.9 + 0.5 * i, 9.3);
    const sweep = i < FLOATING ? 2.62 - 0.008 * i * i : 1.55 - 0.25 * (i - FLOATING);
    const arc = [0, 1, 2, 3, 4, 5, 6].map((step): Triple => {
      const angle = MathUtils.lerp(0.42, sweep, step / 6);
      const round = (value: number): number => Math.sign(value) * Math.abs(value) ** 0.85;
      const z = (back + front) / 2 + ((back - front) / 2) * round(Math.cos(angle));
      return [width * round(Math.sin(angle)), height - (1.2 + 0.17 * Math.min(i, 7)) * (angle - 0.3), z];
    });
    const bone = tube([[1, height, root], ...arc], (share) => 0.42 + 0.14 * share, IVORY, 30);
    if (i >= FLOATING) return [bone];
    const [before, last] = arc.slice(-2);
    const inside = last.map((value, axis) => MathUtils.lerp(value, before[axis], 0.4)) as [number, number, number];
    const bend: Triple = [
      (last[0] + endX) / 2,
      MathUtils.lerp(last[1], endY, 0.25),
      MathUtils.lerp(last[2], front, 0.75),
    ];
    return [bone, tube([inside, last, bend, [endX - 0.6, endY + 0.3, front]], () => 0.45, CARTILAGE, 14)];
  });
  const plate = chain(
    [0, 12.4, -10.5, 2],
    [0, 10, -15.5, 1.3],
    [0, 4.4, -23.5, 1.4],
    [0, -0.8, -27, 1.45],
    [0, -4, -27, 0.5],
  );
  const sternum = sculpt((x, y, z) => plate(x, y, 2.9 * z) / 2, [5, 30, 21], 0.4, BONE);
  const right = merge(...side);
  return toUnit(merge(right, mirrored(right), sternum), [28, 33, 20]);
}

export function pelvis(): BufferGeometry {
  const wing = fan(
    [7, -0.8, 0.8, 0.5],
    [11.6, 4.2, -4.6, 0.7],
    [13, 7, -2, 0.75],
    [12.2, 9.2, 1.4, 0.75],
    [9.6, 9.6, 4.6, 0.75],
    [6.2, 8, 6.6, 0.75],
    [3.8, 4.6, 7, 0.8],
  );
  const ring = chain(
    [8, -2.6, -1, 1.5],
    [4.4, -4.6, -4.6, 0.85],
    [0.9, -5.4, -6, 0.95],
    [1, -7.4, -5.2, 0.8],
    [5.2, -9.2, 0.4, 1.15],
    [6.8, -5.6, 1.6, 1.2],
    [7.2, -1, 1, 1.5],
  );
  const hip = carve(
    0.5,
    join(1, wing, ring, oval([8.2, -3, -0.6], [2.4, 2.7, 2.7])),
    oval([10, -3.4, -1.2], [2.1, 2.1, 2.1]),
  );
  const holes = [3, 1, -1].map((y) => chain([1.3 + 0.12 * y, y, 0, 0.42], [1.3 + 0.12 * y, y, 9, 0.42]));
  const wedge = join(
    2,
    oval([0, 2.8, 5], [4.6, 1.8, 1.6]),
    oval([0, -0.2, 6.2], [2.9, 3.4, 1.1]),
    chain([0, -3, 6.8, 0.7], [0, -6, 5.6, 0.35]),
  );
  return sculptUnit(paired(join(0.5, hip, carve(0.3, wedge, ...holes))), [28, 21, 17], 0.5, BONE);
}

export function scapula(): BufferGeometry {
  const blade = fan(
    [4, 3.4, -1.4, 0.5],
    [-2.4, 5.4, 0.4, 0.35],
    [-4, 2.8, 1.6, 0.35],
    [-3.9, -0.4, 2, 0.35],
    [-3.2, -3.2, 2, 0.35],
    [-2, -5.9, 1.9, 0.45],
  );
  const ridge = chain([-3.6, 2.8, 1.9, 0.35], [1.6, 4.2, 1, 0.55], [4.4, 5.6, -1.4, 0.65]);
  return sculptUnit(join(0.5, blade, ridge), [10, 13, 5], 0.5, BONE);
}

export function clavicle(): BufferGeometry {
  return toUnit(
    tube(
      [
        [0, -7.5, 0],
        [0, -4, 0.4],
        [0, 3, -0.4],
        [0, 7.5, 0],
      ],
      (share) => 0.55 + 1.4 * (share - 0.5) ** 2,
      IVORY,
    ),
    [2.2, 15, 2.2],
  );
}

export function humerus(): BufferGeometry {
  const shaft = chain([0.3, 12.5, 0, 1.4], [0, 6, 0, 1], [0, -7, 0, 0.9], [0, -12.5, 0, 1.1]);
  const elbow = chain([0, -13.6, -1.4, 1.15], [0, -13.6, 1.4, 1.15]);
  return sculptUnit(join(1.3, shaft, oval([0, 13, 0], [2.3, 2.2, 2.3]), elbow), [5.4, 30, 5.4], 0.48, BONE);
}

/** The radius is on the thumb's side, which is the front while the palm faces down. */
export function radiusAndUlna(): BufferGeometry {
  const radius = chain(
    [0, 11.8, -1.1, 0.95],
    [0, 10, -1, 0.55],
    [0, 0, -1.4, 0.62],
    [0, -8, -1.1, 0.7],
    [0, -11.6, -0.9, 1.25],
  );
  const ulna = chain([0, 12.2, 1, 1.25], [0, 8, 1, 0.75], [0, -2, 1.3, 0.58], [0, -10, 1.3, 0.5], [0, -11.8, 1.3, 0.8]);
  return sculptUnit(join(0.2, radius, ulna), [5, 26, 5], 0.4, BONE);
}

export function femur(): BufferGeometry {
  const shaft = chain([2, 17, 0.3, 1.6], [1.8, 11, 0, 1.3], [0.8, -2, -0.6, 1.2], [0, -13, 0, 1.4], [0, -17.5, 0, 2]);
  const head = join(0.6, chain([1.8, 15.5, 0, 1.2], [-1, 19, 0, 1.1]), oval([-1.3, 19.2, 0], [2.1, 2.1, 2.1]));
  const knee = paired(oval([1.7, -18.8, 0.4], [1.6, 2.1, 2.6]));
  return sculptUnit(
    join(0, join(1.2, shaft, head, knee), oval([0, -18.6, -2.9], [1.7, 1.9, 0.8])),
    [7.5, 42, 7.5],
    0.55,
    BONE,
  );
}

export function tibiaAndFibula(): BufferGeometry {
  const shaft = chain([-0.3, 17, 0, 1.9], [-0.5, 11, -0.3, 1.3], [-0.6, -9, 0, 1.05], [-0.6, -18.2, 0, 1.7]);
  const tibia = join(1.5, shaft, oval([0, 18.6, 0], [3.2, 1.2, 2.3]));
  const fibula = chain([2.5, 16, 0.8, 0.95], [2.4, 13, 0.8, 0.55], [1.9, -15, 0.5, 0.55], [1.9, -19, 0.4, 0.95]);
  return sculptUnit(join(0.2, tibia, fibula), [7.2, 40, 7.2], 0.5, BONE);
}

/** A small bone, thicker at its ends. */
export function phalanx(from: Triple, to: Triple, radius: number): BufferGeometry {
  return tube([from, to], (share) => radius * (0.68 + 2.2 * (share - 0.5) ** 2), IVORY, 10, 6);
}

export function foot(): BufferGeometry {
  const tarsals = join(
    0.35,
    chain([0.3, -1.9, 9.4, 1.9], [0.5, -1.2, 5, 1.5]),
    oval([0, 1.6, 5.6], [1.9, 1.8, 2.4]),
    oval([-0.8, 0.6, 2.4], [1.7, 1.4, 1.2]),
    oval([1.6, -1, 2], [1.3, 1.2, 1.6]),
    ...[-1.7, -0.3, 0.9].map((x) => oval([x, -0.2 - 0.15 * x, 0.4], [0.8, 1.1, 1.2])),
  );
  const toes = [0, 1, 2, 3, 4].flatMap((i) => {
    const [x, ball, radius] = [1.45 * i - 2.7, -6.6 + 0.13 * i * i, i === 0 ? 0.9 : 0.58];
    const ends = (i === 0 ? [0, 2.9, 5.2] : [0, 2.3, 3.7, 4.8]).map((along): Triple => [
      x,
      -2.6 - 0.1 * along,
      ball - along,
    ]);
    const joints: Triple[] = [[1.05 * i - 1.8, -0.1 - 0.35 * i, 0.2 * i], ...ends];
    return ends.map((end, n) => phalanx(joints[n], end, radius * (1 - 0.08 * n)));
  });
  const size: Triple = [8, 8, 24];
  return toUnit(merge(sculpt(tarsals, size, 0.45, BONE), ...toes), size);
}
