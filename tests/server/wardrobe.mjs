// What the tests of avatars share.
import { readFileSync } from 'node:fs';
import { request } from '../support/client.mjs';
import { robotPath } from '../support/robots.mjs';
import { editGlb } from './model.mjs';

export const HEAD = { head: [0, 1.6, 0, 0, 0, 0, 1] };

export const scene = {
  version: 1,
  players: [{ name: 'ada', rig: 'full' }],
  characters: [{ name: 'kai', pose: [0, 0, -2] }],
};

export const robot = (variant) => readFileSync(robotPath(variant));

/** The plainest robot, with other `meta` and so another hash. */
export function named(meta, padding = 0) {
  const edit = (gltf) => Object.assign(gltf.extensions.VRMC_vrm.meta, meta);
  return editGlb(robot('minimal.vrm'), edit, Buffer.alloc(padding));
}

export async function add(server, body, name = 'mine.vrm') {
  const url = new URL(`/avatars?name=${encodeURIComponent(name)}`, server.url);
  const response = await fetch(url, { method: 'POST', body });
  return { status: response.status, ...(await response.json()) };
}

export async function list(server) {
  return JSON.parse((await request(server, '/avatars')).text).avatars;
}

export function remove(server, asset, headers) {
  return request(server, `/avatars/${asset}`, { method: 'DELETE', headers });
}

/** Resolves to a frame from after all that the client has sent, and all loads that have begun. */
export async function settle(server, client) {
  for (let round = 0; round < 2; round++) {
    await remove(server, 'none');
    client.command({ do: 'remove', body: 'marker' });
    await client.event({ type: 'refused', command: 'remove' });
  }
  return client.frame();
}
