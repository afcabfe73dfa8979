// What the playground asks of a headset's graphics, counted and never timed.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cubeGlb } from '../server/model.mjs';
import { connect } from '../support/client.mjs';
import { den } from '../support/den.mjs';
import { startServer } from '../support/server.mjs';
import { gaugeMost, installGauge, untilDrawn } from './gauge.mjs';
import { launchBrowser, openPage, until } from './page.mjs';
import { command, enterWithMenu, scene, tour, untilRobots, viewport, VIEWS, watchThree } from './tour.mjs';

const ROUNDS = Number(process.env.TACTUS_ROUNDS ?? 3);

test('the playground in an emulated headset', async (t) => {
  const [browser, server] = await Promise.all([launchBrowser(), startServer({ scene })]);
  t.after(() => Promise.all([browser.close(), server.stop()]));
  const prepare = (blank) => Promise.all([installGauge(blank), watchThree(blank)]);
  const periods = { monitor: 50, headset: 50 };
  const page = await openPage(browser, `${server.url}?quality=high`, { headset: true, viewport, periods, prepare });
  const send = (message) => page.evaluate((given) => window.seen.send(given), message);
  const post = async (path, body) => (await fetch(server.url + path, { method: 'POST', body })).json();
  await untilRobots(page, 2);
  await untilDrawn(page);

  await t.test('takes under 100 draw calls, and compiles no shader for the menu or the mirror', async () => {
    const { draws, programs } = await gaugeMost(page, async () => {
      await enterWithMenu(page);
      await tour(page, VIEWS.slice(0, 3));
    });
    t.diagnostic(`${draws} draw calls at most`);
    assert.ok(draws > 50 && draws < 100, `${draws} draw calls`);
    assert.equal(programs, 0);
  });

  await t.test('keeps nothing of props, models, avatars, people and places that have gone', async () => {
    const session = await page.context().newCDPSession(page);
    const census = async () => {
      await session.send('HeapProfiler.collectGarbage');
      const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
      const { usedSize } = await session.send('Runtime.getHeapUsage');
      t.diagnostic(`${(usedSize / 1e6).toFixed(1)} MB of heap, and ${nodes} DOM nodes`);
      const inPage = await page.evaluate(() => {
        let objects = 0;
        window.three.scene.traverse(() => objects++);
        // three.js keeps a few in its lists, until others take their places.
        const alive = window.met.filter((reference) => reference.deref()).length;
        return { objects, alive, ...window.gauge.live };
      });
      return { listeners: jsEventListeners, ...inPage };
    };
    const meet = () =>
      page.evaluate(() => {
        const known = new Set((window.met ??= []).map((reference) => reference.deref()));
        window.three.scene.traverse((node) => known.has(node) || window.met.push(new WeakRef(node)));
      });
    const open = async (place) => {
      await send({ type: 'open', place });
      await until(page, (seen, id) => seen.place.id === id, place);
      await untilDrawn(page);
      await meet();
    };
    // At the sky, since a prop that has once been aimed at keeps its outline.
    await page.evaluate((half) => {
      for (const { quaternion } of Object.values(window.device.controllers)) quaternion.set(half, 0, 0, half);
    }, Math.SQRT1_2);
    const scan = await post('scans?name=den.json', JSON.stringify(den()));
    const censuses = [];
    for (let round = 0; round < ROUNDS; round++) {
      const visitor = await connect(server);
      visitor.track({ head: [0.5, 1.6, -1, 0, 1, 0, 0] });
      await post('models?name=cube.glb&at=0,1.2,-0.6', cubeGlb({ size: 0.1 + round / 1000 }));
      for (const material of ['wood', 'glass', 'mirror']) {
        const body = { name: material, caption: material, material, shape: { box: [0.2, 0.2, 0.02] } };
        await command(page, { do: 'spawn', body: { ...body, pose: [0, 1.6, -2] } });
      }
      await command(page, { do: 'add_character', character: { name: 'guest', pose: [-1, 0, -2] } });
      await untilRobots(page, 3);
      await untilDrawn(page);
      await meet();
      visitor.socket.close();
      await until(page, ({ frame }) => Object.keys(frame.players).length === 1);
      for (const place of [scan.id, 'scene']) await open(place);
      await untilRobots(page, 2);
      await untilDrawn(page);
      censuses.push(await census());
    }
    t.diagnostic(censuses.map((each) => JSON.stringify(each)).join('\n'));
    // What is made on its first use may come in any round. What leaks comes in every one.
    for (const kind of Object.keys(censuses[0])) {
      const counts = censuses.map((each) => each[kind]);
      assert.ok(counts.slice(1).some((count, i) => count <= counts[i]), `${kind}: ${counts}`);
    }
  });
  assert.deepEqual(page.errors, []);
});
