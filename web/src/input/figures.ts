// The characters whom the mouse's hands can reach: where the cursor is on them, and how a palm would lie there.
import { Box3, type Ray, Vector3 } from 'three';
import type { Body, Character, Joints } from '../net/protocol';
import { compose, distanceBetween, invert, type Pose, positionOf, rotationOf, scenePose } from '../pose';
import type { Room } from '../state/room';
import { matrixOf, type Piece, type Skin, type Spot } from '../study/skin';

export interface SkinSource {
  of(name: string, character: Character): Skin | undefined;
  keepOnly(present: ReadonlyMap<string, unknown>): void;
}

export interface SkinSpot extends Spot {
  character: string;
  /** The cursor that found it. */
  ray: Ray;
}

/** A plane that lies on the skin. */
export interface Lie {
  point: Vector3;
  normal: Vector3;
}

/** Metres: how much of the skin round a spot sets the palm's slope, and how much of it the palm covers. */
const SLOPE_RADIUS = 0.04;
const PALM_RADIUS = 0.05;
/** Metres above a spot within which other skin holds the palm up. */
const HIGHEST_NEIGHBOUR = 0.05;
/** Metres from the cursor's line within which a spot is kept: while it is still, and when it has slipped off. */
const CLINGING = 0.06;
const FORGIVENESS = 0.025;
/** Radians, and less than a pixel. */
const STILL = 0.0005;
const FINGER = /Thumb|Index|Middle|Ring|Little/;

const boxes = new WeakMap<Piece, Body>();

/** Everything is in the tracking space. */
export class Figures {
  private readonly near = new Map<string, { skin: Skin; joints: Joints }>();

  /** Those with a joint within `range` of `eye`. Hands pass through a character in stasis. */
  static around(room: Room, skins: SkinSource, eye: Vector3, range: number): Figures {
    const figures = new Figures();
    const characters = room.timeline.newest?.characters ?? new Map<string, Character>();
    const [from, toTracking] = [compose(room.origin, scenePose(eye.toArray())), invert(room.origin)];
    skins.keepOnly(characters);
    for (const [name, character] of characters) {
      const poses = Object.entries(character.joints).flatMap(([bone, pose]) => (pose ? [{ bone, pose }] : []));
      if (character.stasis || poses.every(({ pose }) => distanceBetween(pose, from) > range)) continue;
      const skin = skins.of(name, character);
      const joints = Object.fromEntries(poses.map(({ bone, pose }) => [bone, compose(toTracking, pose)]));
      if (skin) figures.near.set(name, { skin, joints });
    }
    return figures;
  }

  /** A box round each bone's skin, for a hand to go round. */
  get obstacles(): (readonly [Body, Pose])[] {
    return [...this.near.values()].flatMap(({ skin, joints }) =>
      skin.pieces.flatMap((piece) => {
        const joint = joints[piece.bone];
        return joint && !FINGER.test(piece.bone) ? [[boxOf(piece), joint] as const] : [];
      }),
    );
  }

  /** A limb gives way under a hand, and is thin. So the `last` spot stays while it is near a cursor that is still. */
  pick(ray: Ray, range: number, last?: SkinSpot): SkinSpot | undefined {
    const place = last && this.placeOf(last);
    const off = place && place.distanceTo(ray.origin) < range ? ray.distanceToPoint(place) : Infinity;
    if (last && off < CLINGING && ray.direction.angleTo(last.ray.direction) < STILL) return last;
    return this.cast(ray, range) ?? (off < FORGIVENESS ? last : undefined);
  }

  /** A palm bridges hollows, so it may lie above the spot. Undefined once they have gone, or are out of range. */
  lieOn({ character, bone, point, normal }: SkinSpot): Lie | undefined {
    const joint = this.near.get(character)?.joints[bone];
    if (!joint) return undefined;
    const centre = point.clone().applyMatrix4(matrixOf(joint));
    const own = normal.clone().applyQuaternion(rotationOf(joint));

    const slope = own.clone().multiplyScalar(0.001);
    this.visit(character, centre, SLOPE_RADIUS, (offset, out) => {
      if (out.dot(own) > 0) slope.addScaledVector(out, SLOPE_RADIUS - offset.length());
    });
    slope.normalize();

    let height = 0;
    this.visit(character, centre, Math.hypot(PALM_RADIUS, HIGHEST_NEIGHBOUR), (offset) => {
      const rise = offset.dot(slope);
      if (offset.lengthSq() - rise * rise < PALM_RADIUS ** 2) height = Math.max(height, rise);
    });
    return { point: centre.addScaledVector(slope, height), normal: slope };
  }

  private placeOf({ character, bone, point }: SkinSpot): Vector3 | undefined {
    const joint = this.near.get(character)?.joints[bone];
    return joint && point.clone().applyMatrix4(matrixOf(joint));
  }

  private cast(ray: Ray, range: number): SkinSpot | undefined {
    let found: SkinSpot | undefined;
    for (const [character, { skin, joints }] of this.near) {
      const spot = skin.pick(ray, joints);
      const joint = spot && joints[spot.bone];
      const distance = joint ? spot.point.clone().applyMatrix4(matrixOf(joint)).distanceTo(ray.origin) : Infinity;
      if (spot && distance < range) [found, range] = [{ ...spot, character, ray }, distance];
    }
    return found;
  }

  /** Calls `each` with the offset and normal of every point of the shell within `radius` of `centre`. */
  private visit(name: string, centre: Vector3, radius: number, each: (offset: Vector3, out: Vector3) => void): void {
    const figure = this.near.get(name);
    const [offset, out] = [new Vector3(), new Vector3()];
    for (const { bone, geometry } of figure?.skin.pieces ?? []) {
      const joint = figure?.joints[bone];
      if (!joint) continue;
      const turn = rotationOf(joint);
      const local = centre.clone().sub(positionOf(joint)).applyQuaternion(turn.clone().invert());
      if ((geometry.boundingBox?.distanceToPoint(local) ?? 0) > radius) continue;
      const { position, normal } = geometry.attributes;
      for (let i = 0; i < position.count; i++) {
        if (offset.fromBufferAttribute(position, i).sub(local).lengthSq() > radius * radius) continue;
        each(offset.applyQuaternion(turn), out.fromBufferAttribute(normal, i).applyQuaternion(turn));
      }
    }
  }
}

function boxOf(piece: Piece): Body {
  const bounds = piece.geometry.boundingBox ?? new Box3();
  const box = boxes.get(piece) ?? {
    name: piece.bone,
    shape: { box: bounds.getSize(new Vector3()).toArray(), pose: bounds.getCenter(new Vector3()).toArray() },
  };
  boxes.set(piece, box);
  return box;
}
