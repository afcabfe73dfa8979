// Draws the skeleton and organs: one draw call, and one more for the chosen part where something hides it.
import {
  type BufferGeometry,
  Color,
  GreaterDepth,
  Group,
  Matrix4,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type SkinnedMesh,
  Vector3,
} from 'three';
import type { Character, Joints } from '../net/protocol';
import { ease, positionOf } from '../pose';
import { handBones } from './models/hand';
import { merge, moved } from './models/sculpt';
import { sculptModels } from './models/sculptor';
import { Rigid } from './rigid';
import { matrixOf, type Organ, type Skin } from './skin';

/** The library's 64 parts at most, and 30 finger bones. */
const MOST_MODELS = 96;
const BEAT_SECONDS = 60 / 66;
const GLOW_SECONDS = 0.15;
const UNLIT = new Color(0, 0, 0);
const CHOSEN = new Color('#ffb02e');
const SPEECH = new Color('#ffe14a');
const MOTION = new Color('#2fd8ff');

interface Model {
  organ: Organ;
  joint: string;
  geometry: BufferGeometry;
}

/** The heart's size at a time, as a share: the atria squeeze a little, and then the ventricles. */
export function heartSize(time: number): number {
  const phase = (time / BEAT_SECONDS) % 1;
  const squeeze = (at: number, width: number): number => Math.exp(-(((phase - at) / width) ** 2));
  return 1 - 0.035 * squeeze(0.15, 0.06) - 0.11 * squeeze(0.38, 0.11);
}

/** The colour that a part shines with. */
export function glowOf(name: string, { speaking, moving }: Character, chosen: string | undefined): Color {
  if (name === 'left_brain' && speaking) return SPEECH;
  if (name === 'right_brain' && moving) return MOTION;
  return name === chosen ? CHOSEN : UNLIT;
}

async function modelsOf(skin: Skin, joints: Joints): Promise<Model[]> {
  const models: Model[] = [];
  const units = await sculptModels(skin.organs.map(({ name }) => name));
  for (const organ of skin.organs) {
    const unit = units.get(organ.name);
    if (unit) {
      const size = new Vector3(...organ.size);
      if (organ.name.startsWith('left_')) size.x *= -1;
      models.push({ organ, joint: organ.bone, geometry: moved(unit, matrixOf(organ.pose).scale(size)) });
    } else if (organ.name.endsWith('_hand_bones')) {
      const bones = handBones(organ, skin, joints);
      for (const joint of new Set(bones.map(([name]) => name))) {
        models.push({
          organ,
          joint,
          geometry: merge(...bones.flatMap(([name, model]) => (name === joint ? [model] : []))),
        });
      }
    }
  }
  return models;
}

export class AnatomyView extends Group {
  private readonly glows = Array.from({ length: MOST_MODELS }, () => new Color(0, 0, 0));
  private readonly solid = new MeshStandardMaterial({ vertexColors: true, roughness: 0.42 });
  private readonly hidden = new MeshBasicMaterial({
    color: CHOSEN,
    transparent: true,
    opacity: 0.4,
    depthFunc: GreaterDepth,
    depthWrite: false,
  });
  private built: { rigid: Rigid; organs: readonly Organ[]; through: SkinnedMesh } | undefined;
  private skin: Skin | undefined;
  private layout = '';
  private time = 0;

  constructor(private readonly onFailure: (message: string) => void) {
    super();
    this.solid.onBeforeCompile = (shader) => {
      shader.uniforms.glows = { value: this.glows };
      shader.vertexShader = `uniform vec3 glows[${MOST_MODELS}]; varying vec3 vGlow;\n${shader.vertexShader}`.replace(
        '#include <color_vertex>',
        '$&\nvGlow = glows[int(skinIndex.x)];',
      );
      // Some light of its own keeps what is under the ribs readable in a dark room.
      shader.fragmentShader = `varying vec3 vGlow;\n${shader.fragmentShader}`.replace(
        '#include <emissivemap_fragment>',
        `vec3 glow = vGlow * (0.25 + diffuseColor.r);
        diffuseColor.rgb = diffuseColor.rgb * (1.0 - 0.75 * max(vGlow.r, vGlow.b)) + 0.45 * glow;
        totalEmissiveRadiance = 0.1 * diffuseColor.rgb + 0.4 * glow;`,
      );
    };
  }

  /** Without a skin it is hidden. `joints` are those to draw. */
  update(
    skin: Skin | undefined,
    character: Character | undefined,
    joints: Joints,
    chosen: string | undefined,
    seconds: number,
  ): void {
    if (skin && character && skin !== this.skin) {
      this.build(skin, character.joints).catch((error: Error) =>
        this.onFailure(`Anatomy mode could not start: ${error.message}. Reload the page to try again.`),
      );
    }
    this.visible = Boolean(skin && this.built);
    if (!this.visible || !this.built || !character) return;

    const { rigid, organs, through } = this.built;
    this.time += seconds;
    rigid.pose(joints);
    organs.forEach(({ name, pose }, i) => {
      this.glows[i].lerp(glowOf(name, character, chosen), ease(seconds, GLOW_SECONDS));
      if (name !== 'heart') return;
      const size = heartSize(this.time);
      rigid
        .matrix(i)
        .multiply(new Matrix4().makeScale(size, size, size).setPosition(positionOf(pose).multiplyScalar(1 - size)));
    });
    // Only the groups that have a material are drawn.
    rigid.geometry.groups.forEach((group, i) => (group.materialIndex = organs[i].name === chosen ? 0 : 1));
    through.visible = chosen !== undefined;
  }

  private async build(skin: Skin, joints: Joints): Promise<void> {
    const layout = JSON.stringify(skin.organs);
    this.skin = skin;
    if (layout === this.layout) return;
    this.layout = layout;
    this.built?.rigid.dispose();
    this.built = undefined;
    const models = await modelsOf(skin, joints);
    if (layout !== this.layout || this.built) return;

    const rigid = new Rigid(models.map(({ joint, geometry }) => [joint, geometry]));
    const through = rigid.mesh(this.hidden, 0.5);
    through.material = [this.hidden];
    this.clear().add(rigid.mesh(this.solid, 0), through);
    this.built = { rigid, organs: models.map(({ organ }) => organ), through };
  }
}
