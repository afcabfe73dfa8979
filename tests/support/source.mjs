import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';

const require = createRequire(import.meta.url);
/** Vite's own compiler, which by itself starts in a tenth of the time. */
export const esbuild = createRequire(require.resolve('vite'))('esbuild');

/** Packages are left to Node, so that a test and the client share one three.js. A `?url` is only its text. */
const packages = {
  name: 'packages',
  setup(build) {
    build.onResolve({ filter: /[?&]url$/ }, ({ path }) => ({ path, namespace: 'url' }));
    build.onLoad({ filter: /./, namespace: 'url' }, ({ path }) => ({ contents: path, loader: 'text' }));
    build.onResolve({ filter: /^[@a-z]/ }, async ({ path, kind, resolveDir, pluginData: again }) => {
      if (again) return undefined;
      const found = await build.resolve(path, { kind, resolveDir, pluginData: true });
      return { errors: found.errors, path: pathToFileURL(found.path).href, external: true };
    });
  },
};

export function sourcePath(path) {
  return fileURLToPath(new URL(`../../web/src/${path}`, import.meta.url));
}

/** Imports one of the client's TypeScript modules into Node, by its path under web/src. */
export async function importSource(path) {
  const options = { bundle: true, write: false, format: 'esm', target: 'es2022', loader: { '.css': 'empty' } };
  const { outputFiles } = await esbuild.build({ entryPoints: [sourcePath(path)], plugins: [packages], ...options });
  const code = `${outputFiles[0].text}\n//# sourceURL=${pathToFileURL(sourcePath(path))}`;
  return import(`data:text/javascript;base64,${Buffer.from(code).toString('base64')}`);
}
