// Many rigid models on a character's joints, as one mesh, so that they take one draw call.
import {
  Bone,
  BufferAttribute,
  type BufferGeometry,
  type Material,
  Matrix4,
  Skeleton,
  SkinnedMesh,
  Sphere,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Joints } from '../net/protocol';
import { matrixOf } from './skin';

const NOWHERE = new Matrix4().makeScale(0, 0, 0);

export class Rigid {
  /** A vertex's `skinIndex.x` is the place of its model in the list. */
  readonly geometry: BufferGeometry;
  private readonly skeleton: Skeleton;
  private readonly joints: readonly string[];

  /** Each model is in its joint's frame. */
  constructor(models: readonly (readonly [joint: string, model: BufferGeometry])[]) {
    this.joints = models.map(([joint]) => joint);
    this.skeleton = new Skeleton(models.map(() => new Bone()));
    this.geometry = mergeGeometries(
      models.map(([, model]) => model),
      true,
    );
    const size = 4 * this.geometry.attributes.position.count;
    const [indices, weights] = [new Uint8Array(size), new Uint8Array(size)];
    let at = 0;
    models.forEach(([, model], index) => {
      for (const end = at + 4 * model.attributes.position.count; at < end; at += 4) {
        indices[at] = index;
        weights[at] = 255;
      }
    });
    this.geometry.setAttribute('skinIndex', new BufferAttribute(indices, 4));
    this.geometry.setAttribute('skinWeight', new BufferAttribute(weights, 4, true));
  }

  /** It belongs at the world's origin. */
  mesh(material: Material, renderOrder: number): SkinnedMesh {
    const mesh = new SkinnedMesh(this.geometry, material);
    mesh.bind(this.skeleton, new Matrix4());
    return Object.assign(mesh, { renderOrder, frustumCulled: false, boundingSphere: new Sphere() });
  }

  /** What is on a joint that is left out isn't drawn. */
  pose(joints: Joints): void {
    this.joints.forEach((name, i) => {
      const joint = joints[name];
      this.matrix(i).copy(joint ? matrixOf(joint) : NOWHERE);
    });
  }

  /** From a model to the world. */
  matrix(index: number): Matrix4 {
    return this.skeleton.bones[index].matrixWorld;
  }

  dispose(): void {
    this.geometry.dispose();
    this.skeleton.dispose();
  }
}
