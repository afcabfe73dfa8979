// Which model shows each of the library's parts. A part that a newer server adds has none, and is left out.
import type { BufferGeometry } from 'three';
import * as bones from './bones';
import * as organs from './organs';

type Maker = () => BufferGeometry;

const MAKERS = new Map<string, Maker>([
  ['brain', organs.brain],
  ['heart', organs.heart],
  ['left_lung', () => organs.lung(true)],
  ['right_lung', () => organs.lung(false)],
  ['liver', organs.liver],
  ['stomach', organs.stomach],
  ['kidney', organs.kidney],
  ['gut', organs.gut],
  ['skull', bones.skull],
  ['cervical_spine', () => bones.spine(7, -0.05)],
  ['thoracic_spine', () => bones.spine(12, 0.15)],
  ['lumbar_spine', () => bones.spine(5, -0.12)],
  ['ribcage', bones.ribcage],
  ['pelvis', bones.pelvis],
  ['scapula', bones.scapula],
  ['clavicle', bones.clavicle],
  ['humerus', bones.humerus],
  ['radius_and_ulna', bones.radiusAndUlna],
  ['femur', bones.femur],
  ['tibia_and_fibula', bones.tibiaAndFibula],
  ['foot_bones', bones.foot],
]);

const made = new Map<Maker, BufferGeometry>();

/** In the unit cube, and for the right side. */
export function modelOf(name: string): BufferGeometry | undefined {
  const make = MAKERS.get(name) ?? MAKERS.get(name.replace(/^(left|right)_/, ''));
  if (make && !made.has(make)) made.set(make, make());
  return make && made.get(make);
}
