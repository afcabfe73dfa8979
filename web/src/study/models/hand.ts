// A hand's bones, which follow the avatar's own finger joints.
import { Box3, type BufferGeometry, Vector3 } from 'three';
import type { Joints } from '../../net/protocol';
import { positionOf, relative } from '../../pose';
import type { Organ, Skin } from '../skin';
import { phalanx } from './bones';

const FINGERS = [
  ['ThumbMetacarpal', 'ThumbProximal', 'ThumbDistal'],
  ...['Index', 'Middle', 'Ring', 'Little'].map((finger) =>
    ['Proximal', 'Intermediate', 'Distal'].map((bone) => finger + bone),
  ),
];
/** Shares of the way from the wrist to a knuckle. */
const CARPALS = [0, 0.16, 0.32];

/** Models in metres, each in the frame of the joint that it is paired with. */
export function handBones(organ: Organ, skin: Skin, joints: Joints): [joint: string, model: BufferGeometry][] {
  const side = organ.bone.replace('Hand', '');
  const offset = (from: string, to: string): Vector3 => {
    const [parent, child] = [joints[from], joints[to]];
    return parent && child ? positionOf(relative(parent, child)) : new Vector3();
  };
  const [length, thickness, width] = organ.size;
  const radius = Math.min(width / 11, length / 12, thickness / 3);
  const made: [string, BufferGeometry][] = [];
  const add = (joint: string, from: Vector3, to: Vector3, girth: number): void => {
    if (from.distanceTo(to) > girth) made.push([joint, phalanx(from.toArray(), to.toArray(), girth)]);
  };

  FINGERS.forEach((names, finger) => {
    const bones = names.map((name) => side + name).filter((bone) => joints[bone]);
    // A mitten's fingers have no joints, so they lie in the hand's box.
    const inBox = new Vector3((side === 'left' ? -0.35 : 0.35) * length, 0, 0.18 * (finger - 2.5) * width);
    if (bones.length === 0 && finger === 0) return;
    const knuckle = bones.length > 0 ? offset(organ.bone, bones[0]) : inBox.add(positionOf(organ.pose));
    const along = (share: number): Vector3 =>
      knuckle
        .clone()
        .multiplyScalar(share)
        .setZ(knuckle.z * (0.5 + share / 2));
    const stops = [...(finger === 0 ? [0] : CARPALS), 1].map(along);
    stops.slice(1).forEach((stop, i) => add(organ.bone, stops[i], stop, radius));
    bones.forEach((bone, i) => {
      const end = bones[i + 1] ? offset(bone, bones[i + 1]) : tipOf(skin, bone);
      add(bone, new Vector3(), end, radius * (0.85 - 0.1 * i));
    });
  });
  return made;
}

/** Most of the way through a last joint's skin. */
function tipOf(skin: Skin, bone: string): Vector3 {
  const box = skin.pieces.find((piece) => piece.bone === bone)?.geometry.boundingBox ?? new Box3();
  return box.getCenter(new Vector3()).multiplyScalar(1.7);
}
