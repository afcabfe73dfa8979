import { Group } from 'three';

/** A group that is often hidden. three.js would go on updating the matrices of all that is in it. */
export class Occasional extends Group {
  override updateMatrixWorld(force?: boolean): void {
    if (this.visible) super.updateMatrixWorld(force);
  }
}
