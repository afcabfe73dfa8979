// An outline round the prop that a hand would take: its own meshes, swollen and inside out, in one draw call.
import { BackSide, BufferGeometry, Group, Mesh, type Object3D, ShaderMaterial, Vector3 } from 'three';

/** Radians, so that the line is as wide on a far prop as on a near one. */
const WIDTH = 0.0045;
/** Corners within a tenth of a millimetre are one. */
const WELD = 10_000;

const OUTLINE = new ShaderMaterial({
  name: 'outline',
  side: BackSide,
  vertexShader: `void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    seen.xyz += normalMatrix * normal * ${WIDTH} * length(seen.xyz);
    gl_Position = projectionMatrix * seen;
  }`,
  fragmentShader: 'void main() { gl_FragColor = vec4(1.0, 0.85, 0.5, 1.0); }',
});

interface Shell {
  /** The geometries that it was made from, which change when a body's model arrives. */
  key: string;
  mesh: Mesh;
}

export class Highlight extends Group {
  /** Kept, because welding a large model takes longer than a frame. */
  private readonly shells = new Map<Object3D, Shell>();

  constructor() {
    super();
    // So that its shader is compiled with the scene's, before anything is outlined.
    this.add(Object.assign(new Mesh(weld(this, []), OUTLINE), { visible: false }));
  }

  /** Each of `targets` is what a body is drawn as, placed in the world. */
  update(targets: readonly Object3D[]): void {
    for (const [drawn, shell] of this.shells) {
      shell.mesh.visible = false;
      if (!drawn.parent) this.forget(drawn);
    }
    for (const drawn of targets) {
      const mesh = this.shellOf(drawn);
      mesh.position.copy(drawn.position);
      mesh.quaternion.copy(drawn.quaternion);
      mesh.visible = true;
    }
  }

  private shellOf(drawn: Object3D): Mesh {
    const meshes: Mesh[] = [];
    drawn.traverseVisible((part) => part instanceof Mesh && meshes.push(part));
    const key = meshes.map(({ geometry }) => geometry.id).join();
    const known = this.shells.get(drawn);
    if (known?.key === key) return known.mesh;

    this.forget(drawn);
    const mesh = new Mesh(weld(drawn, meshes), OUTLINE);
    this.shells.set(drawn, { key, mesh });
    this.add(mesh);
    return mesh;
  }

  private forget(drawn: Object3D): void {
    this.shells.get(drawn)?.mesh.removeFromParent().geometry.dispose();
    this.shells.delete(drawn);
  }
}

/** One surface in `root`'s frame, with shared corners: faces that swelled each along its own normal would split. */
function weld(root: Object3D, meshes: readonly Mesh[]): BufferGeometry {
  root.updateMatrixWorld();
  const points: Vector3[] = [];
  const triangles: number[] = [];
  const places = new Map<string, number>();
  for (const { geometry, matrixWorld } of meshes) {
    const toRoot = root.matrixWorld.clone().invert().multiply(matrixWorld);
    const { position } = geometry.attributes;
    const welded = Array.from({ length: position.count }, (_, i) => {
      const point = new Vector3().fromBufferAttribute(position, i).applyMatrix4(toRoot);
      const key = point.clone().multiplyScalar(WELD).round().toArray().join();
      const place = places.get(key) ?? points.push(point) - 1;
      places.set(key, place);
      return place;
    });
    const corners = geometry.index ? Array.from(geometry.index.array, (i) => welded[i]) : welded;
    // A mirrored node's triangles wind the other way.
    for (const corner of toRoot.determinant() < 0 ? corners.reverse() : corners) triangles.push(corner);
  }
  const shell = new BufferGeometry().setFromPoints(points).setIndex(triangles);
  shell.computeVertexNormals();
  return shell;
}
