import { defineConfig } from 'vite';

export default defineConfig({
  build: {
    outDir: '../build/web',
    emptyOutDir: true,
    target: 'es2022',
    // The page's content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
  },
});
