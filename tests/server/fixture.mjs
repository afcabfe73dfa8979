// What the server's tests share.
import { startServer } from '../support/server.mjs';

export const CUBE_HEIGHT = 0.83;

export const scene = {
  version: 1,
  tick_rate: 90,
  bodies: [
    { name: 'table', shape: { box: [1, 0.1, 1] }, pose: [0, 0.75, -0.5] },
    { name: 'cube', shape: { box: [0.06, 0.06, 0.06] }, mass: 0.3, pose: [0, CUBE_HEIGHT, -0.5] },
  ],
  players: [{ name: 'ada' }, { name: 'guest-1', pose: [2, 0, 0] }],
};

/** A server that stops when the test ends. */
export async function serve(t, options) {
  const server = await startServer({ scene, ...options });
  t.after(() => server.stop());
  return server;
}

/** A right hand whose palm faces the cube, or the air above it. */
export function reach(height, grip) {
  return { head: [0, 1.6, 0, 0, 0, 0, 1], right: { pose: [0.09, height, -0.5, 0, 0, 0, 1], grip } };
}

export async function liftCube(client) {
  client.track(reach(0.9, 0));
  await client.frame((frame) => frame.players.ada.right);
  client.track(reach(0.9, 1));
  await client.event({ type: 'grabbed', player: 'ada', hand: 'right', body: 'cube' });
  client.track(reach(1.15, 1));
  return client.frame((frame) => frame.bodies.cube.pose[1] > CUBE_HEIGHT + 0.2);
}
