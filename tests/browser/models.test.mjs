// A model that is dropped on the page becomes a prop, and is drawn from its own meshes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cubeParts } from '../server/model.mjs';
import { until, untilPicture } from './page.mjs';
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
function untilMagenta(page, wanted) {
  return untilPicture(page, (pixels) => wanted(pixels.filter(([r, g, b]) => Math.min(r, b) > g + 120).length));
}

test('a dropped .gltf names the file that it lacks, and with it is drawn until a reset', async (t) => {
  const { page } = await open(t, { pixels: true, viewport: { width: 480, height: 400 } });
  await until(page, (seen) => seen.self.head);
  await untilMagenta(page, (count) => count === 0);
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
