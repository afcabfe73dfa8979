// Counts what a page asks of its WebGL context, so that every pass counts, whoever makes it.

/**
 * For `openPage`'s `prepare`. In the page, `gauge.total` has the sum so far of each quantity, and `gauge.live` counts
 * the objects of each kind that are on the graphics card. `gauge.renderer` and `gauge.scenes` are three.js's.
 */
export function installGauge(page) {
  return page.addInitScript(watchContext);
}

/** The most of each quantity in one of the next `count` frames that draw. */
export function gaugeFrames(page, count = 3) {
  return page.evaluate((frames) => window.gauge.frames(frames), count);
}

function watchContext() {
  const total = { draws: 0, triangles: 0, programs: 0, textureUploads: 0, bufferBytes: 0, frames: 0 };
  const gauge = (window.gauge = { total, live: {}, scenes: [] });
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
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer', 'Renderbuffer']) {
    gauge.live[kind] = 0;
    watch(`create${kind}`, () => gauge.live[kind]++);
    watch(`delete${kind}`, (object) => object && gauge.live[kind]--);
  }

  // three.js announces its renderers and scenes here, for its browser extension.
  window.__THREE_DEVTOOLS__ = new EventTarget();
  window.__THREE_DEVTOOLS__.addEventListener('observe', ({ detail }) => {
    if (detail.isScene) gauge.scenes.push(detail);
    if (detail.isWebGLRenderer && detail.domElement.id === 'view') gauge.renderer = detail;
  });

  // An emulated headset's frames are made in the window's too.
  const request = window.requestAnimationFrame.bind(window);
  const watchers = new Set();
  window.requestAnimationFrame = (animate) =>
    request((time) => {
      const before = { ...total };
      animate(time);
      if (total.draws === before.draws) return;
      total.frames++;
      for (const watcher of watchers) watcher(before);
    });
  gauge.frames = (count) =>
    new Promise((resolve) => {
      const most = {};
      watchers.add(function note(before) {
        for (const key of Object.keys(total)) most[key] = Math.max(most[key] ?? 0, total[key] - before[key]);
        if (--count > 0) return;
        watchers.delete(note);
        resolve(most);
      });
    });
}
