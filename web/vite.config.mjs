import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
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

export default defineConfig({
  plugins: [licences],
  build: {
    outDir: '../build/web',
    emptyOutDir: true,
    rollupOptions: { input: PAGES.map((page) => fileURLToPath(new URL(`${page}.html`, import.meta.url))) },
    target: 'es2022',
    // The page's content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1200,
  },
});
