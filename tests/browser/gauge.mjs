// Counts what a page asks of its WebGL context, so that every pass counts, whoever makes it.
import { simulate, until } from './page.mjs';

/**
 * For `openPage`'s `prepare`. In the page, `gauge.total` has the sum so far of each quantity, and `gauge.most` its most
 * in one frame. `gauge.live` counts the objects of each kind that are on the graphics card.
 */
export function installGauge(page) {
  return page.addInitScript(watchContext);
}

/** The most of each quantity in one frame, while `action` runs. */
export async function gaugeMost(page, action) {
  await page.evaluate(() => (window.gauge.most = {}));
  await action();
  return page.evaluate(() => window.gauge.most);
}

/** Waits until what the server has now has been drawn. */
export async function untilDrawn(page) {
  await simulate(page, 0.2);
  const frames = await page.evaluate(() => window.gauge.total.frames);
  await until(page, (_, wanted) => window.gauge.total.frames >= wanted, frames + 2);
}

function watchContext() {
  const total = { draws: 0, triangles: 0, programs: 0, textureUploads: 0, bufferBytes: 0, frames: 0 };
  const gauge = (window.gauge = { total, most: {}, live: {} });
  const { prototype } = WebGL2RenderingContext;
  const watch = (name, note) => {
    const call = prototype[name];
    prototype[name] = function (...given) {
      if (this.canvas.id === 'view') note(...given);
      return call.apply(this, given);
    };
  };
  const draw = (mode, corners, copies = 1) => {
    total.draws++;
    if (mode === prototype.TRIANGLES) total.triangles += (corners / 3) * copies;
  };
  watch('drawArrays', (mode, _first, count) => draw(mode, count));
  watch('drawElements', (mode, count) => draw(mode, count));
  watch('drawArraysInstanced', (mode, _first, count, copies) => draw(mode, count, copies));
  watch('drawElementsInstanced', (mode, count, _type, _offset, copies) => draw(mode, count, copies));
  watch('linkProgram', () => total.programs++);
  for (const name of ['texImage2D', 'texSubImage2D']) watch(name, () => total.textureUploads++);
  watch('bufferData', (_target, data) => (total.bufferBytes += data.byteLength ?? data));
  watch('bufferSubData', (_target, _offset, data, _from, count = data.length) => {
    total.bufferBytes += count * data.BYTES_PER_ELEMENT;
  });
  for (const kind of ['Buffer', 'Texture', 'Program', 'Framebuffer', 'Renderbuffer']) {
    gauge.live[kind] = 0;
    watch(`create${kind}`, () => gauge.live[kind]++);
    watch(`delete${kind}`, (object) => object && gauge.live[kind]--);
  }

  // An emulated headset's frames are made in the window's too.
  const request = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (animate) =>
    request((time) => {
      const before = { ...total };
      animate(time);
      total.frames++;
      for (const key in total) gauge.most[key] = Math.max(gauge.most[key] ?? 0, total[key] - before[key]);
    });
}
