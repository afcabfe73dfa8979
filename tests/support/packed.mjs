// The page's decoder of packed frames, for Node and for a page's own watcher.
import { readFile } from 'node:fs/promises';
import { esbuild, sourcePath } from './source.mjs';

const source = await readFile(sourcePath('net/packed/unpacker.ts'), 'utf8');

/** A script that defines `packed`, with the module's exports. */
export const { code: unpackerScript } = await esbuild.transform(source, {
  loader: 'ts',
  format: 'iife',
  globalName: 'packed',
  footer: 'globalThis.packed = packed;',
});

export const { Unpacker, PACKED_FRAME } = new Function(`${unpackerScript} return packed;`)();
