// The whiteboard and the screen on two pages at once, for together.test.mjs.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { connect } from '../support/client.mjs';
import { takePen } from '../support/writer.mjs';
import { dropFile, until, untilText } from './page.mjs';

const PLAYGROUND = JSON.parse(readFileSync(new URL('../../scenes/playground.json', import.meta.url), 'utf8'));
const CLIP = readFileSync(new URL('../data/clip.webm', import.meta.url));

/** For the scene. They stand 3 m to the right. */
export const bodies = PLAYGROUND.bodies.filter(({ tag }) => ['whiteboard', 'pen', 'eraser', 'screen'].includes(tag));

/** Ink is the only thing that is drawn as instances, 32 for each stroke. */
function watchInk() {
  const { drawElementsInstanced: draw } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawElementsInstanced = function (...given) {
    if (given[1] === 6 && given[4] % 32 === 0) window.seen.strokes = given[4] / 32;
    draw.apply(this, given);
  };
}

/** `writer` is a third person, whose client is scripted. */
export async function checkWhiteboard(pages, server, writer) {
  await Promise.all(pages.map((page) => page.evaluate(watchInk)));
  const client = await connect(server, writer.socket());
  const draw = await takePen(client, bodies[0], 'red pen');
  await draw([[0, 0], [0.05, 0.05]]);
  await client.close();
  await Promise.all(pages.map((page) => until(page, ({ strokes }) => strokes > 0)));
}

/** The time, by the computer's clock, at which the page's video would have begun. Undefined unless it is steady. */
function beginningOf(page) {
  return page.evaluate(() => {
    const { paused, playbackRate, currentTime } = document.querySelector('#remote video');
    return paused || playbackRate !== 1 ? undefined : Date.now() / 1000 - currentTime;
  });
}

/** The first page's person may add videos, and the second is on a monitor. Resolves to the seconds between them. */
export async function checkScreen(pages) {
  const [adder, watcher] = pages;
  await dropFile(adder, '<i>clip.webm', CLIP);
  await untilText(watcher, '#remote', '<i>clip');
  const untilVideos = (test) =>
    Promise.all(pages.map((page) => until(page, `() => (${test})(document.querySelector('#remote video') ?? {})`)));
  await untilVideos((video) => video.currentTime > 0.5);
  let apart = NaN;
  for (const deadline = Date.now() + 15_000; !(apart < 0.1) && Date.now() < deadline;) {
    const [first, second] = await Promise.all(pages.map(beginningOf));
    apart = Math.abs(first - second);
  }
  assert.ok(apart < 0.1, `they are ${apart} s apart`);

  await watcher.locator('#remote button').first().dispatchEvent('click');
  await untilText(watcher, '#remote', 'Play');
  await watcher.locator('#remote input').fill('12');
  await untilVideos((video) => video.paused && video.currentTime === 12);
  await watcher.locator('#remote button').last().dispatchEvent('click');
  await untilVideos((video) => !video.src);
  return apart;
}
