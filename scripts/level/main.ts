// `npm run level -- FILE.glb` writes the data that a game's rules import. See docs/levels.md.
import { resolve } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { writeLevel } from './write.ts';

const files = process.argv.slice(2);
if (files.length === 0 || files.some((file) => file.startsWith('-'))) {
  console.error('Usage:\n  npm run level -- client/src/games/ID/assets/NAME.glb');
  process.exit(2);
}
for (const file of files) {
  try {
    // npm runs this at the project's root, wherever it was typed.
    console.log(await writeLevel(PROJECT_ROOT, resolve(process.env.INIT_CWD ?? '', file)));
  } catch (error) {
    console.error(`${file}: ${(error as Error).message}`);
    process.exitCode = 1;
  }
}
