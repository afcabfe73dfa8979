// The mouse on the shell: it lights the region under it, and drags or pins the skin.
import { type Object3D, PerspectiveCamera, Plane, type Ray, Raycaster, Vector2, Vector3 } from 'three';
import { fieldOfView } from '../input/desktop';
import type { Viewer } from '../view/viewer';
import { type Bench, heightOver, inWorld, limited, type Stroke } from './editor';
import type { Spot } from './skin';

export interface CursorHost {
  canvas: HTMLElement;
  /** What is drawn of a character's avatar. */
  figureOf(character: string): Object3D | undefined;
  toast(message: string): void;
}

/** Of a unit normal, across the view. With less, the skin faces the eye, and upward stands for outward. */
const LEAST_SLANT = 0.5;

interface Drag {
  stroke: Stroke;
  /** Through the spot, square to the view. */
  plane: Plane;
  start: Vector3;
  outward: Vector3;
}

export class CursorEditor {
  /** What the cursor is over. */
  spot: Spot | undefined;
  private readonly camera = new PerspectiveCamera();
  private bench: Bench | undefined;
  private place: Vector2 | undefined;
  private drag: Drag | undefined;

  /** It listens while events are on their way down, so that a press on the shell never reaches the mouse's hand. */
  constructor(private readonly host: CursorHost) {
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
      addEventListener(type, (event) => this.onPointer(event), true);
    }
    for (const type of ['pointercancel', 'blur']) addEventListener(type, () => this.cancel());
    addEventListener('keydown', ({ code }) => code === 'Escape' && this.cancel());
  }

  get stroke(): Stroke | undefined {
    return this.drag?.stroke;
  }

  cancel(): void {
    this.drag = undefined;
  }

  /** Without a bench the mouse is left alone. */
  update(bench: Bench | undefined, viewer: Viewer): void {
    this.bench = bench;
    if (!bench?.tool) this.cancel();
    if (bench) this.lookFrom(viewer);
    const ray = bench && this.ray();
    this.spot = this.drag?.stroke.spot ?? (ray && bench.skin.pick(ray, bench.joints));
  }

  private lookFrom(viewer: Viewer): void {
    const { camera, host } = this;
    camera.aspect = host.canvas.clientWidth / host.canvas.clientHeight;
    camera.fov = fieldOfView(camera.aspect);
    camera.position.copy(viewer.position);
    viewer.face(camera);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private ray(): Ray | undefined {
    if (!this.place) return undefined;
    const caster = new Raycaster();
    caster.setFromCamera(this.place, this.camera);
    return caster.ray;
  }

  private onPointer(event: PointerEvent): void {
    const { bench, drag, host } = this;
    if (!event.isPrimary) return;
    const { left, top, width, height } = host.canvas.getBoundingClientRect();
    const place = new Vector2((2 * (event.clientX - left)) / width - 1, 1 - (2 * (event.clientY - top)) / height);
    this.place = event.target === host.canvas ? place : undefined;
    const ray = bench?.tool && this.ray();
    if (!ray) return;

    if (drag) {
      const at = ray.intersectPlane(drag.plane, new Vector3());
      if (at) drag.stroke = { ...drag.stroke, height: limited(at.sub(drag.start).dot(drag.outward)) };
      if (event.buttons & 1) return;
      this.drag = undefined;
      bench.commit(drag.stroke);
    } else if (event.type === 'pointerdown' && event.button === 0) {
      const spot = bench.skin.pick(ray, bench.joints);
      if (!(bench.tool === 'pin' ? this.pin(bench, ray, spot) : spot && this.grab(bench, spot))) return;
      event.stopPropagation();
      host.canvas.setPointerCapture(event.pointerId);
    }
  }

  private grab({ joints, radius }: Bench, spot: Spot): boolean {
    const { camera } = this;
    const start = inWorld(spot.point, spot.bone, joints);
    const ahead = camera.getWorldDirection(new Vector3());
    const across = inWorld(spot.point.clone().add(spot.normal), spot.bone, joints).sub(start).projectOnPlane(ahead);
    const outward = across.length() < LEAST_SLANT ? new Vector3().setFromMatrixColumn(camera.matrixWorld, 1) : across;
    const plane = new Plane().setFromNormalAndCoplanarPoint(ahead, start);
    this.drag = { stroke: { spot, height: 0, radius }, plane, start, outward: outward.normalize() };
    return true;
  }

  /** Pins the skin to the avatar's own mesh, where the cursor is on it. */
  private pin(bench: Bench, ray: Ray, spot: Spot | undefined): boolean {
    const figure = this.host.figureOf(bench.name);
    const caster = new Raycaster(ray.origin, ray.direction);
    caster.layers.enableAll();
    const seen = figure && caster.intersectObject(figure)[0]?.point;
    const near = seen && bench.skin.under(seen, bench.joints);
    if (seen && near) {
      bench.commit({ spot: near, height: heightOver(near, seen, bench.joints), radius: bench.radius });
    } else if (seen ?? spot) {
      this.host.toast('There is no surface near the shell there to pin it to. Drag it instead.');
    }
    return Boolean(seen ?? spot);
  }
}
