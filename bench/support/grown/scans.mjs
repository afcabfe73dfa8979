// Made-up Quest scene captures of any size. Each function gives a file and its surfaces.

const HEIGHT = 2.6;
const ROOM = [6, 5];
const PARTITION = 0.12;

/** For a room of that size: [label, x, z, width, height, depth], about its middle. */
const FURNITURE = [
  ['COUCH', -1.2, -1.9, 2, 0.8, 0.9],
  ['BED', 1.7, -1.3, 1.4, 0.55, 2],
  ['TABLE', -1.2, 1.5, 1.4, 0.75, 0.8],
  ['CHAIR', -2.4, 1.6, 0.5, 0.9, 0.5],
  ['STORAGE', 2.2, 2.1, 1.2, 1.8, 0.5],
  ['LAMP', -2.6, -2.1, 0.3, 1.6, 0.3],
  ['PLANT', 1.1, 2.1, 0.4, 1, 0.4],
];

const base64 = (values) => Buffer.from(values.buffer).toString('base64');
const turn = (yaw) => ({ y: Math.sin(yaw / 2), w: Math.cos(yaw / 2) });

const entity = (label, [x, y, z], orientation, shape) => ({
  semanticLabel_META: label,
  locatable_META: { position: { x, y, z }, orientation },
  ...shape,
});

const rectangle = (width, height) => ({
  bounded2D_META: { offset: { x: -width / 2, y: -height / 2 }, extent: { width, height } },
});

/** It faces +Z when `yaw` is zero. */
function upright(label, place, yaw, width, height) {
  const { y, w } = turn(yaw);
  const half = Math.SQRT1_2;
  return entity(label, place, { x: -half * w, y: half * y, z: half * y, w: half * w }, rectangle(width, height));
}

const furnish = (x, z) =>
  FURNITURE.map(([label, right, ahead, width, height, depth]) =>
    entity(label, [x + right, 0, z + ahead], turn(0), {
      bounded3D_META: { offset: { x: -width / 2, y: 0, z: -depth / 2 }, extent: { width, height, depth } },
    }),
  );

/** A floor, a ceiling and four walls. Each wall has a door if `hasDoor` says so of its side, and else a window. */
function enclose(x, z, [width, depth], hasDoor) {
  const walls = [0, 1, 2, 3].flatMap((side) => {
    const yaw = (side * Math.PI) / 2;
    const at = (y) => [x - (Math.sin(yaw) * width) / 2, y, z - (Math.cos(yaw) * depth) / 2];
    return [
      upright('WALL_FACE', at(HEIGHT / 2), yaw, side % 2 ? depth : width, HEIGHT),
      hasDoor(side) ? upright('DOOR_FRAME', at(1), yaw, 0.9, 2) : upright('WINDOW_FRAME', at(1.5), yaw, 1.2, 1),
    ];
  });
  return [
    entity('FLOOR', [x, 0, z], { x: 1 }, rectangle(width, depth)),
    entity('CEILING', [x, HEIGHT, z], turn(0), rectangle(width, depth)),
    ...walls,
  ];
}

/** A sheet of about so many triangles, draped over the furniture of rooms that are `apart`. */
function globalMesh(triangles, [columns, rows], apart) {
  const across = Math.round(Math.sqrt((triangles / 2) * (columns / rows)));
  const along = Math.round(triangles / 2 / across);
  const [vertices, indices] = [new Float32Array(3 * (across + 1) * (along + 1)), new Uint32Array(6 * across * along)];
  for (let row = 0, vertex = 0, corner = 0; row <= along; row++) {
    for (let column = 0; column <= across; column++, vertex++) {
      const [u, v] = [(column / across) * columns, (row / along) * rows];
      const [x, z] = [((u % 1) - 0.5) * apart[0], ((v % 1) - 0.5) * apart[1]];
      const under = FURNITURE.find((one) => Math.abs(x - one[1]) < one[3] / 2 && Math.abs(z - one[2]) < one[5] / 2);
      const isSeat = /COUCH|CHAIR/.test(under?.[0]) && z > under[2] - under[5] / 4;
      vertices.set([(u - 0.5) * apart[0], isSeat ? 0.44 : (under?.[4] ?? 0), (v - 0.5) * apart[1]], 3 * vertex);
      if (row === along || column === across) continue;
      const next = vertex + across + 1;
      indices.set([vertex, next, vertex + 1, vertex + 1, next, next + 1], 6 * corner++);
    }
  }
  const triangleMesh_META = { vertices: base64(vertices), indices: base64(indices) };
  return entity('GLOBAL_MESH', [0, 0, 0], turn(0), { triangleMesh_META });
}

function capture(surfaces, mesh) {
  const all = mesh ? [...surfaces, mesh] : surfaces;
  const spatialEntities = all.map((one, index) => ({ uuid: `entity-${index}`, ...one }));
  return { content: JSON.stringify({ type: 'Scene', version: 1, spatialEntities }), count: surfaces.length };
}

const cells = ([columns, rows]) => Array.from({ length: columns * rows }, (_, i) => [i % columns, Math.floor(i / columns)]);

/** Furnished rooms in a grid of [columns, rows], with doors between them all. */
export function house(grid, triangles = 0) {
  const apart = ROOM.map((size) => size + PARTITION);
  const surfaces = cells(grid).flatMap(([column, row]) => {
    const [x, z] = [column * apart[0], row * apart[1]];
    const doors = [row > 0, column > 0, row < grid[1] - 1, column < grid[0] - 1];
    return [...enclose(x, z, ROOM, (side) => doors[side]), ...furnish(x, z)];
  });
  return capture(surfaces, triangles && globalMesh(triangles, grid, apart));
}

/** The same furniture in one room. */
export function hall(grid) {
  const size = ROOM.map((each, axis) => each * grid[axis]);
  const shell = enclose((size[0] - ROOM[0]) / 2, (size[1] - ROOM[1]) / 2, size, (side) => side === 0);
  return capture([...shell, ...cells(grid).flatMap(([column, row]) => furnish(column * ROOM[0], row * ROOM[1]))]);
}
