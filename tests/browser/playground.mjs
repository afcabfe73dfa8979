// What the tests that drive the playground share.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { startServer } from '../support/server.mjs';
import { launchBrowser, newestFrame, openPage, until } from './page.mjs';

const PLAYGROUND = JSON.parse(readFileSync(new URL('../../scenes/playground.json', import.meta.url), 'utf8'));
/** Without the character, whose avatar every page would load and every server measure. */
const scene = { ...PLAYGROUND, characters: [] };

/** Starts one browser for the calling file, and returns a function that gives a test a server and a page of its own. */
export function usePlayground() {
  let browser;
  before(async () => (browser = await launchBrowser()));
  after(() => browser.close());

  return async (t, options) => {
    const server = await startServer({ scene });
    const page = await openPage(browser, server.url, options).catch(async (error) => {
      await server.stop();
      throw error;
    });
    t.after(async () => {
      await page.close();
      await server.stop();
    });
    return { server, page };
  };
}

export async function positionOf(page, name) {
  await until(page, (seen) => seen.frame);
  return (await newestFrame(page)).bodies[name].pose.slice(0, 3);
}

export function untilAbove(page, name, height) {
  return until(page, (seen, [body, y]) => seen.frame.bodies[body].pose[1] > y, [name, height]);
}

/** Waits for the body to be let go and to fall back to about `height`, and checks that it was grabbed just once. */
export async function expectDropped(page, name, height) {
  await until(page, (seen, [body, y]) => seen.frame.bodies[body].pose[1] < y + 0.03, [name, height]);
  const events = await page.evaluate(() => window.seen.events.filter(({ type }) => /grabbed|released/.test(type)));
  assert.deepEqual(
    events.map(({ type, body, reason }) => [type, body, reason]),
    [
      ['grabbed', name, undefined],
      ['released', name, 'dropped'],
    ],
  );
}
