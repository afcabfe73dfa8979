// Draws any number of opaque rigid meshes in one call. Their vertices are in one buffer, and their poses in a texture.
import {
  BufferAttribute,
  BufferGeometry,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
  MeshDepthMaterial,
  Sphere,
} from 'three';
import { type Finish, readFinishes } from './materials';
import { readPoses, type PoseTable } from './pose-table';

/** Floats in each of a vertex's attributes. `finish` is its roughness, its metalness and its channel of the map. */
const LAYOUT = { position: 3, normal: 3, color: 3, uv: 2, finish: 3, slot: 1 };
const STRIDE = Object.values(LAYOUT).reduce((sum, size) => sum + size);
const LEAST_VERTICES = 4096;

/** Its geometry has an index, positions, normals, colours and texture coordinates. */
export interface Member {
  readonly geometry: BufferGeometry;
  readonly finish: Finish;
  /** In the table of poses. */
  readonly slot: number;
}

export class Pool extends Mesh {
  /** Each with its first corner in the index, or undefined until it has been written. */
  private readonly members = new Map<Member, number | undefined>();
  private waiting: Member[] = [];
  private vertices = new InterleavedBuffer(new Float32Array(), STRIDE);
  private corners = new BufferAttribute(new Uint32Array(), 1);
  /** How much of each is written, and how many of those corners are of members that have left. */
  private used = { vertices: 0, corners: 0, blank: 0 };
  /** It is all over the room, so it has no bounds worth computing. */
  readonly boundingSphere = new Sphere();

  constructor(material: Material, poses: PoseTable) {
    super(new BufferGeometry(), material);
    this.customDepthMaterial = new MeshDepthMaterial();
    for (const each of [material, this.customDepthMaterial]) {
      each.onBeforeCompile = (shader) => {
        shader.uniforms.poses = poses.uniform;
        shader.vertexShader = readPoses(shader.vertexShader);
        if (each === material) readFinishes(shader);
      };
    }
    this.castShadow = this.receiveShadow = true;
    this.frustumCulled = this.visible = false;
  }

  join(member: Member): void {
    this.members.set(member, undefined);
    this.waiting.push(member);
  }

  /** Its triangles are left in place, with no area. */
  leave(member: Member): void {
    const [first, count] = [this.members.get(member), cornersOf(member)];
    this.members.delete(member);
    if (first === undefined) return;
    this.corners.array.fill(0, first, first + count);
    this.corners.addUpdateRange(first, count);
    this.corners.needsUpdate = true;
    this.used.blank += count;
  }

  /** Call it after members have come and gone. Only what is new is sent to the graphics card, while there is space. */
  flush(): void {
    const { used } = this;
    let waiting = this.waiting.filter((member) => this.members.has(member));
    this.waiting = [];
    const fits =
      used.vertices + sum(waiting, verticesOf) <= this.vertices.count &&
      used.corners + sum(waiting, cornersOf) <= this.corners.count;
    if (!fits || 2 * used.blank > used.corners) this.allocate((waiting = [...this.members.keys()]));
    for (const member of waiting) this.write(member);
    this.geometry.setDrawRange(0, this.used.corners);
    this.visible = this.members.size > 0;
  }

  /** With space for half as much again. */
  private allocate(members: readonly Member[]): void {
    const vertices = LEAST_VERTICES + Math.ceil(1.5 * sum(members, verticesOf));
    const corners = 6 * LEAST_VERTICES + Math.ceil(1.5 * sum(members, cornersOf));
    this.vertices = new InterleavedBuffer(new Float32Array(STRIDE * vertices), STRIDE);
    this.corners = new BufferAttribute(new Uint32Array(corners), 1);
    this.used = { vertices: 0, corners: 0, blank: 0 };
    this.geometry.dispose();
    this.geometry = new BufferGeometry().setIndex(this.corners);
    let offset = 0;
    for (const [name, size] of Object.entries(LAYOUT)) {
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.vertices, size, offset));
      offset += size;
    }
  }

  private write(member: Member): void {
    const { vertices, corners, used } = this;
    const { geometry, finish, slot } = member;
    const [position, normal, color, uv] = ['position', 'normal', 'color', 'uv'].map(
      (name) => geometry.attributes[name].array,
    );
    const { roughness, metalness, channel, share } = finish.pooled();
    const [out, count] = [vertices.array, verticesOf(member)];
    for (let i = 0, at = STRIDE * used.vertices; i < count; i++, at += STRIDE) {
      for (let axis = 0; axis < 3; axis++) {
        out[at + axis] = position[3 * i + axis];
        out[at + 3 + axis] = normal[3 * i + axis];
        out[at + 6 + axis] = color[3 * i + axis];
      }
      out[at + 9] = share * uv[2 * i];
      out[at + 10] = share * uv[2 * i + 1];
      out[at + 11] = roughness;
      out[at + 12] = metalness;
      out[at + 13] = channel;
      out[at + 14] = slot;
    }
    const index = geometry.index?.array ?? [];
    for (let i = 0; i < index.length; i++) corners.array[used.corners + i] = used.vertices + index[i];

    vertices.addUpdateRange(STRIDE * used.vertices, STRIDE * count);
    corners.addUpdateRange(used.corners, index.length);
    vertices.needsUpdate = corners.needsUpdate = true;
    this.members.set(member, used.corners);
    used.vertices += count;
    used.corners += index.length;
  }
}

function verticesOf({ geometry }: Member): number {
  return geometry.attributes.position.count;
}

function cornersOf({ geometry }: Member): number {
  return geometry.index?.count ?? 0;
}

function sum(members: readonly Member[], count: (member: Member) => number): number {
  return members.reduce((total, member) => total + count(member), 0);
}
