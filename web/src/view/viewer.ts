import { type Object3D, type Quaternion, Vector3 } from 'three';
import { type Pose, positionOf, rotationOf } from '../pose';

/** Who is looking, for the labels that turn to be read. */
export class Viewer {
  readonly position: Vector3;
  /** The point of the tracking space's floor that is under the eyes. */
  readonly feet: Vector3;
  private readonly rotation: Quaternion;

  constructor(
    readonly head: Pose,
    floor: number,
    readonly immersed: boolean,
  ) {
    this.position = positionOf(head);
    this.feet = this.position.clone().setY(floor);
    this.rotation = rotationOf(head);
  }

  /** The level direction in which the head faces. */
  ahead(): Vector3 {
    return new Vector3(0, 0, -1).applyQuaternion(this.rotation).setY(0).normalize();
  }

  /** The level direction in which a label at `point` faces. */
  facing(point: Vector3): Vector3 {
    const way = this.immersed ? this.position.clone().sub(point) : new Vector3(0, 0, 1).applyQuaternion(this.rotation);
    return way.setY(0).normalize();
  }

  /** On a monitor text is sharpest square to the screen. In a headset that would make it swim as the head turns. */
  face(label: Object3D): void {
    if (this.immersed) label.lookAt(this.position);
    else label.quaternion.copy(this.rotation);
  }
}
