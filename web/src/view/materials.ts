// What each of a scene's `material` words looks like. Colour comes from the vertices, so bodies share materials.
import {
  type DataTexture,
  type Material,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type WebGLProgramParametersWithUniforms,
} from 'three';
import { brushing, Layers, speckle, woodGrain } from './textures';

interface Recipe {
  color: string;
  tile: number;
  pattern?: () => DataTexture;
  /** Without one it has no highlights, which makes a table that fills the view much cheaper. */
  roughness?: number;
  metalness?: number;
  opacity?: number;
}

const RECIPES = new Map<string, Recipe>([
  ['plastic', { color: '#c9ced6', tile: 1, roughness: 0.36 }],
  ['wood', { color: '#c99a63', tile: 0.6, pattern: woodGrain }],
  ['metal', { color: '#d3d7dc', tile: 0.2, pattern: brushing, roughness: 0.3, metalness: 1 }],
  ['iron', { color: '#555a62', tile: 0.25, pattern: speckle, roughness: 0.48, metalness: 0.65 }],
  ['rubber', { color: '#33363b', tile: 0.1, pattern: speckle }],
  ['stone', { color: '#a9a59d', tile: 0.35, pattern: speckle }],
  ['ceramic', { color: '#f2efe8', tile: 1, roughness: 0.12 }],
  // Its edges, and what is no box. mirrors.ts draws the reflection over this.
  ['mirror', { color: '#dfe6ea', tile: 1, roughness: 0.12, metalness: 1 }],
  ['glass', { color: '#bfe6ee', tile: 1, roughness: 0.06, opacity: 0.26 }],
]);

const made = new Map<string, Finish>();
const patterns = new Map<() => DataTexture, DataTexture>();
const layers = new Layers();

export class Finish {
  /** For a body that gives none. */
  readonly color: string;
  /** Metres that one tile of the texture covers. */
  readonly tile: number;
  readonly shiny: boolean;
  /** For a mesh that is all of this finish. */
  readonly material: Material;
  private readonly map: DataTexture | null = null;

  constructor(private readonly recipe: Recipe) {
    const { pattern, roughness, metalness = 0, opacity } = recipe;
    ({ color: this.color, tile: this.tile } = recipe);
    if (pattern) patterns.set(pattern, (this.map = patterns.get(pattern) ?? pattern()));
    const sheer = opacity ? { opacity, transparent: true, depthWrite: false } : {};
    const look = { vertexColors: true, map: this.map, ...sheer };
    this.shiny = roughness !== undefined;
    this.material = this.shiny
      ? new MeshStandardMaterial({ ...look, roughness, metalness })
      : new MeshLambertMaterial(look);
  }

  /** What its vertices need under a `pooledMaterial`. Their texture coordinates are multiplied by `share`. */
  pooled(): { roughness: number; metalness: number; channel: number; share: number } {
    const { roughness = 1, metalness = 0 } = this.recipe;
    return { roughness, metalness, ...layers.find(this.map) };
  }
}

/** A word that isn't known is drawn as plastic. */
export function finishOf(word = 'plastic'): Finish {
  const recipe = RECIPES.get(word);
  if (!recipe) return finishOf();
  const result = made.get(word) ?? new Finish(recipe);
  made.set(word, result);
  return result;
}

/** Stands for all the opaque finishes that are shiny, or all the others. Its shader must `readFinishes`. */
export function pooledMaterial(shiny: boolean): Material {
  return new (shiny ? MeshStandardMaterial : MeshLambertMaterial)({ vertexColors: true, map: layers.texture });
}

/** Has a shader take the roughness, the metalness and the map's channel from each vertex's `finish`. */
export function readFinishes(shader: WebGLProgramParametersWithUniforms): void {
  const varyings = 'varying vec2 vSheen;\nvarying vec4 vChannel;';
  shader.vertexShader = `attribute vec3 finish;\n${varyings}\n${shader.vertexShader}`.replace(
    '#include <uv_vertex>',
    '$&\nvSheen = finish.xy;\nvChannel = vec4(equal(vec4(finish.z), vec4(0.0, 1.0, 2.0, 3.0)));',
  );
  shader.fragmentShader = `${varyings}\n${shader.fragmentShader}`
    .replace('#include <map_fragment>', 'diffuseColor.rgb *= dot(texture2D(map, vMapUv), vChannel);')
    .replace('#include <roughnessmap_fragment>', 'float roughnessFactor = vSheen.x;')
    .replace('#include <metalnessmap_fragment>', 'float metalnessFactor = vSheen.y;');
}
