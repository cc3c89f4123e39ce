// `npm run new-game -- NAME [--from TEMPLATE]` copies a game under a new name, and registers it on both sides.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { planNewGame, USAGE } from './new-game-plan.ts';

const root = join(import.meta.dirname, '..');

function readArguments(): { id: string; from: string | undefined } {
  const { positionals, values } = parseArgs({ options: { from: { type: 'string' } }, strict: false });
  const unknown = Object.keys(values).find((name) => name !== 'from');
  if (unknown) throw new Error(`There is no option '${unknown}'. Usage:\n  ${USAGE}`);
  // Without the `--`, npm keeps `--from=TEMPLATE` for itself, and passes it on in this variable.
  const from = values.from ?? process.env.npm_config_from;
  return { id: positionals.join(' '), from: typeof from === 'boolean' ? '' : from };
}

async function makeGame(): Promise<string> {
  const { id, from } = readArguments();
  // Everything is worked out before anything is written, so a refusal leaves the project as it was.
  for (const [path, content] of await planNewGame(root, id, from)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return id;
}

const id = await makeGame().catch((error: Error) => {
  console.error(error.message);
  process.exit(2);
});

spawnSync(`npm run -s record-golden -- ${id}`, { cwd: root, shell: true, stdio: 'inherit' });
console.log(`
Rules:              shared/src/games/${id}/index.ts
Controls and view:  client/src/games/${id}/index.ts
Title and tagline:  client/src/games/index.ts

Run \`npm run dev\`, and play at http://localhost:${process.env.PORT || 3000}/?game=${id}&room=${id.replaceAll('-', '').slice(0, 8).toUpperCase()}ROOM
Check it with \`npm test -- ${id}\`.`);
