// The page's decoder of packed frames, for Node and for a page's own watcher.
import { readFile } from 'node:fs/promises';
import { transformWithEsbuild } from 'vite';

const source = await readFile(new URL('../../web/src/net/packed/unpacker.ts', import.meta.url), 'utf8');

/** A script that defines `packed`, with the module's exports. */
export const { code: unpackerScript } = await transformWithEsbuild(source, 'unpacker.ts', {
  format: 'iife',
  globalName: 'packed',
  footer: 'globalThis.packed = packed;',
});

export const { Unpacker, PACKED_FRAME } = new Function(`${unpackerScript} return packed;`)();
