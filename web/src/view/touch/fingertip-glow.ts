// A light at each fingertip of a hand that touches a character: yellow at a rest, and red and larger at a firm press.
import { CanvasTexture, Color, Group, MathUtils, Sprite, SpriteMaterial, type Vector3 } from 'three';
import { JOINT_NAMES, type Player, type Side, type Touch } from '../../net/protocol';
import { compose, positionOf } from '../../pose';
import type { Snapshot } from '../../state/timeline';

const TIPS = [...JOINT_NAMES.keys()].filter((index) => JOINT_NAMES[index].endsWith('-tip'));
const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'];
/** Newtons on one finger at which it is brightest: its share of half as much again as a firm press. */
const FULL_FORCE = 6;
const [LIGHT, FIRM] = [new Color('#fff08a'), new Color('#ff4a2a')];
/** Metres across, at no force and at the full one. */
const SIZES = [0.026, 0.045] as const;
/** Metres toward the eye, so that the finger itself doesn't hide it. */
const LIFT = 0.016;

export interface Glow {
  point: Vector3;
  /** From 0 to 1. */
  level: number;
}

/** A controller's fingers bear nothing themselves, so each also shows its share of the palm's force. */
export function glowsOf({ characters, players }: Snapshot): Glow[] {
  const touches = [...characters.values()].flatMap((character) => character.touches);
  return touches.flatMap(({ player: name, hand: side, fingertips, palm = 0 }: Touch) => {
    const player = name === undefined ? undefined : players.get(name);
    if (!player || !fingertips || !side || side === 'head') return [];
    return fingertips.flatMap((force, finger) => {
      const point = fingertipOf(player, side, finger);
      const level = Math.sqrt(Math.min((force + palm / FINGERS.length) / FULL_FORCE, 1));
      return point && level > 0 ? [{ point, level }] : [];
    });
  });
}

/** Of the hand that is drawn, which may be an avatar's. */
function fingertipOf(player: Player, side: Side, finger: number): Vector3 | undefined {
  const [middle, last] = [finger === 0 ? 'Proximal' : 'Intermediate', 'Distal'].map(
    (bone) => player.avatar?.joints[side + FINGERS[finger] + bone],
  );
  if (middle && last) return positionOf(middle).lerp(positionOf(last), 1.6);
  const hand = player[side];
  const joint = hand?.joints[TIPS[finger]];
  return hand && joint ? positionOf(compose(hand.pose, joint)) : undefined;
}

export class FingertipGlow extends Group {
  private readonly map = paintGlow();
  private readonly sprites: Sprite[] = [];

  update(glows: readonly Glow[], eye: Vector3): void {
    while (this.sprites.length < glows.length) {
      const material = new SpriteMaterial({ map: this.map, depthWrite: false, toneMapped: false, fog: false });
      const sprite = Object.assign(new Sprite(material), { renderOrder: 1 });
      this.sprites.push(sprite);
      this.add(sprite);
    }
    this.sprites.forEach((sprite, i) => {
      sprite.visible = i < glows.length;
      if (!sprite.visible) return;
      const { point, level } = glows[i];
      sprite.position.subVectors(eye, point).setLength(LIFT).add(point);
      sprite.scale.setScalar(MathUtils.lerp(...SIZES, level));
      sprite.material.color.lerpColors(LIGHT, FIRM, level);
      sprite.material.opacity = MathUtils.lerp(0.8, 1, level);
    });
  }
}

function paintGlow(): CanvasTexture {
  const radius = 32;
  const canvas = Object.assign(document.createElement('canvas'), { width: 2 * radius, height: 2 * radius });
  const context = canvas.getContext('2d');
  if (context) {
    const fade = (context.fillStyle = context.createRadialGradient(radius, radius, 0, radius, radius, radius));
    [1, 0.85, 0.45, 0.14, 0].forEach((alpha, i) => fade.addColorStop(i / 4, `rgb(255 255 255 / ${alpha})`));
    context.fillRect(0, 0, 2 * radius, 2 * radius);
  }
  return new CanvasTexture(canvas);
}
