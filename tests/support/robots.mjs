// The built-in avatar's variants, which docs/robot.md lists.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const GENERATOR = fileURLToPath(new URL('../../tools/robot/', import.meta.url));
const CACHE = fileURLToPath(new URL('../../.cache/robots/', import.meta.url));

/** The path of a variant, such as "short.vrm". They are made once for each version of the generator. */
export function robotPath(name) {
  const hash = createHash('sha256');
  for (const file of readdirSync(GENERATOR).sort()) hash.update(readFileSync(join(GENERATOR, file)));
  const folder = join(CACHE, hash.digest('hex').slice(0, 16));
  if (!existsSync(join(folder, name))) {
    // Made elsewhere and then moved, so that a test running beside this one never reads half a file.
    mkdirSync(folder, { recursive: true });
    const draft = mkdtempSync(join(folder, 'draft-'));
    execFileSync(process.execPath, [join(GENERATOR, 'main.mjs'), '--variants', draft]);
    for (const file of readdirSync(draft)) renameSync(join(draft, file), join(folder, file));
  }
  return join(folder, name);
}
