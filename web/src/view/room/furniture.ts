// Furniture that looks like what its label says, within the box that was scanned.
import { Euler, MathUtils, Quaternion, SphereGeometry, Vector3 } from 'three';
import type { Surface } from '../../net/surroundings';
import { compose, type Pose, toPose } from '../../pose';
import { about, divide, type Kit, type Paint, type Span } from './kit';
import { addBed, addCouch } from './upholstery';

/** `color` is what it was painted, if it was, and `ceiling` the room's height. */
type Recipe = (kit: Kit, surface: Surface, color: string | undefined, ceiling: number) => void;

const OAK = '#a06f42';
const DARK: Paint = ['plastic', '#24272c'];
const BRASS: Paint = ['plastic', '#a88a52'];
const ACCENTS = ['#b9563f', '#d9a648', '#3f6b7d', '#6d8b5b', '#e8dfcc', '#39445c', '#8a5a6e'];
const LEAVES = ['#3f7a45', '#56934f', '#2f6640'];
/** Metres. */
const BOARD = 0.022;
const FLAT = 0.06;
const QUARTER_TURN: Pose = [0, 0, 0, 0, Math.SQRT1_2, 0, Math.SQRT1_2];

const RECIPES: Readonly<Record<string, Recipe | undefined>> = {
  couch: addCouch,
  bed: addBed,
  table: addTable,
  desk: addTable,
  storage: addCabinet,
  shelf: addShelves,
  screen: addScreen,
  lamp: addLamp,
  plant: addPlant,
};

/** `kit` is in the surface's frame. */
export function addFurniture(kit: Kit, surface: Surface, color: string | undefined, ceiling: number): void {
  const unlabelled = isHung(surface) ? addPicture : surface.parts.length > 1 ? addChair : addBlock;
  (RECIPES[surface.label] ?? unlabelled)(kit, surface, color, ceiling);
}

/** Flat and upright, as what hangs on a wall is. */
export function isHung({ size: [width, height, depth] }: Surface): boolean {
  return depth < FLAT && Math.min(width, height) > 2 * FLAT;
}

function spansOf({ size }: Surface): Span[] {
  return size.map((length) => about(Math.max(length, BOARD)));
}

/** From 0 to 1, and the same whenever this piece is drawn. */
function randomFor({ id }: Surface): () => number {
  let seed = Array.from(id).reduce((sum, letter) => 31 * sum + letter.charCodeAt(0), 0) % 1e6;
  return () => MathUtils.seededRandom((seed += 7919));
}

function pick(colors: readonly string[], share: number): string {
  return colors[Math.floor(share * colors.length)];
}

function addBlock(kit: Kit, surface: Surface, color = '#b5aea2'): void {
  const [x, y, z] = spansOf(surface);
  kit.box(x, y, z, ['rubber', color], 0.014);
}

function addChair(kit: Kit, surface: Surface, color = '#b9774f'): void {
  addCouch(kit, surface, color);
}

function addTable(kit: Kit, { size: [width, height, depth], pose }: Surface, color = OAK): void {
  const wood: Paint = ['wood', color];
  const [top, under, floor] = [height / 2, height / 2 - 0.035, -pose[1]];
  kit.box(about(width), [under, top], about(depth), wood, 0.008);
  const legs = kit.guess();
  const [x, z] = [width, depth].map((length) => length / 2 - Math.min(0.07, length / 4));
  legs.box(about(2 * x), [under - 0.05, under], about(2 * z), wood);
  for (const side of [-x, x]) for (const end of [-z, z]) legs.post(side, [floor, under], end, [0.016, 0.03], wood);
}

function addCabinet(kit: Kit, surface: Surface, color = '#d8d2c4'): void {
  const [x, [bottom, top], [back, front]] = spansOf(surface);
  const paint: Paint = ['plaster', color];
  const face = front - Math.min(BOARD, (front - back) / 2);
  kit.box(x, [top - BOARD, top], [back, front], ['wood', OAK], 0.004);
  kit.box([x[0] + 0.004, x[1] - 0.004], [bottom, top - BOARD], [back, face - 0.002], paint);
  kit.box([x[0] + 0.01, x[1] - 0.01], [bottom + 0.01, top - BOARD], [face - 0.002, face], ['plaster', '#3a352e']);
  const handle = MathUtils.clamp(1.05 - surface.pose[1], bottom + 0.12, top - 0.14);
  divide(x, 0.48, 0.008).forEach((door, i) => {
    kit.box(door, [bottom + Math.min(0.05, (top - bottom) / 8), top - BOARD - 0.008], [face, front - 0.004], paint);
    const edge = i % 2 ? door[0] + 0.04 : door[1] - 0.04;
    if (top - bottom > 0.3) kit.box(about(0.012, edge), about(0.11, handle), [front - 0.004, front + 0.012], BRASS);
  });
}

function addShelves(kit: Kit, surface: Surface, color?: string): void {
  // Headsets call a cupboard a shelf too, and books don't stand half a metre deep.
  if (kit.real || surface.size[2] > 0.5) return addCabinet(kit, surface, color);
  const wood: Paint = ['wood', color ?? OAK];
  const [x, y, [back, front]] = spansOf(surface);
  const [bays, rows] = [divide(x, 0.8, BOARD), divide(y, 0.36, BOARD)];
  const inside: Span = [back + 0.01, front];
  kit.box(x, y, [back, inside[0]], wood);
  for (const edge of [x[0], ...bays.map(([, end]) => end)]) kit.box([edge, edge + BOARD], y, inside, wood);
  const random = randomFor(surface);
  for (const bay of bays) {
    for (const edge of [y[0], ...rows.map(([, end]) => end)]) kit.box(bay, [edge, edge + BOARD], inside, wood);
    for (const [low, high] of rows) {
      const start = random() * 0.3;
      const filled = [start, start + 0.35 + 0.35 * random()].map((share) => MathUtils.lerp(...bay, share));
      for (const book of divide([filled[0], filled[1]], 0.045, 0.002)) {
        const tall: Span = [low, MathUtils.lerp(low, high, 0.55 + 0.3 * random())];
        kit.box(book, tall, [inside[0], front - 0.03 - 0.02 * random()], ['plaster', pick(ACCENTS, random())]);
      }
    }
  }
}

/** A screen that was scanned edge on, turned so that its broad side is its front. Anything else as it is. */
export function broadside(surface: Surface): Surface {
  const [width, height, depth] = surface.size;
  if (surface.label !== 'screen' || width >= depth) return surface;
  return { ...surface, pose: compose(surface.pose, QUARTER_TURN), size: [depth, height, width] };
}

/** A screen's panel, in its surface's frame. One whose box is deep `stands` on a foot. */
export function panelOf(surface: Surface): { x: Span; y: Span; front: number; stands: boolean } {
  const [x, [bottom, top], z] = spansOf(surface);
  const stands = z[1] - z[0] > 0.12;
  const low = stands ? bottom + Math.min(0.08, (top - bottom) / 5) : bottom;
  return { x, y: [low, top], front: stands ? 0.015 : z[1], stands };
}

function addScreen(kit: Kit, surface: Surface, color = DARK[1]): void {
  const [x, [bottom], z] = spansOf(surface);
  const { y, front, stands } = panelOf(surface);
  const [low, top] = y;
  kit.box(x, [low, top], [stands ? -0.015 : z[0], front], ['plastic', color], 0.005);
  kit.box([x[0] + 0.012, x[1] - 0.012], [low + 0.016, top - 0.012], [front, front + 0.003], ['plastic', '#222f42']);
  if (!stands) return;
  kit.box(about(0.06), [bottom, low + 0.05], [-0.035, -0.015], DARK);
  kit.box(about(0.35 * (x[1] - x[0])), [bottom, bottom + 0.012], about(Math.min(z[1] - z[0], 0.22)), DARK, 0.004);
}

function addLamp(kit: Kit, { size: [width, height, depth], pose }: Surface, color = '#fff0d0', ceiling = 0): void {
  const [bottom, top] = about(height);
  const radius = MathUtils.clamp(Math.min(width, depth) / 2, 0.03, 0.28);
  const shade = Math.min(0.45 * height, 1.4 * radius);
  const hangs = pose[1] + bottom > 1.5;
  const low = hangs ? bottom : top - shade;
  kit.post(0, [low, low + shade], 0, [radius, 0.65 * radius], ['plaster', color]);
  kit.guess().post(0, hangs ? [low + shade, ceiling - pose[1]] : [bottom, low], 0, [0.011, 0.011], BRASS);
  if (!hangs) kit.post(0, [bottom, bottom + 0.025], 0, [0.6 * radius, 0.55 * radius], BRASS);
}

function addPlant(kit: Kit, surface: Surface, color = '#b8694a'): void {
  const [width, height, depth] = surface.size;
  const [bottom, top] = about(height);
  const spread = Math.max(Math.min(width, depth) / 2, 0.04);
  const [radius, rim] = [Math.min(0.55 * spread, 0.2), bottom + Math.min(0.3 * height, 0.36)];
  kit.post(0, [bottom, rim], 0, [0.72 * radius, radius], ['plaster', color]);
  const growth = kit.guess();
  growth.post(0, [rim, rim + 0.004], 0, [0.88 * radius, 0.88 * radius], ['plaster', '#3a2c22']);
  growth.post(0, [rim, top - 0.5 * spread], 0, [0.012, 0.005], ['plaster', '#55603a']);
  const random = randomFor(surface);
  const count = Math.round(MathUtils.clamp((12 * (top - rim)) / spread, 16, 48));
  for (let i = 0; i < count; i++) {
    const [rise, length] = [i / count, spread * (0.85 + 0.3 * random())];
    // Each is a golden angle round from the last, and the higher ones stand more upright.
    const turn = new Quaternion().setFromEuler(new Euler(-0.2 - 0.9 * rise * rise - 0.3 * random(), 2.4 * i, 0, 'YXZ'));
    const leaf = new SphereGeometry(0.5, 6, 4).scale(0.42 * length, 0.05 * length, length).translate(0, 0, length / 2);
    const root = new Vector3(0, MathUtils.lerp(rim + 0.02, Math.max(top - spread, rim + 0.02), rise), 0);
    growth.add(leaf, toPose(root, turn), ['plaster', pick(LEAVES, random())]);
  }
}

/** A framed print of coloured bands. It has two faces, since a scan may have it either way round. */
function addPicture(kit: Kit, surface: Surface, color = '#4a3a2c'): void {
  const [width, height, depth] = surface.size;
  const thickness = Math.max(depth, 0.04);
  const margin = 0.12 * Math.min(width, height);
  kit.box(about(width), about(height), about(thickness), ['wood', color]);
  kit.box(about(width - 0.04), about(height - 0.04), about(thickness + 0.004), ['plaster', '#f3efe6']);
  const random = randomFor(surface);
  const first = random();
  divide(about(height - 2 * margin - 0.04), height / 4).forEach((band, i) => {
    const paint: Paint = ['plaster', pick(ACCENTS, (first + i / ACCENTS.length) % 1)];
    kit.box(about(width - 2 * margin - 0.04), band, about(thickness + 0.008), paint);
  });
}
