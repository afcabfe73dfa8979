import assert from 'node:assert/strict';
import { test } from 'node:test';
import { pointAt, until } from './page.mjs';
import { positionOf, usePlayground } from './playground.mjs';

const open = usePlayground();

/** Counts the sounds that start, and the uses of the outline's shader. */
function watchOutput() {
  const output = (window.output = { sounds: 0, outlines: 0 });
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (...args) {
    output.sounds += Number(this.buffer.getChannelData(0).some((sample) => sample > 0.1));
    return start.apply(this, args);
  };
  const { useProgram } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.useProgram = function (program) {
    const shaders = program ? this.getAttachedShaders(program) : [];
    output.outlines += Number(shaders.some((shader) => this.getShaderSource(shader).includes('SHADER_NAME outline')));
    return useProgram.call(this, program);
  };
}

test('the mouse highlights, acquires and throws a far prop, which is heard landing', async (t) => {
  const { page } = await open(t, { prepare: (blank) => blank.addInitScript(watchOutput) });
  // In so small a window the toolbar lies over the shelf.
  await page.locator('header').evaluate((header) => (header.style.display = 'none'));
  const [x, y, z] = await positionOf(page, 'book');
  assert.deepEqual(await page.evaluate(() => window.output), { sounds: 0, outlines: 0 });
  await pointAt(page, [x, y, z]);
  await page.getByText('lift Book').waitFor();
  await until(page, () => window.output.outlines > 0);

  await page.mouse.down();
  await until(page, ({ self }) => self.right.interactor.holding === 'book');
  await page.mouse.wheel(0, 600);
  await until(page, ({ frame }, from) => frame.bodies.book.pose[2] > from + 0.8, z);

  const before = await page.evaluate(() => window.output.sounds);
  await page.keyboard.press('KeyT');
  await until(page, ({ events }) => events.some(({ type, speed }) => type === 'thrown' && speed > 5));
  await until(page, (_, count) => window.output.sounds > count, before);
  assert.deepEqual(page.errors, []);
});
