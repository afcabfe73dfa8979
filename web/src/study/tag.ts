// A name beside a place on a character, with a line to it. Nothing hides it.
import { CircleGeometry, Group, MathUtils, Mesh, MeshBasicMaterial, PlaneGeometry, type Vector3 } from 'three';
import { Label } from '../view/label';
import { DIRECT } from '../view/layers';
import type { Viewer } from '../view/viewer';

/** The label's height in metres, for each metre from the eye. The other lengths are in labels' heights. */
const SIZE = 0.042;
const RISE = 1.6;
const RUN = 3.2;
const RENDER_ORDER = 2;

export class Tag extends Group {
  private label: Label | undefined;
  private text = '';

  /** `way` is 1 for a label on the right, and -1 for one on the left. */
  constructor(private readonly way: number) {
    super();
    const ink = new MeshBasicMaterial({
      color: '#f4f1ea',
      transparent: true,
      depthTest: false,
      toneMapped: false,
      fog: false,
    });
    const reach = Math.hypot(RUN, RISE);
    const line = new PlaneGeometry(reach, 0.045).translate(reach / 2, 0, 0).rotateZ(Math.atan2(RISE, way * RUN));
    this.add(
      ...[line, new CircleGeometry(0.11, 16)].map((shape) =>
        Object.assign(new Mesh(shape, ink), { renderOrder: RENDER_ORDER }),
      ),
    );
    this.visible = false;
  }

  /** `figure` follows the text in the accent colour. */
  show(viewer: Viewer, point: Vector3, text: string, figure: string): void {
    if (text + figure !== this.text) {
      this.text = text + figure;
      this.label?.dispose();
      this.label = new Label(text, figure, 1);
      this.label.position.set(this.way * (RUN - 0.1 + this.label.geometry.parameters.width / 2), RISE - 0.5, 0);
      this.label.material.depthTest = false;
      this.label.renderOrder = RENDER_ORDER + 0.1;
      this.add(this.label).traverse(({ layers }) => layers.set(DIRECT));
    }
    this.visible = true;
    this.position.copy(point);
    this.scale.setScalar(SIZE * MathUtils.clamp(point.distanceTo(viewer.position), 0.3, 4));
    viewer.face(this);
  }
}
