// Draws a room, on a monitor or in a headset.
import { Group, NeutralToneMapping, type Object3D, PerspectiveCamera, WebGLRenderer } from 'three';
import { fieldOfView } from '../input/desktop';
import { compose, IDENTITY, place, type Pose } from '../pose';
import type { Room } from '../state/room';
import type { Snapshot } from '../state/timeline';
import { BodiesView } from './bodies';
import { Guides, type Targets } from './guides';
import type { HandModels } from './hand';
import { Label } from './label';
import { PlayersView } from './players';
import { Shade } from './shade';
import { Stillness } from './stillness';
import { Studio } from './studio';
import { Viewer } from './viewer';

export type Quality = 'low' | 'high';

const QUALITIES = {
  low: { antialias: false, shadowSize: 1024, pixels: 300_000 },
  high: { antialias: true, shadowSize: 2048, pixels: 6_000_000 },
} as const;

/** Low where the browser draws without a graphics card. Undefined where it can't draw at all. */
export function detectQuality(): Quality | undefined {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return undefined;
  const name = String(
    gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
  );
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  return /swiftshader|llvmpipe|software|basic render/i.test(name) ? 'low' : 'high';
}

export class View {
  readonly renderer: WebGLRenderer;
  private readonly studio: Studio;
  /** The tracking space. The camera is its child, so that the server can move the player. */
  private readonly rig = new Group();
  private readonly camera = new PerspectiveCamera(50, 1, 0.03, 40);
  readonly bodies = new BodiesView();
  private readonly guides = new Guides(this.bodies);
  private readonly players: PlayersView;
  private readonly shade = new Shade();
  private readonly stillness = new Stillness();
  private notice: Label | undefined;
  private size = '';
  private targets: Targets = {};

  constructor(
    canvas: HTMLCanvasElement,
    private readonly quality: Quality,
    hands: HandModels,
  ) {
    const { antialias, shadowSize } = QUALITIES[quality];
    this.renderer = new WebGLRenderer({ canvas, antialias, powerPreference: 'high-performance' });
    this.renderer.toneMapping = NeutralToneMapping;
    this.renderer.shadowMap.enabled = true;
    this.players = new PlayersView(hands);
    this.studio = new Studio(this.renderer, shadowSize);
    this.studio.add(this.rig.add(this.camera), this.bodies, this.players, this.shade, this.guides);
    canvas.addEventListener('webglcontextrestored', () => {
      this.studio.bakeEnvironment(this.renderer);
      this.size = '';
    });
  }

  /** `head` is in the tracking space. */
  update(room: Room, snapshot: Snapshot, head: Pose, targets: Targets, seconds: number): void {
    const origin = snapshot.players.get(room.player)?.origin ?? IDENTITY;
    const viewer = new Viewer(compose(origin, head), origin[1], this.renderer.xr.isPresenting);
    const ids = [...room.bodies.keys(), this.bodies.revision];
    if (!this.renderer.xr.isPresenting) this.stillness.observe(ids, snapshot, head, seconds);
    place(this.rig, origin);
    this.studio.floor.visible = room.floor;
    this.bodies.update(room.bodies.values(), snapshot, viewer, seconds);
    this.players.update(snapshot.players, room.player, viewer, seconds);
    this.shade.update(snapshot.players.get(room.player)?.locomotion, viewer.immersed);
    this.guides.update(room, snapshot, targets, viewer);
    if (targets.left !== this.targets.left || targets.right !== this.targets.right) this.stillness.disturb();
    this.targets = targets;
  }

  /** Adds something that stays in the tracking space. */
  carry(object: Object3D): void {
    this.rig.add(object);
  }

  /** Adds something that stays in the world. */
  add(object: Object3D): void {
    this.studio.add(object);
  }

  /** Says that the picture has changed though nothing in the frames has. A still one isn't drawn again. */
  redraw(): void {
    this.stillness.disturb();
  }

  showCaptions(shown: boolean): void {
    this.bodies.captioned = shown;
    this.stillness.disturb();
  }

  /** Floats a message before the eyes, since a headset doesn't show the page. Empty text removes it. */
  announce(text: string): void {
    if (text === (this.notice?.name ?? '')) return;
    this.notice?.dispose();
    this.notice = text ? new Label(text, '', 0.06) : undefined;
    if (!this.notice) return;
    this.notice.name = text;
    this.notice.position.set(0, -0.1, -1);
    this.notice.material.depthTest = false;
    this.notice.renderOrder = 2;
    this.camera.add(this.notice);
  }

  draw(head: Pose): void {
    // In a headset three.js poses the camera and sizes the canvas itself.
    if (this.renderer.xr.isPresenting) {
      this.size = '';
    } else {
      // A still picture is drawn once, and so can be sharp even where moving ones can't.
      const { still } = this.stillness;
      const resized = this.fitCanvas(QUALITIES[still ? 'high' : this.quality].pixels);
      if (still && !resized) return;
      place(this.camera, head);
    }
    this.renderer.render(this.studio, this.camera);
  }

  /** Whether the canvas had to change, which clears it. */
  private fitCanvas(mostPixels: number): boolean {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
    const size = `${width} ${height} ${ratio}`;
    if (size === this.size || width * height === 0) return false;
    this.size = size;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.fov = fieldOfView(this.camera.aspect);
    this.camera.updateProjectionMatrix();
    return true;
  }
}
