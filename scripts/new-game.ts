// `npm run new-game -- NAME` copies the sumo game under a new name, and registers it on both sides.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { planNewGame } from './new-game-plan.ts';

const root = join(import.meta.dirname, '..');
const [id = '', ...rest] = process.argv.slice(2);

try {
  // Everything is worked out before anything is written, so a refusal leaves the project as it was.
  for (const [path, text] of await planNewGame(root, [id, ...rest].join(' '))) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
} catch (error) {
  console.error((error as Error).message);
  process.exit(2);
}

spawnSync(`npm run -s record-golden -- ${id}`, { cwd: root, shell: true, stdio: 'inherit' });
console.log(`
Rules:              shared/src/games/${id}/index.ts
Controls and view:  client/src/games/${id}/index.ts

Run \`npm run dev\`, and play at http://localhost:${process.env.PORT || 3000}/?game=${id}&room=${id.replaceAll('-', '').slice(0, 8).toUpperCase()}ROOM`);
