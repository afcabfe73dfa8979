// What each of a scene's `material` words looks like. Colour comes from the vertices, so bodies share materials.
import {
  type Material,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type MeshStandardMaterialParameters,
  type Texture,
} from 'three';
import { brushing, speckle, woodGrain } from './textures';

interface Finish {
  /** For a body that gives none. */
  color: string;
  /** Metres that one tile of the texture covers. */
  tile: number;
  material: Material;
}

const RECIPES = new Map<string, () => Finish>([
  ['plastic', () => finish('#c9ced6', 1, { roughness: 0.36 })],
  ['wood', () => matte('#c99a63', 0.6, woodGrain())],
  ['metal', () => finish('#d3d7dc', 0.2, { roughness: 0.3, metalness: 1, map: brushing() })],
  ['iron', () => finish('#555a62', 0.25, { roughness: 0.48, metalness: 0.65, map: speckle() })],
  ['rubber', () => matte('#33363b', 0.1, speckle())],
  ['stone', () => matte('#a9a59d', 0.35, speckle())],
  ['ceramic', () => finish('#f2efe8', 1, { roughness: 0.12 })],
  // Its edges, and what is no box. mirrors.ts draws the reflection over this.
  ['mirror', () => finish('#dfe6ea', 1, { roughness: 0.12, metalness: 1 })],
  ['glass', () => finish('#bfe6ee', 1, { roughness: 0.06, transparent: true, opacity: 0.26, depthWrite: false })],
]);

const made = new Map<string, Finish>();

/** A word that isn't known is drawn as plastic. */
export function finishOf(word = 'plastic'): Finish {
  const recipe = RECIPES.get(word);
  if (!recipe) return finishOf();
  const result = made.get(word) ?? recipe();
  made.set(word, result);
  return result;
}

/** With no highlights, which makes a table that fills the view much cheaper. */
function matte(color: string, tile: number, map: Texture): Finish {
  return { color, tile, material: new MeshLambertMaterial({ vertexColors: true, map }) };
}

function finish(color: string, tile: number, parameters: MeshStandardMaterialParameters): Finish {
  return { color, tile, material: new MeshStandardMaterial({ vertexColors: true, ...parameters }) };
}
