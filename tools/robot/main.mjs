// Makes the built-in avatar, or its variants for tests. docs/robot.md describes them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeRobot } from './robot.mjs';
import { VARIANTS } from './variants.mjs';
import { writeVrm1 } from './vrm.mjs';

const [first, second, ...extra] = process.argv.slice(2);

try {
  if (first === '--variants' && second && !extra.length) {
    mkdirSync(second, { recursive: true });
    const robot = makeRobot();
    for (const [name, write] of Object.entries(VARIANTS)) writeFileSync(join(second, name), write(robot));
  } else if (first && !first.startsWith('-') && !second) {
    writeFileSync(first, writeVrm1(makeRobot()));
  } else {
    console.error('usage: node tools/robot/main.mjs FILE.vrm\n       node tools/robot/main.mjs --variants FOLDER');
    process.exitCode = 2;
  }
} catch (error) {
  // A file that can't be written needs no stack trace.
  if (!(error instanceof Error && 'syscall' in error)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
