// Poses on the graphics card, for vertices that each name their slot.
import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { Pose } from '../pose';

/** Slots in a row. Each is two texels: a position and a scale, and a rotation. */
const ROW = 128;
const FLOATS = 8;

export class PoseTable {
  private values = new Float32Array(FLOATS * ROW);
  readonly uniform = { value: textureOf(this.values) };
  private readonly free: number[] = [];
  private count = 0;

  take(): number {
    const slot = this.free.pop() ?? this.count++;
    if (FLOATS * slot < this.values.length) return slot;
    const values = new Float32Array(2 * this.values.length);
    values.set(this.values);
    this.uniform.value.dispose();
    this.uniform.value = textureOf((this.values = values));
    return slot;
  }

  release(slot: number): void {
    this.free.push(slot);
  }

  set(slot: number, pose: Pose, scale: number): void {
    for (let i = 0; i < 7; i++) this.values[FLOATS * slot + i + Number(i >= 3)] = pose[i];
    this.values[FLOATS * slot + 3] = scale;
    this.uniform.value.needsUpdate = true;
  }
}

/** Has one of three.js's vertex shaders move each vertex by the pose that is in its `slot` of `poses`. */
export function readPoses(vertexShader: string): string {
  return `attribute float slot;
    uniform highp sampler2D poses;
    vec3 turned(vec3 v, vec4 q) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
    ${vertexShader}`
    .replace(
      'void main() {',
      `$&
      ivec2 cell = ivec2(2 * (int(slot) % ${ROW}), int(slot) / ${ROW});
      vec4 shift = texelFetch(poses, cell, 0), turn = texelFetch(poses, cell + ivec2(1, 0), 0);`,
    )
    .replace('#include <beginnormal_vertex>', '$&\nobjectNormal = turned(objectNormal, turn);')
    .replace('#include <begin_vertex>', '$&\ntransformed = shift.xyz + turned(shift.w * transformed, turn);');
}

function textureOf(values: Float32Array): DataTexture {
  const texture = new DataTexture(values, 2 * ROW, values.length / (FLOATS * ROW), RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return texture;
}
