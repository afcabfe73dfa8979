// The panel in the headset, in five draw calls: its face, the side panel's, the cursor, both styluses and the laser.
import {
  AlwaysDepth,
  CircleGeometry,
  CylinderGeometry,
  Group,
  InstancedMesh,
  LessEqualDepth,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  Vector3,
} from 'three';
import { type Input, SIDES } from '../net/protocol';
import { compose, place, type Pose, positionOf, rotationOf } from '../pose';
import { Board, COLORS } from './board';
import { HEIGHT, type Picture, WIDTH } from './leaf';
import { paintPanel } from './paint';
import { cursorsOf, PANEL_HEIGHT, PANEL_WIDTH, type PanelState, SIDE_POSE, STYLUS_LENGTH } from './wire';

/** In metres. */
const DOT_RADIUS = 0.0026;
const DOT_LIFT = 0.0005;
const LASER_RADIUS = 0.0009;
/** The dot is twice as wide for a tip this far away, and closes in as it nears. */
const DOT_DOUBLES = 0.04;
/** After captions and ghosts, which write no depth. */
const RENDER_ORDER = 2;

/** Unlike both the text and the lit buttons that it passes over. */
const DOT_COLOR = '#3d9bff';

const FORWARD = new Vector3(0, 0, -1);
const UNSCALED = new Vector3(1, 1, 1);

/** Belongs in the tracking space. */
export class PanelView extends Group {
  private readonly faces = [new Board(WIDTH, HEIGHT), new Board(WIDTH, HEIGHT)];
  private readonly dot = new Mesh(new CircleGeometry(DOT_RADIUS, 24), unlit(DOT_COLOR, 0.9));
  private readonly styluses = new InstancedMesh(rod(0.004, 0.0012, STYLUS_LENGTH), unlit(COLORS.ink, 1), SIDES.length);
  private readonly laser = new Mesh(rod(LASER_RADIUS, LASER_RADIUS, 1), unlit(COLORS.accent, 0.7));
  private pictures: Picture[] | undefined;

  constructor() {
    super();
    this.add(...this.faces, this.dot, this.styluses, this.laser);
    this.styluses.frustumCulled = this.visible = false;
    for (const face of this.faces) {
      // It hides the part of a stylus that has gone through it.
      Object.assign(face.material, { depthWrite: true, alphaTest: 0.5 });
      face.renderOrder = RENDER_ORDER;
    }
    for (const part of [this.dot, this.styluses, this.laser]) part.renderOrder = RENDER_ORDER + 1;
  }

  /** `pictures` are the menu's and the side panel's. */
  update({ pose, cursor, hand, pointer, depth = 0, pressed }: PanelState, pictures: Picture[], input: Input): void {
    const cursors = cursorsOf(cursor);
    [pose, compose(pose, SIDE_POSE)].forEach((leaf, i) => {
      place(this.faces[i], leaf);
      if (pictures !== this.pictures) this.faces[i].show(pictures[i], paintPanel);
      const at = cursors[i];
      if (at) place(this.dot, compose(leaf, [at[0] - PANEL_WIDTH / 2, PANEL_HEIGHT / 2 - at[1], DOT_LIFT, 0, 0, 0, 1]));
    });
    this.pictures = pictures;

    const aims = SIDES.flatMap((side) => (input[side]?.aim && !input[side].joints ? [input[side].aim] : []));
    this.styluses.count = aims.length;
    aims.forEach((aim, i) =>
      this.styluses.setMatrixAt(i, new Matrix4().compose(positionOf(aim), rotationOf(aim), UNSCALED)),
    );
    this.styluses.instanceMatrix.needsUpdate = true;

    this.dot.visible = cursor !== undefined;
    this.dot.scale.setScalar(1 + Math.max(depth, 0) / DOT_DOUBLES);
    this.dot.material.color.set(pressed ? COLORS.dark : DOT_COLOR);
    this.aimLaser(hand && pointer === 'laser' ? input[hand]?.aim : undefined);
  }

  /** For a panel that came unasked, and so may be inside a wall or a character. */
  showThrough(through: boolean): void {
    for (const { material } of this.faces) material.depthFunc = through ? AlwaysDepth : LessEqualDepth;
  }

  private aimLaser(aim: Pose | null | undefined): void {
    this.laser.visible = Boolean(aim);
    if (!aim) return;
    const way = this.dot.position.clone().sub(this.laser.position.fromArray(aim));
    this.laser.scale.z = way.length();
    this.laser.quaternion.setFromUnitVectors(FORWARD, way.normalize());
  }
}

/** From the origin along -Z. */
function rod(baseRadius: number, tipRadius: number, length: number): CylinderGeometry {
  return new CylinderGeometry(tipRadius, baseRadius, length, 12).translate(0, length / 2, 0).rotateX(-Math.PI / 2);
}

function unlit(color: string, opacity: number): MeshBasicMaterial {
  return new MeshBasicMaterial({ color, opacity, transparent: true, toneMapped: false, fog: false });
}
