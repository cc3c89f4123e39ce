// `npm run freeze`: keeps a game's rules as they are, or as they were at a commit, for the files that they made.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { Freezer, type FrozenFile } from './freeze-bundle.ts';

const USAGE = `Usage: npm run freeze -- [GAME] [--from REF]

Writes the rules of one game, or of all, to shared/src/games/ID/frozen/, where their replays find them.
  --from REF   the rules of a commit, tag or branch, in place of those in the working tree`;

/** npm runs scripts from the project's root. */
const project = process.cwd();
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'freeze-')));
try {
  const options = { from: { type: 'string' }, help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length > 1) throw new Error(USAGE);
  if (values.help) console.log(USAGE);
  else await freeze(positionals[0], values.from);
} catch (error) {
  console.error(`Nothing was frozen. ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

async function freeze(gameId: string | undefined, ref: string | undefined): Promise<void> {
  const freezer = new Freezer(ref === undefined ? project : checkOut(ref), project);
  const ids = await freezer.gameIds();
  if (gameId !== undefined && !ids.includes(gameId))
    throw new Error(
      `There is no game '${gameId}'${ref ? ` at ${ref}` : ''}. The games are: ${ids.join(', ')}.`,
    );
  // A game that has been deleted since is frozen only if it is asked for.
  const isWanted = (id: string): boolean =>
    gameId ? id === gameId : !freezer.hasFolder(id) || existsSync(join(project, 'shared/src/games', id));
  const files = await Promise.all(ids.filter(isWanted).map((id) => freezer.freeze(id)));
  files.forEach(write);
}

function write({ path, text, warnings }: FrozenFile): void {
  const target = join(project, path);
  const isThere = existsSync(target) && readFileSync(target, 'utf8') === text;
  mkdirSync(dirname(target), { recursive: true });
  if (!isThere) writeFileSync(target, text);
  console.log(`${isThere ? 'Already frozen:' : 'Froze'} ${path}`);
  for (const warning of warnings)
    console.log(
      `Warning: ${warning} If its files do not verify, freeze it in a checkout with its own packages.`,
    );
}

/** Copies the project at a commit to the scratch folder, through an index of its own. Returns its root there. */
function checkOut(ref: string): string {
  const env = { ...process.env, GIT_INDEX_FILE: join(scratch, 'index') };
  const git = (...args: string[]): string =>
    execFileSync('git', args, { cwd: project, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  try {
    git('read-tree', git('rev-parse', '--verify', '--end-of-options', `${ref}^{tree}`));
  } catch {
    throw new Error(`git finds no commit '${ref}' in this project's history.`);
  }
  git('checkout-index', '--all', `--prefix=${scratch}/source/`);
  const root = join(scratch, 'source', git('rev-parse', '--show-prefix'));
  // As npm links a workspace. Otherwise its name would lead to today's source.
  const link = join(
    root,
    'node_modules',
    JSON.parse(readFileSync(join(root, 'shared/package.json'), 'utf8')).name,
  );
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(join(root, 'shared'), link, 'junction');
  return root;
}
