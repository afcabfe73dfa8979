// three-mesh-bvh, doing the work that `bench/skin AVATAR work` prints. Each peer has `time()`, which does it all and
// gives CPU seconds, and then `misses()`: our answers less its own, in metres.
import { Bone, BufferAttribute, BufferGeometry, DoubleSide, Matrix4, Ray, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { MeshBVH, StaticGeometryGenerator } from 'three-mesh-bvh';

/** In metres: no flesh is this far from its core. */
const OUTSIDE = 2;

function cpuSeconds(run) {
  const start = process.cpuUsage();
  run();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

/** With only the vertices that its triangles use. */
function geometryOf(vertices, indices, attributes) {
  const used = [...new Set(indices)];
  const numbers = new Map(used.map((vertex, number) => [vertex, number]));
  const geometry = new BufferGeometry().setIndex(indices.map((vertex) => numbers.get(vertex)));
  for (const [name, [key, Type]] of Object.entries(attributes)) {
    const values = Type.from(used.flatMap((vertex) => vertices[vertex][key]));
    geometry.setAttribute(name, new BufferAttribute(values, values.length / used.length));
  }
  return geometry;
}

function setPose(bones, poses) {
  bones.forEach((bone, i) => {
    bone.position.fromArray(poses[i]);
    bone.quaternion.fromArray(poses[i], 3);
    bone.updateMatrixWorld();
  });
}

function skinnedMeshOf({ vertices, indices, bind }) {
  const mesh = new SkinnedMesh(
    geometryOf(vertices, indices, {
      position: ['bound', Float32Array],
      skinIndex: ['bones', Uint16Array],
      skinWeight: ['weights', Float32Array],
    }),
  );
  const bones = bind.map(() => new Bone());
  setPose(bones, bind);
  mesh.bind(new Skeleton(bones), new Matrix4());
  return mesh;
}

/** Skins without three's objects, into the `position` of `target`. */
function skinByLoop({ geometry, skeleton }, target) {
  const m = skeleton.boneMatrices;
  const from = geometry.attributes.position.array;
  const bones = geometry.attributes.skinIndex.array;
  const weights = geometry.attributes.skinWeight.array;
  const to = target.attributes.position.array;
  for (let i = 0, first = 0; i < from.length; i += 3, first += 4) {
    const [x, y, z] = [from[i], from[i + 1], from[i + 2]];
    let [sumX, sumY, sumZ] = [0, 0, 0];
    for (let k = first; k < first + 4 && weights[k] > 0; k++) {
      const at = 16 * bones[k];
      sumX += weights[k] * (m[at] * x + m[at + 4] * y + m[at + 8] * z + m[at + 12]);
      sumY += weights[k] * (m[at + 1] * x + m[at + 5] * y + m[at + 9] * z + m[at + 13]);
      sumZ += weights[k] * (m[at + 2] * x + m[at + 6] * y + m[at + 10] * z + m[at + 14]);
    }
    to[i] = sumX;
    to[i + 1] = sumY;
    to[i + 2] = sumZ;
  }
}

/** A frame is skin, refit and closest points, as in its example of a skinned mesh, but for positions alone. */
export function peerProbing(work, { byLoop = false } = {}) {
  const mesh = skinnedMeshOf(work);
  const generator = new StaticGeometryGenerator(mesh);
  Object.assign(generator, { attributes: ['position'], applyWorldTransforms: false, useGroups: false });
  setPose(mesh.skeleton.bones, work.frames[0].joints);
  const posed = generator.generate();
  const tree = new MeshBVH(posed);
  const probes = work.frames.flatMap((frame) => frame.probes);
  const distances = new Float32Array(probes.length);
  const [point, hit] = [new Vector3(), {}];

  function run() {
    let count = 0;
    for (const frame of work.frames) {
      setPose(mesh.skeleton.bones, frame.joints);
      mesh.skeleton.update();
      if (byLoop) skinByLoop(mesh, posed);
      else generator.generate(posed);
      tree.refit();
      for (const probe of frame.probes) {
        distances[count++] = tree.closestPointToPoint(point.fromArray(probe), hit).distance;
      }
    }
  }
  return {
    time: () => cpuSeconds(run) / work.frames.length,
    // Its distance has no sign.
    misses: () => probes.map((probe, i) => Math.abs(probe[3]) - distances[i]),
  };
}

/**
 * The outermost crossing of each bone's own triangles. A tree for each bone, and the first hit of each ray from
 * outside, takes about half as long as all the hits in one tree. It is spared the rest of measuring: fitting the cores,
 * closing the ends, casting the shoulders again, and the volume.
 */
export function peerMeasuring({ vertices, grids }) {
  const parts = grids.map((grid) => geometryOf(vertices, grid.indices, { position: ['rest', Float32Array] }));
  const rays = grids.flatMap((grid) => grid.rays);
  const radii = new Float32Array(rays.length);
  const ray = new Ray();

  function run(geometries) {
    let count = 0;
    grids.forEach((grid, i) => {
      const tree = new MeshBVH(geometries[i]);
      for (const each of grid.rays) {
        ray.origin.fromArray(each).addScaledVector(ray.direction.fromArray(each, 3), OUTSIDE);
        ray.direction.negate();
        radii[count++] = OUTSIDE - (tree.raycastFirst(ray, DoubleSide, 0, OUTSIDE)?.distance ?? NaN);
      }
    });
  }
  return {
    time() {
      // Building a tree sorts its geometry's triangles.
      const geometries = parts.map((part) => part.clone());
      return cpuSeconds(() => run(geometries));
    },
    misses: () => rays.map((each, i) => each[6] - radii[i]).filter((miss) => !Number.isNaN(miss)),
  };
}
