// One visit in passthrough, on an emulated headset in an emulated room.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BARE_WALL, COUCH, den } from '../support/den.mjs';
import { startServer } from '../support/server.mjs';
import { launchBrowser, newestFrame, openPage, simulate, until } from './page.mjs';
import { edit, installRoom, loadRoom, look, photograph, send, untilPhotograph } from './passthrough.mjs';

const SCENE = {
  players: [{ name: 'ada', rig: 'hands' }],
  characters: [{ name: 'kai', pose: [0, 0, -1.5] }],
  bodies: [{ name: 'crate', shape: { box: [0.6, 0.6, 0.6] }, pose: [0, 0.3, 2] }],
};
const [DOOR_X, , WALL_Z] = BARE_WALL;
const [IN_DOOR, BESIDE_DOOR] = [BARE_WALL, [DOOR_X + 0.8, 1.1, WALL_Z]];
const GLASS_Z = 1.97;
/** Where the door is looked at from: across from its middle, the height, and out from the wall. */
const INSIDE = [
  [0, 1.6, 1.5],
  [-1.3, 1.6, 0.7],
  [1.4, 1.6, 0.8],
  [0.3, 0.3, 1],
  [-0.3, 2.3, 1],
];
const OUTSIDE = [
  [-1.3, 1.6, -1.4],
  [0, 1.6, -1.5],
  [1.3, 1.6, -1.4],
];

const isDrawn = ([, , , alpha]) => alpha === 255;
const isReal = ([, , , alpha]) => alpha === 0;
const isColoured = ([red, green, blue]) => red + green + blue > 0;
const isShadow = (pixel) => pixel[3] > 40 && pixel[3] < 160 && !isColoured(pixel);
const isDrop = (pixel) => !isDrawn(pixel) && isColoured(pixel);
const isMagenta = ([red, green, blue]) => red > 2 * green + 20 && blue > 2 * green + 20;

test('passthrough', async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ scene: SCENE })]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const options = { headset: true, pixels: 'asked', prepare: installRoom, viewport: { width: 200, height: 150 } };
  const page = await openPage(browser, server.url, options);
  const toggle = async (mode, active) => {
    await page.evaluate((id) => document.getElementById(id).click(), `enter-${mode}`);
    await until(page, (_, wanted) => Boolean(window.device.activeSession) === wanted, active);
  };
  const command = (given) => send(page, { type: 'command', command: { player: 'ada', ...given } });
  const untilLive = () => until(page, ({ place, player }) => place.live === player);
  const lookAtDoor = ([x, y, z]) => look(page, [DOOR_X + x, y, WALL_Z + z], IN_DOOR);
  const lookAtCrate = () => look(page, [0, 1.6, 0], [0, 0.8, 2]);

  await until(page, ({ frame }) => frame.characters.kai);
  await toggle('vr', true);
  await lookAtCrate();
  const studio = await untilPhotograph(page, ({ at }) => at([0, 0.3, 1.7]).join() !== at([1, 0, 1.7]).join());
  await toggle('vr', false);

  await t.test('draws nothing of the world without a room, and asks the headset once for a scan', async () => {
    await toggle('passthrough', true);
    await lookAtCrate();
    await until(page, () => window.scans === 1);
    const { at } = await photograph(page);
    assert.ok(isReal(at([0, 0.1, 1.7])) && isReal(at([0.7, 0, 1.5])));
  });

  // The character walks, and the rain sets in, while the door is tested.
  await look(page, [1.5, 1.6, -1.2], [COUCH.x, 0.8, COUCH.z]);
  await loadRoom(page, den());
  await untilLive();
  await send(page, { type: 'command', command: { do: 'act', character: 'kai', action: 'sit_on', target: 'couch' } });
  await edit(page, { kind: 'weather', weather: 'rain' });

  await t.test('shows the outdoors through a cut door, from every angle, and nowhere else', async () => {
    await lookAtDoor(INSIDE[0]);
    assert.ok(isReal((await photograph(page)).at(IN_DOOR)));
    await edit(page, { kind: 'add', target: 'door' });
    for (const place of INSIDE) {
      await lookAtDoor(place);
      await untilPhotograph(page, ({ at }) => isDrawn(at(IN_DOOR)) && isReal(at(BESIDE_DOOR)));
    }
    const realWindow = [-2.5, 1.5, -0.9];
    await look(page, [0, 1.5, -0.9], realWindow);
    assert.ok(isReal((await photograph(page)).at(realWindow)));
  });

  await t.test('draws a painted wall round the door, which is a hole from outside too', async () => {
    await look(page, [DOOR_X, 1.5, -1], BESIDE_DOOR);
    await edit(page, { kind: 'paint', target: 'looked_at', color: '#a000a0' });
    for (const place of [INSIDE[1], ...OUTSIDE]) {
      await lookAtDoor(place);
      await untilPhotograph(page, ({ at }) => !isMagenta(at(IN_DOOR)) && isMagenta(at(BESIDE_DOOR)));
    }
  });

  await t.test('shows the character on the real couch, whose back hides their legs', async () => {
    await until(page, ({ frame, events }) => frame.characters.kai.surface && events.some((e) => e.type === 'arrived'));
    const { joints, eyes } = (await newestFrame(page)).characters.kai;
    const [hips, knee] = [joints.hips, joints.leftLowerLeg];
    assert.ok(Math.abs(hips[0] - COUCH.x) < 0.9 && Math.abs(hips[2] - COUCH.z) < 0.45);
    assert.ok(hips[1] > COUCH.seat && hips[1] < COUCH.seat + 0.17, `their hips are at ${hips[1]} m`);

    await look(page, [hips[0], 1.3, hips[2] - 1.3], hips);
    const { at } = await untilPhotograph(page, ({ at }) => [hips, knee, eyes].map(at).every(isDrawn));
    const cushion = Array.from({ length: 40 }, (_, i) => at([hips[0] + (i - 20) / 25, COUCH.seat, hips[2]]));
    assert.ok(cushion.some(isShadow) && cushion.some(isReal));

    await look(page, [hips[0], 0.95, hips[2] + 1.3], hips);
    await untilPhotograph(page, ({ at }) => isDrawn(at(eyes)) && ![hips, knee].map(at).some(isDrawn));
  });

  await t.test('shows the wearer in a mirror, from their head to their feet', async () => {
    await look(page, [-1.2, 1.6, 1.3], [-1.2, 1.1, 2]);
    await edit(page, { kind: 'add', target: 'mirror' });
    const empty = await untilPhotograph(page, ({ at }) => isDrawn(at([-1.2, 1.1, 2])));
    const [{ asset }] = (await (await fetch(`${server.url}avatars`)).json()).avatars;
    await command({ do: 'set_rig', rig: 'full' });
    await send(page, { type: 'avatar', asset });
    await until(page, ({ self }) => self.avatar);
    await simulate(page, 0.5);
    const { joints } = await page.evaluate(() => window.seen.self.avatar);
    const imagesNear = ([x, y, z]) => [-0.08, -0.04, 0, 0.04, 0.08].map((aside) => [x + aside, y, 2 * GLASS_Z - z]);
    const parts = [joints.head, joints.hips, joints.leftFoot, joints.rightFoot].map(imagesNear);
    const differs = (a, b) => Math.hypot(...a.map((value, i) => value - b[i])) > 40;
    await untilPhotograph(page, ({ at }) => parts.every((near) => near.some((p) => differs(at(p), empty.at(p)))));
    await command({ do: 'set_rig', rig: 'hands' });
  });

  await t.test('lets no rain fall indoors, even with the ceiling gone', async () => {
    await edit(page, { kind: 'hide', target: 'sky' });
    await edit(page, { kind: 'show', target: 'ground' });
    await edit(page, { kind: 'hide', target: 'ceiling' });
    await look(page, [1.5, 1.6, -1.5], [0, 5, 0]);
    await untilPhotograph(page, ({ pixels }) => pixels.filter(isDrop).length > 100);
    // Along the room's two longest lines, each way, from too low to see over the walls.
    const ends = [
      [2.2, -1],
      [-2.2, 1.8],
      [1.2, 3.2],
      [-2.2, -1.6],
    ];
    for (const [i, [x, z]] of ends.entries()) {
      const [toX, toZ] = ends[i ^ 1];
      await look(page, [x, 1.9, z], [toX, -2.8, toZ]);
      // Anything sheer counts, so what fades after a stall or a jump of the head gets a second to go. Rain would stay.
      const countDrops = async () => (await photograph(page)).pixels.filter(isDrop).length;
      assert.equal((await countDrops()) && (await simulate(page, 1).then(countDrops)), 0, `from ${[x, z]}`);
    }
    await edit(page, { kind: 'show', target: 'sky' });
  });

  /** The room is turned half round about the origin, and moved by this. */
  const shift = [0.7, 0, -0.4];
  const moved = ([x, y, z]) => [shift[0] - x, y, shift[2] - z];
  const untilDoorShows = async () => {
    const [hole, wall] = [IN_DOOR, BESIDE_DOOR].map(moved);
    await look(page, moved([DOOR_X, 1.5, -1]), hole);
    await untilPhotograph(page, ({ at }) => isDrawn(at(hole)) && !isMagenta(at(hole)) && isMagenta(at(wall)));
  };

  await t.test('finds the door again when the headset takes new coordinates', async () => {
    await page.evaluate(() => window.device.recenter());
    await loadRoom(page, den(Math.PI, shift));
    await untilDoorShows();
  });

  await t.test('and after the connection drops', async () => {
    await page.evaluate(() => {
      window.seen.socket.close();
      window.seen.place = {};
    });
    await untilLive();
    await untilDoorShows();
  });

  await t.test('and after leaving, when the monitor has the saved copy meanwhile', async () => {
    await toggle('passthrough', false);
    await until(page, ({ place }) => place.live === null && Math.hypot(...place.scan.centre) < 0.01);
    await toggle('passthrough', true);
    await untilLive();
    await untilDoorShows();
    assert.equal(await page.evaluate(() => window.scans), 1);
  });

  await t.test('asks the headset for a new scan when told to', async () => {
    await command({ do: 'say', text: 'Computer, scan the room again' });
    await until(page, () => window.scans === 2);
  });

  await t.test('lights the painted wall with a lamp, until it is switched off', async () => {
    const redness = ({ at }) => at(moved(BESIDE_DOOR))[0];
    await look(page, moved([1.7, 1.6, -0.8]), moved([1.7, 0, -2]));
    const unlit = redness(await photograph(page));
    await edit(page, { kind: 'add', target: 'lamp' });
    await untilPhotograph(page, (picture) => redness(picture) > 1.1 * unlit);
    await edit(page, { kind: 'hide', target: 'lamp', all: true });
    await untilPhotograph(page, (picture) => redness(picture) === unlit);
  });

  await t.test('leaves nothing in the studio, and nor do the replica at night and the stage', async () => {
    await edit(page, { kind: 'daytime', daytime: 'night' });
    await toggle('passthrough', false);
    await until(page, ({ place }) => place.live === null);
    await toggle('vr', true);
    await lookAtCrate();
    for (const place of ['stage', 'scene']) {
      await send(page, { type: 'open', place });
      await until(page, (seen, id) => seen.place.id === id, place);
      await lookAtCrate();
    }
    await command({ do: 'set_origin', pose: [0, 0, 0, 0, 0, 0, 1] });
    await untilPhotograph(page, ({ pixels }) => pixels.join() === studio.pixels.join());
    assert.deepEqual(page.errors, []);
  });
});
