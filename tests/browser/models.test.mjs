// A model that is dropped on the page becomes a prop, and is drawn from its own meshes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cubeParts } from '../server/model.mjs';
import { until } from './page.mjs';
import { usePlayground } from './playground.mjs';

const open = usePlayground();

function drop(page, files) {
  const contents = Object.entries(files).map(([name, data]) => [name, [...Buffer.from(data)]]);
  return page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.getElementById('view').dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  }, contents);
}

/** Messages go after a few seconds, so `seen.status` keeps them all. */
function keepStatus() {
  const status = document.getElementById('model-status');
  window.seen.status = '';
  new MutationObserver(() => (window.seen.status += status.textContent)).observe(status, { childList: true });
}

/** The test's model is magenta, and nothing else is: not even its colliders. */
async function countMagenta(page) {
  const picture = await page.screenshot();
  return page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    return data.filter((red, i) => i % 4 === 0 && Math.min(red, data[i + 2]) > data[i + 1] + 120).length;
  }, picture.toString('base64'));
}

async function untilMagenta(page, wanted) {
  const deadline = Date.now() + 60_000;
  while (!wanted(await countMagenta(page))) assert.ok(Date.now() < deadline, `never came true: ${wanted}`);
}

test('a dropped .gltf names the file that it lacks, and with it is drawn until a reset', async (t) => {
  const { page } = await open(t, { viewport: { width: 480, height: 400 } });
  await until(page, (seen) => seen.self.head);
  // The page's own layers would cover much of so small a view.
  await page.$$eval('header, footer, .messages', (layers) => layers.forEach(({ style }) => (style.opacity = 0)));
  assert.equal(await countMagenta(page), 0);
  await page.evaluate(keepStatus);
  const { gltf, bin } = cubeParts({ size: 0.15, uri: 'data/my%20cube.bin' });

  await drop(page, { 'gift.gltf': JSON.stringify(gltf) });
  await until(page, (seen) => seen.status.includes('gift.gltf was not added: it needs my cube.bin'));
  await drop(page, { 'gift.gltf': JSON.stringify(gltf), 'my cube.bin': bin });
  await until(page, (seen) => seen.status.includes('Added gift.'));
  await until(page, (seen) => seen.frame.bodies.gift?.pose[1] > 0.8);
  await untilMagenta(page, (count) => count > 200);

  await page.dispatchEvent('#reset', 'click');
  await until(page, (seen) => !seen.frame.bodies.gift);
  await untilMagenta(page, (count) => count === 0);
  assert.deepEqual(page.errors, []);
});
