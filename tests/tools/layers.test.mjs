import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { temporaryFolder } from '../support/folder.mjs';

const check = fileURLToPath(new URL('../../tools/check-layers.mjs', import.meta.url));

const SOUND = {
  'include/tactus/core.h': '#include <stdint.h>',
  'src/base/array.h': '#include "tactus/core.h"',
  'src/physics/jolt/port.cpp': '#include <Jolt/Jolt.h>\n#include "base/array.h"',
  'src/world/world.h': '#include "base/array.h"',
  'app/wire/frame.h': '#include "tactus/core.h"',
  'app/cli/cli.h': '#include "wire/frame.h"',
};

const UNSOUND = {
  'include/tactus/leak.h': '#include "base/array.h"',
  'src/base/upward.c': '#include "world/world.h"',
  'src/base/relative.c': '#  include "../world/world.h"',
  'src/world/engine.c': '#include <Jolt/Jolt.h>',
  'src/world/tick.cpp': '',
  'src/stray/file.c': '',
  'app/wire/upward.c': '#include <cli/cli.h>',
  'app/cli/private.c': '#include "base/array.h"',
};

async function runCheck(t, files) {
  const root = await temporaryFolder(t);
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), text);
  }
  const { status, stderr } = spawnSync(process.execPath, [check, root], { encoding: 'utf8' });
  return { status, named: (stderr.match(/^[^:\n]+/gm) ?? []).sort() };
}

test('the layering check names exactly the files that break a rule', async (t) => {
  assert.deepEqual(await runCheck(t, SOUND), { status: 0, named: [] });
  assert.deepEqual(await runCheck(t, { ...SOUND, ...UNSOUND }), { status: 1, named: Object.keys(UNSOUND).sort() });
});
