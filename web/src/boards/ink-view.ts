// A whiteboard's ink in one draw call: a quad for each segment, so it is sharp from near and costs no texture upload.
import {
  Color,
  CustomBlending,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  MaxEquation,
  Mesh,
  MinEquation,
  OneFactor,
  PlaneGeometry,
  ShaderMaterial,
} from 'three';
import { segmentsOf, type Sheet, STROKE_POINTS } from './ink';

/** Two ends, a colour and a radius. */
const SEGMENT_FLOATS = 8;
const SLOT_FLOATS = STROKE_POINTS * SEGMENT_FLOATS;
const FIRST_SLOTS = 64;

const VERTEX = `
  attribute vec4 ends;
  attribute vec4 look;
  varying vec4 vLook;
  varying vec3 vPlace; // along the segment, across it, and its length
  void main() {
    vec2 way = ends.zw - ends.xy;
    float span = length(way);
    way = span > 0.0 ? way / span : vec2(1.0, 0.0);
    // With room for a soft edge of a pixel or two.
    float pad = look.w > 0.0 ? look.w + 0.002 * length((modelViewMatrix * vec4(ends.xy, 0.0, 1.0)).xyz) : 0.0;
    vPlace = vec3(position.x > 0.0 ? span + pad : -pad, position.y * pad, span);
    vLook = look;
    vec2 point = ends.xy + vPlace.x * way + vPlace.y * vec2(-way.y, way.x);
    gl_Position = projectionMatrix * modelViewMatrix * vec4(point, 0.0005, 1.0);
  }`;

const FRAGMENT = `
  uniform float blank;
  varying vec4 vLook;
  varying vec3 vPlace;
  void main() {
    float away = length(vec2(vPlace.x - clamp(vPlace.x, 0.0, vPlace.z), vPlace.y));
    float pixel = length(vec2(dFdx(vPlace.y), dFdy(vPlace.y)));
    gl_FragColor = vec4(vLook.rgb, 1.0);
    #include <colorspace_fragment>
    gl_FragColor.rgb = mix(vec3(blank), gl_FragColor.rgb, clamp((vLook.w - away) / pixel + 0.6, 0.0, 1.0));
  }`;

export class InkView extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  /** By stroke. */
  private readonly slots = new Map<number, number>();
  private readonly spare: number[] = [];
  private segments = new InstancedInterleavedBuffer(new Float32Array(), SEGMENT_FLOATS);

  /** Ink only darkens a pale board, and only lightens a dark one. So it needs no light, and no order. */
  constructor(
    readonly sheet: Sheet,
    faceColor: string,
  ) {
    const { r, g, b } = new Color(faceColor);
    const pale = r + g + b > 0.5;
    const blending = { blendEquation: pale ? MinEquation : MaxEquation, blendSrc: OneFactor, blendDst: OneFactor };
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { blank: { value: Number(pale) } },
        blending: CustomBlending,
        ...blending,
        transparent: true,
        depthWrite: false,
        polygonOffset: true,
        polygonOffsetUnits: -4,
      }),
    );
    // Before glass and ghosts, which may be in front of it.
    this.renderOrder = -0.5;
    this.frustumCulled = false;
    for (const id of sheet.strokes.keys()) sheet.changed.add(id);
  }

  /** Whether anything has changed. */
  refresh(): boolean {
    const { changed, strokes } = this.sheet;
    if (changed.size === 0) return false;
    for (const id of changed) this.rewrite(id);
    changed.clear();
    this.geometry.instanceCount = (this.slots.size + this.spare.length) * STROKE_POINTS;
    this.visible = strokes.size > 0;
    this.segments.needsUpdate = true;
    return true;
  }

  override dispose(): void {
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }

  private rewrite(id: number): void {
    const stroke = this.sheet.strokes.get(id);
    const slot = this.slots.get(id) ?? this.spare.pop() ?? this.slots.size;
    const start = slot * SLOT_FLOATS;
    if (start >= this.segments.array.length) this.grow();
    const { array } = this.segments;
    array.fill(0, start, start + SLOT_FLOATS);
    this.segments.addUpdateRange(start, SLOT_FLOATS);
    if (!stroke) {
      this.slots.delete(id);
      this.spare.push(slot);
      return;
    }
    this.slots.set(id, slot);
    const look = [...new Color(stroke.color).toArray(), stroke.width / 2];
    segmentsOf(stroke).forEach(([from, to], i) => array.set([...from, ...to, ...look], start + i * SEGMENT_FLOATS));
  }

  /** A new geometry, since three.js remembers how many instances an old one had. */
  private grow(): void {
    const array = new Float32Array(Math.max(2 * this.segments.array.length, FIRST_SLOTS * SLOT_FLOATS));
    array.set(this.segments.array);
    this.segments = new InstancedInterleavedBuffer(array, SEGMENT_FLOATS).setUsage(DynamicDrawUsage);
    const quad = new PlaneGeometry(2, 2);
    this.geometry.dispose();
    this.geometry = new InstancedBufferGeometry()
      .setIndex(quad.index)
      .setAttribute('position', quad.attributes.position)
      .setAttribute('ends', new InterleavedBufferAttribute(this.segments, 4, 0))
      .setAttribute('look', new InterleavedBufferAttribute(this.segments, 4, 4));
  }
}
