// Opens the client in Chromium, and watches the frames that it is sent.
import { accessSync, constants } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { Quaternion, Vector3 } from 'three';
import { unpackerScript } from '../support/packed.mjs';
import { importSource } from '../support/source.mjs';

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing', // which in software would cost more than the page's own drawing
  '--disable-angle-features=warmUpPipelineCacheAtLink', // which compiles each shader to machine code, painted or not
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-quic',
  '--disable-sync',
  '--no-first-run',
];
export const PATIENCE_MS = Number(process.env.TACTUS_PATIENCE_MS ?? 60_000);

/** On a monitor input goes by a timer, and in a headset with each frame. */
const PERIODS = { monitor: 50, headset: 20 };
const RETAKE_MS = 150;

const { fieldOfView } = await importSource('input/desktop.ts');

export function launchBrowser(moreFlags = []) {
  const executablePath = process.env.CHROMIUM ?? findChromium();
  return chromium.launch({ executablePath, args: [...FLAGS, ...moreFlags] });
}

/**
 * `page.errors` collects the page's exceptions and console errors, which include breaches of its security policy.
 * In the page, `seen.frame` is the newest frame, `seen.events` all events, `seen.self` the player and `seen.input` what it
 * last sent. `seen.place` and `seen.environment` are the newest, and `seen.send` sends a message as the player.
 * With `headset`, `device` is an emulated Quest 3. `prepare(page)` runs before the page loads.
 * Software rasterising takes most of a small machine, so nothing is painted without `pixels`. With it, only the frames
 * are that `untilPicture` or `paint` asks for, and a monitor has no others. If it is `'asked'`, those are that
 * `expose(read)` asks for in the page, which resolves to `read(frame)`.
 * `periods` has the milliseconds between frames, on a monitor and in a headset.
 */
export async function openPage(browser, url, { headset, pixels, periods = PERIODS, prepare, ...options } = {}) {
  const page = await browser.newPage({ viewport: { width: 640, height: 400 }, ...options });
  page.setDefaultTimeout(PATIENCE_MS);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && page.errors.push(message.text()));
  await page.addInitScript(`${unpackerScript} (${watchSocket})();`);
  await page.addInitScript(rationFrames, { pixels, periods });
  if (headset) {
    const iwer = join(dirname(createRequire(import.meta.url).resolve('iwer')), '../build/iwer.min.js');
    await page.addInitScript({ path: iwer });
    await page.addInitScript(() => {
      window.device = new window.IWER.XRDevice(window.IWER.metaQuest3);
      window.device.installRuntime({ forceInstall: true });
    });
  }
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** Waits until `condition(seen, argument)` holds in the page. It runs there, so it can use no other variable. */
export async function until(page, condition, argument) {
  const watch = await page.evaluateHandle(`(argument) => window.seen.self && (${condition})(window.seen, argument)`);
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await watch.evaluate((test, value) => Boolean(test(value)), argument))) {
    if (Date.now() > deadline) throw new Error(`never came true: ${condition}\n${page.errors.join('\n')}`);
    await new Promise((resolve) => setTimeout(resolve, 25));
  }
}

export const untilText = (page, selector, text) =>
  until(page, (_, [where, what]) => document.querySelector(where).textContent.includes(what), [selector, text]);

export function dropFile(page, name, bytes) {
  return page.evaluate(
    async ([fileName, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([await (await fetch(`data:;base64,${base64}`)).blob()], fileName));
      document.getElementById('view').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    },
    [name, bytes.toString('base64')],
  );
}

/** Waits until the world has run on by this much of its own time. */
export async function simulate(page, seconds) {
  const { time } = await newestFrame(page);
  await until(page, (seen, end) => seen.frame.time >= end, time + seconds);
}

export function newestFrame(page) {
  return page.evaluate(() => window.seen.frame);
}

/** For a page with `pixels`: has it draw its next frames, and paints them. */
export async function paint(page, frames = 1) {
  for (let i = 0; i < frames; i++) await page.evaluate(() => window.expose(() => undefined));
}

/** What the page shows, row by row, as `[red, green, blue]`. */
async function pixelsOf(page) {
  await paint(page);
  const picture = await page.screenshot();
  const encoded = await page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    return btoa(new TextDecoder('utf-16le').decode(new Uint16Array(data)));
  }, picture.toString('base64'));
  const bytes = Buffer.from(encoded, 'base64');
  return Array.from({ length: bytes.length / 4 }, (_, i) => [bytes[4 * i], bytes[4 * i + 1], bytes[4 * i + 2]]);
}

/** Waits until `wanted(pixels)` holds. The page's own layers are made clear, since they would cover a small view. */
export async function untilPicture(page, wanted) {
  await page.$$eval('header, footer, .messages', (layers) => layers.forEach(({ style }) => (style.opacity = 0)));
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await wanted(await pixelsOf(page)))) {
    if (Date.now() > deadline) throw new Error(`never came true: ${wanted}`);
    await new Promise((resolve) => setTimeout(resolve, RETAKE_MS));
  }
}

/** Puts the cursor where the player sees a point of the world. */
export async function pointAt(page, point) {
  await page.mouse.move(...(await pixelAt(page, point)));
}

/** Where the player sees a point of the world, in pixels from the top left. */
export async function pixelAt(page, [x, y, z]) {
  await until(page, (seen) => seen.self.head);
  const head = await page.evaluate(() => window.seen.self.head);
  const { width, height } = page.viewportSize();
  const seen = new Vector3(x, y, z)
    .sub(new Vector3(...head))
    .applyQuaternion(new Quaternion(...head.slice(3)).invert());
  const scale = height / 2 / Math.tan((fieldOfView(width / height) * Math.PI) / 360) / -seen.z;
  return [width / 2 + scale * seen.x, height / 2 - scale * seen.y];
}

/** Leaves the hand that the button holds closed gripping, and takes up the other. */
export async function swapHands(page) {
  await page.keyboard.press('Space');
  await page.mouse.up();
}

/** For `prepare`. In the page, `painted` has every text that went on a canvas, as the headset's cards are made. */
export function watchPainting(page) {
  return page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.painted = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.painted.push(text);
      fillText.call(this, text, ...rest);
    };
  });
}

function watchSocket() {
  // Most frames and inputs are never looked at, and so are read only when they are.
  let [newest, input] = [() => undefined, () => undefined];
  const seen = (window.seen = {
    events: [],
    get frame() {
      return newest();
    },
    get self() {
      return newest()?.players[this.player];
    },
    get input() {
      return input();
    },
  });
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      const unpacker = new window.packed.Unpacker();
      this.addEventListener('message', ({ data }) => {
        const bytes = typeof data === 'string' ? null : new Uint8Array(data);
        if (bytes && bytes[0] !== window.packed.PACKED_FRAME) return;
        if (bytes) {
          seen.events.push(...unpacker.take(bytes).events);
          let frame;
          newest = () => (frame ??= unpacker.frame());
          return;
        }
        const message = JSON.parse(data);
        const { type, frame, player, version, room } = message;
        if (type === 'place' || type === 'environment') seen[type] = message[type];
        if (type === 'welcome') {
          const send = (more) => this.send(JSON.stringify({ version, room, player, ...more }));
          Object.assign(seen, { player, send, socket: this });
        }
        if (type !== 'frame') return;
        newest = () => frame;
        seen.events.push(...frame.events);
      });
    }

    send(data) {
      if (typeof data === 'string' && data.includes('"type":"input"')) input = () => JSON.parse(data).input;
      super.send(data);
    }
  };
}

/** What is painted before the first frame is kept, since shiny things reflect it. */
function rationFrames({ pixels, periods }) {
  let painting = Boolean(pixels);
  const { prototype } = WebGL2RenderingContext;
  for (const name of Object.keys(prototype).filter((key) => /^(draw(Arrays|Elements)|clear$|blit)/.test(key))) {
    const paint = prototype[name];
    prototype[name] = function (...given) {
      if (painting) paint.apply(this, given);
    };
  }
  if (!pixels) prototype.generateMipmap = () => undefined;
  const waiting = new Map();
  let [handle, exposing] = [0, false];
  window.requestAnimationFrame = (draw) => (waiting.set(++handle, draw), handle);
  window.cancelAnimationFrame = (given) => waiting.delete(given);
  const animate = () => {
    const immersed = Boolean(window.device?.activeSession);
    setTimeout(animate, immersed ? periods.headset : periods.monitor);
    if (handle > 0) painting = exposing;
    // A monitor's picture isn't drawn again until it changes, so a frame that went unpainted would be lost.
    if (pixels === true && !immersed && !exposing) return;
    for (const [key, draw] of [...waiting]) if (waiting.delete(key)) draw(performance.now());
  };
  animate();
  // This follows the page's own callback, while its picture is still there to be read.
  window.expose = (read) => {
    exposing = true;
    const frames = window.device?.activeSession ?? window;
    const exposed = new Promise((resolve) => frames.requestAnimationFrame((_, frame) => resolve(read(frame))));
    return exposed.finally(() => (exposing = false));
  };
}

/** The headless shell opens a page in half the time. Debian's needs the whole browser's software renderer. */
function findChromium() {
  const whole = findOnPath('chromium');
  if (!whole) throw new Error("chromium is not on the PATH: install it, or set CHROMIUM to a browser's path");
  return findOnPath('chromium-headless-shell') ?? whole;
}

function findOnPath(name) {
  for (const folder of process.env.PATH.split(delimiter)) {
    try {
      accessSync(join(folder, name), constants.X_OK);
      return join(folder, name);
    } catch {
      continue;
    }
  }
  return undefined;
}
