// The page in Chromium, with the playground at its busiest: its draw calls, script time, garbage and downloads.
//
// The headset is an emulated Quest 3. Draws are counted and not rasterised, so nothing here times a graphics card.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BUILD, ROOT } from '../support/programs.mjs';

process.env.TACTUS_BIN ??= join(BUILD, 'tactus');
process.env.TACTUS_WEB ??= join(ROOT, 'build/web');
const { startServer } = await import('../../tests/support/server.mjs');
const { launchBrowser, openPage, until } = await import('../../tests/browser/page.mjs');
const { gaugeMost, installGauge } = await import('../../tests/browser/gauge.mjs');
const { enterWithMenu, restingProps, scene, tour, untilRobots, viewport, watchThree } =
  await import('../../tests/browser/tour.mjs');

const MOST_DRAWS = 99;
const AT_90_HZ = { monitor: 11, headset: 11 };
const PROPS = 2000;
const WARM_UP_MS = 2500;
const SPAN_MS = 500;
const REPEATS = 3;
/** So that the frames' bodies are never all at rest. */
const FALLING = { name: 'falling', shape: { sphere: 0.1 }, mass: 1, pose: [0, 50_000, 0] };

export default async function measure() {
  const sceneWith = (props) => ({ ...scene, bodies: [...scene.bodies, FALLING, ...props] });
  const servers = [];
  const serve = async (props) => servers[servers.push(await startServer({ scene: sceneWith(props) })) - 1];
  const browser = await launchBrowser();
  try {
    const context = await browser.newContext({ viewport });
    const server = await serve([]);
    const first = await visit(context, server, installGauge);
    const monitor = await gaugeMost(first.page, () => tour(first.page));
    await enterWithMenu(first.page);
    const headset = await gaugeMost(first.page, () => tour(first.page));
    await first.page.close();

    // Without the gauge, which would add to the time of three.js's calls.
    const second = await visit(context, server);
    const crowded = await visit(context, await serve(restingProps(PROPS)));
    await Promise.all([second, crowded].map(({ page }) => enterWithMenu(page).then(() => wave(page))));
    await sleep(WARM_UP_MS);
    return [
      ...drawRows('on a monitor', monitor),
      ...drawRows('in an emulated headset, both eyes', headset),
      ...(await scriptRows(second, crowded)),
      ...downloadRows(first, second),
    ];
  } finally {
    await browser.close();
    await Promise.all(servers.map((server) => server.stop()));
  }
}

/** Opens the page, and notes the bytes that come for it. Resolves once both avatars are drawn. */
async function visit(context, server, install) {
  const [urls, bytes] = [new Map(), new Map()];
  let session;
  let [greeting, framed] = [0, false];
  const prepare = async (blank) => {
    await Promise.all([watchThree(blank), install?.(blank), blank.addInitScript(watchFrames)]);
    session = await context.newCDPSession(blank);
    session.on('Network.requestWillBeSent', ({ requestId, request }) => urls.set(requestId, request.url));
    session.on('Network.loadingFinished', ({ requestId, encodedDataLength }) => {
      bytes.set(urls.get(requestId), (bytes.get(urls.get(requestId)) ?? 0) + encodedDataLength);
    });
    session.on('Network.webSocketFrameReceived', ({ response: { opcode, payloadData } }) => {
      if (!framed) greeting += Buffer.byteLength(payloadData, opcode === 1 ? 'utf8' : 'base64');
      framed ||= opcode !== 1;
    });
    await session.send('Network.enable');
  };
  const page = await openPage(context, `${server.url}?quality=high`, { headset: true, periods: AT_90_HZ, prepare });
  await untilRobots(page, 2);
  await session.send('Network.disable');
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const early = await page.evaluate(() => window.fetchedFirst);
  const sum = (sizes) => sizes.reduce((total, size) => total + (size ?? 0), greeting);
  return { page, session, toFirstFrame: sum(early.map((url) => bytes.get(url))), inAll: sum([...bytes.values()]) };
}

/** In the page: counts `pictures`, and lists what had been fetched when the room was first drawn. */
function watchFrames() {
  const request = window.requestAnimationFrame.bind(window);
  window.pictures = 0;
  window.requestAnimationFrame = (animate) =>
    request((time) => {
      const fetched = () => [location.href, ...performance.getEntriesByType('resource').map(({ name }) => name)];
      if (!window.fetchedFirst && window.seen.frame) window.fetchedFirst = [...new Set(fetched())];
      animate(time);
      window.pictures++;
    });
}

/** The head and hands keep moving, as a person's do. */
function wave(page) {
  return page.evaluate(() => {
    const { position, controllers } = window.device;
    setInterval(() => {
      const swing = Math.sin(performance.now() / 400);
      position.x = 0.05 * swing;
      controllers.left.position.y = controllers.right.position.y = 1.3 + 0.1 * swing;
    }, 11);
  });
}

function drawRows(where, { draws, triangles }) {
  return [
    { work: `draw calls in the playground's worst view, ${where}`, value: draws, unit: 'calls', atMost: MOST_DRAWS },
    { work: `triangles in its worst view, ${where}`, value: triangles, unit: 'triangles' },
  ];
}

/** The main thread's script for each picture, in CPU time: the socket's, the timers' and the emulator's too. */
async function scriptTime({ page, session }, rendering) {
  await page.evaluate((on) => {
    const { three } = window;
    three.render ??= three.renderer.render;
    three.renderer.render = on ? three.render : () => undefined;
  }, rendering);
  const read = async () => {
    const asked = [session.send('Performance.getMetrics'), page.evaluate(() => window.pictures)];
    const [{ metrics }, pictures] = await Promise.all(asked);
    const metric = (wanted) => metrics.find(({ name }) => name === wanted).value;
    return { pictures, seconds: metric('ScriptDuration'), time: metric('Timestamp') };
  };
  const before = await read();
  await sleep(SPAN_MS);
  await until(page, (_, least) => window.pictures > least, before.pictures + 10);
  const after = await read();
  const pictures = after.pictures - before.pictures;
  return { micros: (1e6 * (after.seconds - before.seconds)) / pictures, rate: pictures / (after.time - before.time) };
}

/** Bytes for each picture, of all that is allocated under the client's own code, three.js included. */
async function garbage({ page, session }) {
  const pictures = () => page.evaluate(() => window.pictures);
  const collected = { includeObjectsCollectedByMajorGC: true, includeObjectsCollectedByMinorGC: true };
  await session.send('HeapProfiler.startSampling', { samplingInterval: 8192, ...collected });
  const before = await pictures();
  await sleep(2 * SPAN_MS);
  const [{ profile }, after] = await Promise.all([session.send('HeapProfiler.stopSampling'), pictures()]);
  const sizeOf = ({ callFrame, selfSize, children }, below) => {
    const ours = below || callFrame.url.includes('/assets/');
    return children.reduce((total, child) => total + sizeOf(child, ours), ours ? selfSize : 0);
  };
  return sizeOf(profile.head, false) / (after - before);
}

async function scriptRows(usual, crowded) {
  const runs = [];
  for (let i = 0; i < REPEATS; i++) {
    const bare = await scriptTime(usual, false);
    runs.push([bare, ...(await Promise.all([scriptTime(usual, true), scriptTime(crowded, true)]))]);
  }
  const least = (side) => runs.map((run) => run[side]).sort((a, b) => a.micros - b.micros)[0];
  const [unrendered, whole, among] = [0, 1, 2].map((side) => least(side).micros);
  const [made, madeAmong] = await Promise.all([usual, crowded].map(garbage));
  const facts = ({ page }) =>
    page.evaluate(({ three, seen } = window) => ({
      ...three.renderer.info.render,
      bodies: Object.keys(seen.frame.bodies).length,
    }));
  const [few, many] = await Promise.all([usual, crowded].map(facts));
  assert.equal(many.bodies, few.bodies + PROPS);
  assert.ok(many.triangles > few.triangles + 100 * PROPS, 'the props are not drawn');
  for (const { page } of [usual, crowded]) assert.deepEqual(page.errors, []);

  const render = whole - unrendered;
  return [
    {
      work: "a headset frame's script, against three.js's render calls in it",
      value: whole / render,
      unit: 'times',
      from: { 'script µs': whole, 'render µs': render, 'frames Hz': least(1).rate },
    },
    {
      work: `that script with ${PROPS} more resting props`,
      value: among / whole,
      unit: 'times',
      from: { 'with µs': among, 'without µs': whole, 'with calls': many.calls, 'without calls': few.calls },
    },
    {
      work: 'garbage in a headset frame',
      value: made / 1000,
      unit: 'kB',
      from: { 'with those props kB': madeAmong / 1000 },
    },
  ];
}

function downloadRows(first, second) {
  const row = (work, { toFirstFrame, inAll }) => ({
    work,
    value: toFirstFrame / 1000,
    unit: 'kB',
    from: { 'until the avatars are drawn kB': inAll / 1000 },
  });
  return [row('downloaded until the first frame', first), row('the same on a second visit', second)];
}
