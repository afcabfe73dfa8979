import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default [
  { ignores: ['build/', 'build-*/', '.deps/', '.cache/'] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ['web/**/*.ts'] })),
  {
    files: ['web/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.mjs'], languageOptions: { globals: globals.node } },
  // These hand functions to a page, to run there.
  { files: ['tests/browser/**/*.mjs', 'bench/cases/client.mjs', 'tools/screenshot.mjs', 'tools/strips/draw.mjs'], languageOptions: { globals: globals.browser } },
  { rules: { eqeqeq: 'error', 'prefer-const': 'error' } },
];
