// Holds the code to its layers: node tools/check-layers.mjs [ROOT]
import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

// A folder includes only itself and those above it, and app/ nothing of src/.
const LAYERS = [
  'include/tactus',
  'src/base',
  'src/physics',
  'src/rig',
  'src/room',
  'src/import',
  'src/props',
  'src/hold',
  'src/touch',
  'src/character',
  'src/player',
  'src/world',
  'app/wire',
  'app/store',
  'app/net',
  'app/voice',
  'app/speech',
  'app/mind',
  'app/server',
  'app/cli',
];
const CPP_LAYER = 'src/physics';
const TOPS = ['include', 'src', 'app'];

const root = process.argv[2] ?? fileURLToPath(new URL('..', import.meta.url));
const files = new Set(TOPS.flatMap(listCode));
const problems = [...files].flatMap(checkFile);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;

function listCode(folder) {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.isDirectory()) return listCode(path);
    return /\.(c|h|cc|cpp|cxx|hpp)$/.test(path) ? [path] : [];
  });
}

function layerOf(path) {
  return LAYERS.find((layer) => path.startsWith(`${layer}/`));
}

function checkFile(path) {
  const layer = layerOf(path);
  if (!layer) return [`${path}: its folder is not among the layers in tools/check-layers.mjs`];
  if (!/\.[ch]$/.test(path) && layer !== CPP_LAYER) return [`${path}: C++ belongs only in ${CPP_LAYER}`];

  const lines = readFileSync(join(root, path), 'utf8').split('\n');
  return lines.flatMap((line, index) => {
    const included = /^\s*#\s*include\s*["<]([^">]+)/.exec(line)?.[1];
    const problem = included && checkInclude(path, included);
    return problem ? [`${path}:${index + 1}: ${problem}`] : [];
  });
}

function checkInclude(path, included) {
  const layer = layerOf(path);
  if (included.startsWith('Jolt/') && layer !== CPP_LAYER) return `only ${CPP_LAYER} may include the engine`;

  const places = [posix.dirname(path), path.split('/')[0], ...TOPS];
  const target = places.map((folder) => posix.join(folder, included)).find((candidate) => files.has(candidate));
  if (!target) return null;
  if (path.startsWith('app/') && target.startsWith('src/')) return `app may not include ${target}: it isn't public`;
  return LAYERS.indexOf(layerOf(target)) > LAYERS.indexOf(layer) ? `${layer} may not include ${target}` : null;
}
