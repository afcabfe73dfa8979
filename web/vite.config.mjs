import { readFileSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { defineConfig } from 'vite';

const PAGES = ['index', 'home', 'join', 'admin'];
const BUNDLED_LICENCES = ['three/LICENSE', '@pixiv/three-vrm/LICENSE', '@webxr-input-profiles/assets/LICENSE.md'];

/** The MIT licence asks that its notice go with every copy. */
const licences = {
  name: 'licences',
  generateBundle() {
    const read = (path) => `${path}\n\n${readFileSync(new URL(`../node_modules/${path}`, import.meta.url), 'utf8')}`;
    this.emitFile({ type: 'asset', fileName: 'licences.txt', source: BUNDLED_LICENCES.map(read).join('\n\n') });
  },
};

/**
 * three.js blurs the room that shiny things reflect with 256 samples for each texel, and has no setting for that.
 * Without a graphics card it takes seconds. It filters each sample to suit their number, so fewer look the same.
 */
const fewerSamples = {
  name: 'fewer samples',
  transform(code, id) {
    if (!id.endsWith('/three.module.js')) return undefined;
    const setting = 'const GGX_SAMPLES = 256;';
    if (!code.includes(setting)) this.error(`three.js no longer has "${setting}"`);
    return { code: code.replace(setting, 'const GGX_SAMPLES = 32;'), map: null };
  },
};

const CODINGS = {
  br: (bytes) => promisify(brotliCompress)(bytes),
  gz: (bytes) => promisify(gzip)(bytes, { level: 9 }),
};
/** Bytes. Less fits in a packet as it is. */
const WORTH_COMPRESSING = 1000;

/** Puts compressed copies beside each file, of which the server sends the best that a browser takes. */
const compressed = {
  name: 'compressed',
  async writeBundle({ dir }, bundle) {
    const copy = async (path) => {
      const bytes = await readFile(path);
      if (bytes.length < WORTH_COMPRESSING) return;
      for (const [ending, compress] of Object.entries(CODINGS)) {
        await writeFile(`${path}.${ending}`, await compress(bytes));
      }
    };
    await Promise.all(Object.keys(bundle).map((name) => copy(join(dir, name))));
  },
};

export default defineConfig({
  plugins: [licences, fewerSamples, compressed],
  build: {
    outDir: '../build/web',
    emptyOutDir: true,
    rollupOptions: { input: PAGES.map((page) => fileURLToPath(new URL(`${page}.html`, import.meta.url))) },
    target: 'es2022',
    // The page's content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1200,
  },
});
