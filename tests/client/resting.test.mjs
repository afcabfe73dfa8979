// Props at rest cost nothing in a frame, and those that come, go or move are still drawn where they are.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { BoxGeometry, Group, Matrix4, Mesh, MeshBasicMaterial, Quaternion, Vector3 } from 'three';
import { connect, openSocket } from '../support/client.mjs';
import { PACKED_FRAME, Unpacker } from '../support/packed.mjs';
import { startServer } from '../support/server.mjs';
import { importSource } from '../support/source.mjs';

const { BodiesView } = await importSource('view/bodies.ts');
const { advance, amend, forEachMoved } = await importSource('state/poses.ts');
const { Timeline } = await importSource('state/timeline.ts');

const at = (x, y = 0) => [x, y, 0, 0, 0, 0, 1];
const seeded = (seed) => (count) => ((seed = Math.imul(seed, 1664525) + 1013904223) >>> 12) % count;
const MATERIALS = ['wood', 'plastic', 'metal', 'rubber', 'iron', 'stone', 'ceramic'];
const prop = (i) => ({ name: `p${i}`, shape: { box: [0.1, 0.1, 0.1] }, material: MATERIALS[i % 7], pose: at(i) });
const show = (view, bodies, poses = new Map()) => view.update(bodies, { bodies: poses, players: new Map() }, {}, 0.01);

function drawnMeshes(view) {
  const meshes = [];
  view.traverseVisible((node) => node.isMesh && node.layers.mask !== 0 && meshes.push(node));
  return meshes;
}

/** How many triangles are round each x, as the pools' shader would place them. */
function pooledTriangles(view) {
  const counts = new Map();
  for (const { geometry, material } of drawnMeshes(view)) {
    const shader = { uniforms: {}, vertexShader: '', fragmentShader: '' };
    material.onBeforeCompile(shader);
    const poses = shader.uniforms.poses.value.image.data;
    const { index, attributes, drawRange } = geometry;
    for (let i = 0; i < drawRange.count; i += 3) {
      const corner = index.getX(i);
      if (corner === index.getX(i + 1)) continue;
      const x = Math.round(poses[8 * attributes.slot.getX(corner)] + attributes.position.getX(corner)) + 0;
      counts.set(x, (counts.get(x) ?? 0) + 1);
    }
  }
  return counts;
}

test('2,000 props of seven materials are two meshes', () => {
  const view = new BodiesView();
  show(view, Array.from({ length: 2000 }, (_, i) => prop(i)));
  assert.equal(drawnMeshes(view).length, 2);
  assert.equal(pooledTriangles(view).size, 2000);
});

test('each prop is drawn once, at its pose, as props come, move and go, and the buffers stay bounded', () => {
  const [view, random] = [new BodiesView(), seeded(1)];
  let [bodies, next] = [[], 0];
  for (let round = 0; round < 60; round++) {
    const kept = bodies.filter(() => random(4) > 0);
    bodies = [...kept, ...Array.from({ length: random(round % 20 === 0 ? 300 : 10) }, () => prop(next++))];
    const poses = new Map(bodies.map(({ name, pose }) => [name, random(2) ? pose : at(-1 - pose[0])]));
    show(view, bodies, poses);
    assert.deepEqual(pooledTriangles(view), new Map([...poses.values()].map(([x]) => [x, 108])));
    const written = drawnMeshes(view).reduce((sum, { geometry }) => sum + geometry.drawRange.count / 3, 0);
    assert.ok(written <= 2 * 108 * bodies.length);
  }
});

test("copies of a model are one mesh, unless they can't be instances", async () => {
  const view = new BodiesView();
  const [geometry, material] = [new BoxGeometry(), new MeshBasicMaterial()];
  view.models.instantiate = async ({ scale }) => {
    const mesh = new Mesh(geometry, material);
    mesh.scale.x = scale;
    return new Group().add(mesh);
  };
  const places = () => {
    const [copies] = drawnMeshes(view).filter((mesh) => mesh.isInstancedMesh);
    const xs = Array.from({ length: copies.count }, (_, i) => {
      const [matrix, position] = [new Matrix4(), new Vector3()];
      copies.getMatrixAt(i, matrix);
      matrix.decompose(position, new Quaternion(), new Vector3());
      return position.x;
    });
    return xs.sort((a, b) => a - b);
  };
  const bodies = [1, 2, 1, -1, 1, 1].map((scale, i) => ({ ...prop(i), look: { scale } }));
  show(view, bodies);
  await new Promise(setImmediate);
  assert.equal(drawnMeshes(view).length, 2);
  assert.deepEqual(places(), [0, 1, 2, 4, 5]);

  show(view, bodies.slice(1), new Map([['p5', at(9)]]));
  assert.deepEqual(places(), [1, 2, 4, 9]);
  show(view, []);
  assert.deepEqual(drawnMeshes(view), []);
});

test("finding what has moved doesn't look through what rests", () => {
  let looks = 0;
  class Watched extends Map {
    get(name) {
      looks++;
      return super.get(name);
    }
    [Symbol.iterator]() {
      looks += this.size;
      return super[Symbol.iterator]();
    }
  }
  let poses = new Watched(Array.from({ length: 2000 }, (_, i) => [`p${i}`, at(i)]));
  for (let tick = 1; tick <= 100; tick++) {
    const later = advance(poses, new Map([['p7', at(7, tick)]]));
    const moved = [];
    forEachMoved(amend(poses, new Map([['p9', at(0)]])), later, (name, pose) => moved.push([name, pose]));
    assert.deepEqual(Object.fromEntries(moved), { p7: at(7, tick), p9: at(9) });
    poses = later;
  }
  assert.ok(looks < 200, `${looks}`);
});

test('frames that leave out resting bodies give the same poses, through spawns, removals and a reset', async (t) => {
  const falling = (name, x, y) => ({ name, shape: { box: [0.1, 0.1, 0.1] }, mass: 1, pose: [x, y, -3] });
  const bodies = Array.from({ length: 40 }, (_, i) => falling(`p${i}`, 0.3 * i, i < 30 ? 0.05 : 0.3));
  const server = await startServer({ scene: { bodies } });
  t.after(() => server.stop());
  const [whole, sparse, timeline, socket] = [new Unpacker(), new Unpacker(), new Timeline(), openSocket(server)];
  const [frames, sizes] = [[], []];
  socket.on('message', (bytes, binary) => {
    if (!binary || bytes[0] !== PACKED_FRAME) return;
    const { frame } = sparse.unpack(bytes, timeline.newest && 'bodies');
    timeline.add(frame, frame.time);
    sizes.push(Object.keys(frame.bodies).length);
    frames.push([timeline.newest.bodies, whole.unpack(bytes).frame.bodies]);
  });
  await once(socket, 'open');
  const ada = await connect(server);
  for (const name of ['__proto__', 'ball']) ada.command({ do: 'spawn', body: falling(name, -name.length, 50) });
  await ada.frame(({ bodies: now }) => now.ball?.pose[1] < 46);
  ada.command({ do: 'remove', body: 'p3' });
  await ada.event({ type: 'removed' });
  ada.send({ type: 'reset' });
  await ada.frame(({ bodies: now }) => !now.ball && now.p39?.pose[1] < 0.2);

  for (const [poses, all] of frames) {
    assert.deepEqual(new Map(poses), new Map(Object.entries(all).map(([name, { pose }]) => [name, pose])));
  }
  assert.ok(Math.max(...sizes) === 42 && Math.min(...sizes) <= 2, sizes.join());
});
