// A character's shell and organs, as `skins/SKIN` gives them, and finding places on the shell.
import { BufferAttribute, BufferGeometry, Matrix4, Mesh, Raycaster, type Ray, Vector3 } from 'three';
import { inRoom } from '../net/ask';
import type { Joints } from '../net/protocol';
import { invert, type Pose, positionOf, rotationOf, type Triple } from '../pose';

const VERSION = 1;
/** Metres from a piece's box within which its points are searched. */
const SEARCH = 0.1;

export interface Organ {
  name: string;
  bone: string;
  /** Of its centre, in that joint's frame. */
  pose: Pose;
  size: Triple;
}

interface SkinFile {
  version: number;
  edits: number;
  regions: string[];
  pieces: { bone: string; unit: number; points: string; regions: string; triangles: string | number }[];
  organs: Organ[];
}

/** In its joint's frame, with a `region` for each vertex. */
export interface Piece {
  bone: string;
  geometry: BufferGeometry;
}

/** A place on the shell, in a joint's frame. */
export interface Spot {
  bone: string;
  point: Vector3;
  normal: Vector3;
  region: string;
}

export function matrixOf(pose: Pose): Matrix4 {
  return new Matrix4().makeRotationFromQuaternion(rotationOf(pose)).setPosition(positionOf(pose));
}

/** "left_shoulder_top" as "Left shoulder top". */
export function titleOf(name: string): string {
  return name.replaceAll('_', ' ').replace(/^./, (first) => first.toUpperCase());
}

function bytesOf(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

export class Skin {
  readonly edits: number;
  readonly organs: readonly Organ[];
  readonly pieces: Piece[] = [];
  /** By number. */
  readonly regions: readonly string[];
  /** Those that this body has. */
  readonly ownRegions: readonly string[];

  constructor(file: SkinFile) {
    if (file.version !== VERSION) throw new Error('it is from another version of Tactus');
    ({ edits: this.edits, organs: this.organs, regions: this.regions } = file);
    const used = new Uint8Array(file.regions.length);
    for (const { bone, unit, points, regions, triangles } of file.pieces) {
      const numbers = new Uint8Array(bytesOf(regions));
      for (const region of numbers) used[region] = 1;
      const geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(new Int16Array(bytesOf(points))), 3))
        .setAttribute('region', new BufferAttribute(new Float32Array(numbers), 1))
        .setIndex(
          typeof triangles === 'number'
            ? this.pieces[triangles].geometry.index
            : new BufferAttribute(new (numbers.length > 0xffff ? Uint32Array : Uint16Array)(bytesOf(triangles)), 1),
        )
        .scale(unit, unit, unit);
      geometry.computeVertexNormals();
      geometry.computeBoundingBox();
      this.pieces.push({ bone, geometry });
    }
    this.ownRegions = file.regions.filter((_, region) => used[region]);
  }

  /** Where a ray in the world first meets the shell. */
  pick(ray: Ray, joints: Joints): Spot | undefined {
    const [caster, mesh] = [new Raycaster(ray.origin, ray.direction), new Mesh()];
    let spot: Spot | undefined;
    for (const { bone, geometry } of this.pieces) {
      const joint = joints[bone];
      if (!joint) continue;
      mesh.geometry = geometry;
      mesh.matrixWorld = matrixOf(joint);
      const [hit] = caster.intersectObject(mesh);
      if (!hit?.face) continue;
      caster.far = hit.distance;
      const region = this.regions[geometry.attributes.region.getX(hit.face.a)];
      const normal = (hit.normal ?? hit.face.normal).normalize();
      spot = { bone, point: hit.point.applyMatrix4(matrixOf(invert(joint))), normal, region };
    }
    return spot;
  }

  /**
   * The skin that lies `distance` under a point in the world, in the region if one is named. Pieces overlap at the
   * joints, and the server's region and distance tell the outer one from those that it covers.
   */
  under(tip: Vector3, joints: Joints, distance = 0, named?: string): Spot | undefined {
    const [point, way] = [new Vector3(), new Vector3()];
    let [spot, least]: [Spot | undefined, number] = [undefined, Infinity];
    for (const { bone, geometry } of this.pieces) {
      const joint = joints[bone];
      const local = joint && tip.clone().applyMatrix4(matrixOf(invert(joint)));
      if (!local || (geometry.boundingBox?.distanceToPoint(local) ?? 0) > Math.abs(distance) + SEARCH) continue;
      const { position, normal, region: regions } = geometry.attributes;
      for (let i = 0; i < position.count; i++) {
        const region = this.regions[regions.getX(i)];
        if (named !== undefined && region !== named) continue;
        point.fromBufferAttribute(position, i).addScaledVector(way.fromBufferAttribute(normal, i), distance);
        const miss = point.distanceToSquared(local);
        if (miss >= least) continue;
        least = miss;
        const height = distance - point.sub(local).dot(way);
        spot = { bone, point: local.clone().addScaledVector(way, -height), normal: way.clone(), region };
      }
    }
    return spot;
  }

  /** The middle of a named organ, or of a region on the bone that has most of it. */
  locate(name: string): Pick<Spot, 'bone' | 'point'> | undefined {
    const organ = this.organs.find((each) => each.name === name);
    if (organ) return { bone: organ.bone, point: positionOf(organ.pose) };
    const number = this.regions.indexOf(name);
    let [place, most]: [Pick<Spot, 'bone' | 'point'> | undefined, number] = [undefined, 0];
    for (const { bone, geometry } of this.pieces) {
      const { position, region } = geometry.attributes;
      const [sum, point] = [new Vector3(), new Vector3()];
      let count = 0;
      for (let i = 0; i < position.count; i++) {
        if (region.getX(i) !== number) continue;
        sum.add(point.fromBufferAttribute(position, i));
        count++;
      }
      if (count > most) [place, most] = [{ bone, point: sum.divideScalar(count) }, count];
    }
    return place;
  }
}

const RETRY_SECONDS = 2;

/** Follows one character's skin. The last one stays until the next has come, unless it was another avatar's. */
export class SkinLoader {
  skin: Skin | undefined;
  /** The hash that `skin` came from. */
  hash = '';
  private avatar = '';
  private wanted = '';
  private busy = false;
  private failed = { hash: '', retryAt: 0 };

  constructor(private readonly onFailure: (message: string) => void) {}

  /** `now` is in seconds. */
  follow(avatar: string, hash: string, now: number): void {
    if (avatar !== this.avatar) [this.avatar, this.skin, this.hash] = [avatar, undefined, ''];
    this.wanted = hash;
    const waiting = hash === this.failed.hash && now < this.failed.retryAt;
    if (hash !== this.hash && !this.busy && !waiting) void this.load(avatar, hash, now);
  }

  private async load(avatar: string, hash: string, now: number): Promise<void> {
    this.busy = true;
    try {
      const response = await fetch(inRoom(`skins/${hash}`));
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      const skin = new Skin((await response.json()) as SkinFile);
      if (avatar === this.avatar) [this.skin, this.hash] = [skin, hash];
    } catch (error) {
      // A skin that has been edited again is gone, and that is no news.
      if (hash === this.wanted && hash !== this.failed.hash) {
        this.onFailure(`The character's skin could not be fetched: ${(error as Error).message}.`);
      }
      this.failed = { hash, retryAt: now + RETRY_SECONDS };
    }
    this.busy = false;
  }
}
