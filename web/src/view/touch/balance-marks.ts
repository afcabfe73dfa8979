// One character's balance: the centre of mass and its plumb line, the soles, the pressure and capture points, and the
// step that is under way. Nothing hides them.
import {
  BoxGeometry,
  type BufferGeometry,
  CircleGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from 'three';
import { type Character, SIDES } from '../../net/protocol';
import type { Triple } from '../../pose';

const ink = (color: string): MeshBasicMaterial =>
  new MeshBasicMaterial({ color, transparent: true, depthTest: false, toneMapped: false, fog: false });

const CENTRE = ink('#ffd23c');
const SOLE = ink('#c77dff');
const STEP = ink('#4fe08a');
const PRESSURE = ink('#ff4a3c');
const CAPTURE = ink('#2fa8ff');

const BALL = new SphereGeometry(0.028, 16, 12);
const DOT = new CircleGeometry(0.024, 24).rotateX(-Math.PI / 2);
const RING = new RingGeometry(0.036, 0.052, 32).rotateX(-Math.PI / 2);
/** A metre along +Z. */
const ROD = new BoxGeometry(0.006, 0.006, 1).translate(0, 0, 0.5);
const AHEAD = new Vector3(0, 0, 1);

export class BalanceMarks extends Group {
  private readonly soles = SIDES.map(() => Array.from({ length: 4 }, () => this.mark(ROD, SOLE)));
  private readonly plumb = this.mark(ROD, CENTRE);
  private readonly capture = this.mark(RING, CAPTURE);
  private readonly pressure = this.mark(DOT, PRESSURE);
  private readonly centre = this.mark(BALL, CENTRE);

  /** Off their feet, only the centre of mass shows. */
  update({ centre, balance }: Character): void {
    for (const mark of this.children) mark.visible = mark === this.centre || balance !== undefined;
    this.centre.position.set(...centre);
    if (!balance) return;
    this.capture.position.set(...balance.capture);
    this.pressure.position.set(...balance.pressure);
    stretch(this.plumb, centre, [centre[0], balance.pressure[1], centre[2]]);
    SIDES.forEach((side, i) => {
      const { planted, sole } = balance[side];
      this.soles[i].forEach((edge, corner) => {
        edge.material = planted ? SOLE : STEP;
        stretch(edge, sole[corner], sole[(corner + 1) % sole.length]);
      });
    });
  }

  /** Each is drawn over the last. */
  private mark(shape: BufferGeometry, material: MeshBasicMaterial): Mesh {
    const mark = Object.assign(new Mesh(shape, material), { renderOrder: 1.5 + this.children.length / 100 });
    this.add(mark);
    return mark;
  }
}

function stretch(rod: Mesh, from: Triple, to: Triple): void {
  const way = new Vector3(...to).sub(rod.position.set(...from));
  rod.scale.z = way.length();
  rod.quaternion.setFromUnitVectors(AHEAD, way.normalize());
}
