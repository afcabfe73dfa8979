// Draws a room, on a monitor or in a headset.
import {
  Frustum,
  Group,
  Matrix4,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  Vector2,
  WebGLRenderer,
} from 'three';
import { fieldOfView } from '../input/desktop';
import { PLAIN_ENVIRONMENT, PLAIN_PLACE } from '../net/surroundings';
import { compose, IDENTITY, place, type Pose, positionOf, relative } from '../pose';
import type { Room } from '../state/room';
import { settingOf, type Sight, type ViewKind } from '../state/setting';
import type { Snapshot } from '../state/timeline';
import { vantageOf } from '../state/vantage';
import { upload } from './avatar/upload';
import { importAvatar, Wardrobe } from './avatar/wardrobe';
import type { Backdrop } from './backdrop';
import { BodiesView } from './bodies';
import { BorrowedHands } from './borrowed-hands';
import { CharactersView } from './characters';
import { Fixtures } from './fixtures/fixtures';
import { Guides, type Targets } from './guides';
import type { HandModels } from './hand';
import { DIRECT } from './layers';
import { mirrored, Mirrors } from './mirrors';
import { Notice } from './notice';
import { Outdoors } from './outdoors/outdoors';
import { fingertipsOf, PlayersView } from './players';
import { Portrait, PORTRAIT_FIELD } from './portrait';
import { RoomView } from './room/room-view';
import { topsOf } from './room/tops';
import { Shade } from './shade';
import { Stage } from './stage';
import { type Figure, Stillness } from './stillness';
import { Studio } from './studio';
import { Viewer } from './viewer';
import { World } from './world';

export type Quality = 'low' | 'high';

const QUALITIES = {
  low: { antialias: false, shadowSize: 1024, pixels: 300_000 },
  high: { antialias: true, shadowSize: 2048, pixels: 6_000_000 },
} as const;
/** Metres to the far plane. */
const FAR = 40;
const FAR_OUTDOORS = 2000;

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
  private readonly world: World;
  /** All that is in the world's coordinates, besides the backdrop. */
  private readonly things = new Group();
  /** What the chat page leaves out of them. */
  private readonly scenery = new Group();
  private readonly stage: Stage;
  private readonly portrait = new Portrait();
  private readonly backdrops: Record<ViewKind, Backdrop>;
  /** The tracking space. The camera is its child, so that the server can move the player. */
  private readonly rig = new Group();
  private readonly camera = new PerspectiveCamera(50, 1, 0.03, FAR);
  readonly bodies = new BodiesView();
  private readonly guides = new Guides(this.bodies);
  readonly players: PlayersView;
  readonly wardrobe = new Wardrobe((avatar) => upload(avatar, this.renderer, this.camera, this.world));
  private readonly characters = new CharactersView(this.wardrobe);
  private readonly borrowedHands: BorrowedHands;
  private readonly mirrors: Mirrors;
  private readonly outdoors = new Outdoors();
  private readonly fixtures = new Fixtures();
  private readonly shade = new Shade();
  private readonly stillness: Stillness;
  /** As of the last update. */
  viewer = new Viewer(IDENTITY, 0, false);
  setting = settingOf(PLAIN_PLACE, PLAIN_ENVIRONMENT, 'eyes');
  sight: Sight = 'eyes';
  /** Whose portrait the chat page shows. */
  sitter = '';
  /** The portrait's camera in the tracking space, while that is in use. */
  private shot: Pose | undefined;
  private readonly notice = new Notice();
  private size = '';
  /** What the scene's shaders were last compiled for. */
  private compiled: unknown[] = [];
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
    this.camera.layers.enable(DIRECT);
    this.players = new PlayersView(hands, this.wardrobe);
    this.borrowedHands = new BorrowedHands(hands);
    this.mirrors = new Mirrors(antialias ? 4 : 0);
    this.stillness = new Stillness(quality === 'low');
    const studio = new Studio(shadowSize);
    const room = new RoomView(shadowSize);
    this.stage = new Stage(shadowSize);
    this.backdrops = { studio, stage: this.stage, replica: room, passthrough: room };
    this.world = new World(this.renderer, studio);
    // Once for each picture, however many mirrors it has.
    this.renderer.shadowMap.autoUpdate = this.world.matrixWorldAutoUpdate = false;
    this.rig.add(this.camera, this.borrowedHands);
    this.camera.add(this.notice);
    this.world.add(this.rig, this.things);
    this.things.add(this.scenery, this.characters, this.shade, this.outdoors);
    this.scenery.add(this.bodies, this.mirrors, this.players, this.guides, this.fixtures);
    canvas.addEventListener('webglcontextrestored', () => {
      this.world.bakeEnvironment(this.renderer);
      this.size = '';
    });
  }

  /** `head` is in the tracking space. */
  update(room: Room, snapshot: Snapshot, head: Pose, targets: Targets, seconds: number): void {
    const self = snapshot.players.get(room.player);
    const vantage = vantageOf(self, head);
    const shot = this.frame(snapshot, compose(vantage, head), seconds);
    this.shot = shot && relative(vantage, shot);
    this.stage.bearing = this.portrait.bearing;
    this.stage.tilt.copy(this.portrait.tilt);
    const viewer = new Viewer(shot ?? compose(vantage, head), self?.origin[1] ?? 0, this.renderer.xr.isPresenting);
    const fingertips = fingertipsOf(snapshot.players.values());
    const around = { floor: room.floor ? 0 : -Infinity, fingertips, tops: topsOf(room.place.scan) };
    this.viewer = viewer;
    place(this.rig, vantage);
    this.surround(room, snapshot, seconds);
    this.bodies.update(room.bodies, snapshot, viewer, seconds);
    this.mirrors.update([...mirrored(room.bodies), ...this.fixtures.mirrors], snapshot);
    const chatting = this.sight === 'chat';
    this.characters.update(snapshot.characters, chatting ? undefined : self?.embodied?.character, around, seconds);
    this.characters.showOnly(chatting ? this.sitter : undefined);
    this.scenery.visible = !chatting;
    this.players.update(snapshot.players, room.player, viewer, around, seconds);
    this.players.showOwn(!shot);
    this.borrowedHands.update(chatting ? undefined : self, seconds);
    // In passthrough the dark would hide the room that the player is really walking in.
    const unshaded = self?.embodied ?? this.sight !== 'eyes';
    this.shade.update(unshaded ? undefined : self?.locomotion, viewer.immersed);
    this.guides.update(room, snapshot, targets, viewer);

    const ids = [this.bodies.revision, this.wardrobe.revision, ...vantage, ...(shot ?? [])];
    if (!viewer.immersed) this.stillness.observe(ids, snapshot, this.figuresInSight(snapshot), head, seconds);
    if (this.players.swaying) this.stillness.disturb();
    if (targets.left !== this.targets.left || targets.right !== this.targets.right) this.stillness.disturb();
    this.targets = targets;
  }

  /** Adds something that stays in the tracking space. */
  carry(object: Object3D): void {
    this.rig.add(object);
  }

  /** Adds something that stays in the world. */
  add(object: Object3D): void {
    this.things.add(object);
  }

  /** Likewise, but the chat page leaves it out. */
  furnish(object: Object3D): void {
    this.scenery.add(object);
  }

  /** Says that the picture has changed though nothing in the frames has. A still one isn't drawn again. */
  redraw(): void {
    this.stillness.disturb();
  }

  /** Of a character's skin, where 1 is solid. It lasts through a change of avatar. */
  setOpacity(character: string, opacity: number): void {
    if (opacity === (this.characters.opacities.get(character) ?? 1)) return;
    this.characters.opacities.set(character, opacity);
    this.stillness.disturb();
  }

  /** The meshes of a character's avatar, as they are posed. Undefined until it has loaded. */
  figureOf(character: string): Object3D | undefined {
    return this.characters.avatarOf(character)?.armature;
  }

  showCaptions(shown: boolean): void {
    this.bodies.captioned = shown;
    this.stillness.disturb();
  }

  /** Floats a message before the eyes. Empty text removes it. */
  announce(text: string): void {
    this.notice.show(text);
  }

  draw(head: Pose): void {
    this.things.visible = this.sight !== 'unplaced';
    // In a headset three.js poses the camera and sizes the canvas itself.
    if (this.renderer.xr.isPresenting) {
      this.size = '';
    } else {
      // A still picture is drawn once, and so can be sharp even where moving ones can't.
      const { still } = this.stillness;
      const resized = this.fitCanvas(QUALITIES[still ? 'high' : this.quality].pixels);
      if (still && !resized) return;
      place(this.camera, this.shot ?? head);
    }
    this.world.updateMatrixWorld();
    this.renderer.shadowMap.needsUpdate = true;
    if (this.things.visible && this.scenery.visible) this.mirrors.reflect(this.renderer, this.world, ...this.eyes());
    this.renderer.render(this.world, this.camera);
    this.getAhead();
  }

  /**
   * Fetches and compiles what isn't in the picture yet, such as a ghost, an outline or the menu, so that none of it
   * stalls a frame in mid-play. Without a graphics card that would take longer than it saves.
   */
  private getAhead(): void {
    const scene = [this.setting, this.wardrobe.revision, this.players.children.length, this.mirrors.children.length];
    if (this.quality === 'low' || scene.every((each, i) => each === this.compiled[i])) return;
    this.compiled = scene;
    // Whoever needs it reports a failure.
    importAvatar().catch(() => undefined);
    this.renderer.compile(this.world, this.camera);
  }

  /** The portrait's camera in the world, if that is what the page shows. */
  private frame({ characters }: Snapshot, head: Pose, seconds: number): Pose | undefined {
    const chatting = this.sight === 'chat';
    const name = chatting ? this.sitter : this.sight === 'portrait' ? [...characters.keys()].at(0) : undefined;
    const character = characters.get(name ?? '');
    const wasChatting = !this.scenery.visible;
    if (name !== this.stage.sitter || !character || chatting !== wasChatting) this.portrait.cut();
    this.stage.sitter = name;
    if (name === undefined || !character) return undefined;
    const sitter = { ...character, crown: this.characters.avatarOf(name)?.crown };
    const shot = this.portrait[chatting ? 'faceOn' : 'frame'](sitter, positionOf(head), this.camera.aspect, seconds);
    return shot;
  }

  private surround(room: Room, snapshot: Snapshot, seconds: number): void {
    const setting = settingOf(room.place, room.environment, this.sight, this.setting);
    if (setting !== this.setting) this.stillness.disturb();
    this.setting = setting;
    const outside = this.outdoors;
    const still = this.stillness.still && !this.viewer.immersed;
    if (outside.update(setting, this.viewer.position, seconds, still)) this.stillness.disturb();
    this.fixtures.update(setting, room.bodies);
    const backdrop = this.backdrops[setting.view];
    backdrop.update?.(setting, snapshot);
    if (backdrop.floor) backdrop.floor.visible = room.floor && !outside.ground && this.sight !== 'chat';
    this.world.surround(backdrop, outside, setting.view === 'passthrough');
    const far = outside.sky || outside.ground ? FAR_OUTDOORS : FAR;
    if (far !== this.camera.far) Object.assign(this.camera, { far }).updateProjectionMatrix();
  }

  /** The cameras that are about to draw, placed in the world, and the pixels that each has. */
  private eyes(): [readonly PerspectiveCamera[], Vector2] {
    const { xr } = this.renderer;
    this.camera.updateWorldMatrix(true, false);
    if (xr.isPresenting) xr.updateCamera(this.camera);
    const cameras = xr.isPresenting ? xr.getCamera().cameras : [];
    const viewport = cameras.at(0)?.viewport;
    if (viewport) return [cameras, new Vector2(viewport.width, viewport.height)];
    return [[this.camera], this.renderer.getDrawingBufferSize(new Vector2())];
  }

  /** The avatars whose motion would show, as far as the last picture tells. */
  private figuresInSight({ characters, players }: Snapshot): Figure[] {
    const { projectionMatrix, matrixWorldInverse } = this.camera;
    const sight = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
    const seen = [...characters].filter(([name]) => {
      const avatar = this.characters.avatarOf(name);
      return !avatar || this.mirrors.inSight || sight.intersectsSphere(avatar.sphere);
    });
    return [...seen.map(([, character]) => character), ...[...players.values()].flatMap(({ avatar }) => avatar ?? [])];
  }

  /** Whether the canvas had to change, which clears it. */
  private fitCanvas(mostPixels: number): boolean {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    const ratio = Math.min(devicePixelRatio, Math.sqrt(mostPixels / (width * height)));
    const size = `${width} ${height} ${ratio} ${Boolean(this.shot)}`;
    if (size === this.size || width * height === 0) return false;
    this.size = size;
    this.renderer.setDrawingBufferSize(width, height, ratio);
    this.camera.aspect = width / height;
    this.camera.fov = this.shot ? PORTRAIT_FIELD : fieldOfView(this.camera.aspect);
    this.camera.updateProjectionMatrix();
    return true;
  }
}
