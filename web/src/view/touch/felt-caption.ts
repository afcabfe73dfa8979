// The last thing that a nearby character felt: a line on the page, and in a headset a label that trails the gaze.
import { Group, MathUtils, Vector3 } from 'three';
import type { WorldEvent } from '../../net/protocol';
import { distanceBetween, ease, type Pose, positionOf, rotationOf } from '../../pose';
import type { Room } from '../../state/room';
import { Label } from '../label';
import { DIRECT } from '../layers';

const SECONDS = 4;
const FADE_SECONDS = 0.5;
/** Metres within which a character's feelings are shown. */
const RANGE = 5;
/** In metres: the label's height, and its place in the head's frame. */
const HEIGHT = 0.034;
const PLACE = new Vector3(0, -0.27, -0.7);
const TRAILING_SECONDS = 0.25;

export class FeltCaption extends Group {
  private text = '';
  private left = 0;
  private label: Label | undefined;

  constructor(private readonly line: HTMLElement) {
    super();
  }

  observe({ type, character, text }: WorldEvent, room: Room): void {
    if (type !== 'felt' || character === undefined) return;
    const centre = room.timeline.newest?.characters.get(character)?.centre;
    if (!centre || distanceBetween(centre, room.self?.head ?? room.origin) > RANGE) return;
    this.text = `${character} feels: “${text}”`;
    this.left = SECONDS;
  }

  /** `head` is in the world, and only there in a headset. */
  update(shown: boolean, head: Pose | undefined, seconds: number): void {
    const text = shown && this.left > 0 ? this.text : '';
    this.left -= seconds;
    if (this.line.textContent !== text) this.line.textContent = text;

    const appearing = !this.label;
    const floated = head ? text : '';
    if (floated !== (this.label?.name ?? '')) this.float(floated);
    if (!this.label || !head) return;
    const eye = positionOf(head);
    const place = PLACE.clone().applyQuaternion(rotationOf(head)).add(eye);
    this.position.lerp(place, appearing ? 1 : ease(seconds, TRAILING_SECONDS));
    this.lookAt(eye);
    this.label.material.opacity = 0.85 * MathUtils.clamp(this.left / FADE_SECONDS, 0, 1);
  }

  private float(text: string): void {
    this.label?.dispose();
    this.label = text ? Object.assign(new Label(text, '', HEIGHT), { name: text, renderOrder: 2 }) : undefined;
    if (!this.label) return;
    this.label.material.depthTest = false;
    this.label.layers.set(DIRECT);
    this.add(this.label);
  }
}
