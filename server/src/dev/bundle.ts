// Node cannot load a module twice. So each version of the games is one new file, which imports the kit as it is.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build, type BuildFailure, formatMessages, type Plugin } from 'esbuild';
import type { Game } from '../../../shared/src/rules/game.ts';
import { deferEngines } from '../../../shared/src/state/engine.ts';
import { REGISTRY } from '../fingerprint.ts';
import { PROJECT_ROOT } from '../project-root.ts';

export const GAMES_FOLDER = join(PROJECT_ROOT, 'shared', 'src', 'games');

/** The referees inherit it. The watcher passes over node_modules. */
const FOLDER = (process.env.DEV_RULES_FOLDER ??= join(
  PROJECT_ROOT,
  'node_modules',
  '.cache',
  `rules-${process.pid}`,
));
const NEWEST = join(FOLDER, 'newest');

export interface Bundle {
  readonly url: string;
  /** What each of its files imports, by paths from the project's root. */
  readonly imports: Readonly<Record<string, readonly string[]>>;
}

let count = 0;

/** Rejects with the fault, and the line that has it. */
export async function bundleGames(): Promise<Bundle> {
  const outfile = join(FOLDER, `${++count}.mjs`);
  const { metafile } = await build({
    absWorkingDir: PROJECT_ROOT,
    entryPoints: [REGISTRY],
    outfile,
    bundle: true,
    format: 'esm',
    platform: 'node',
    sourcemap: 'inline',
    metafile: true,
    logLevel: 'silent',
    plugins: [leaveKitOut()],
  }).catch(async ({ errors }: BuildFailure) => {
    throw new SyntaxError((await formatMessages(errors, { kind: 'error' })).join('').trim());
  });
  const imports = Object.entries(metafile.inputs).map(([file, input]) => [
    file,
    input.imports.map(({ path }) => path),
  ]);
  return { url: pathToFileURL(outfile).href, imports: Object.fromEntries(imports) };
}

export async function importGames(url: string): Promise<readonly Game[]> {
  deferEngines();
  return (await import(url)).games;
}

/** From now on, referees open rooms on this one. */
export function publish({ url }: Bundle): void {
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${NEWEST}.next`, url);
  renameSync(`${NEWEST}.next`, NEWEST);
}

export function importNewestGames(): Promise<readonly Game[]> {
  return importGames(readFileSync(NEWEST, 'utf8'));
}

export function removeBundles(): void {
  rmSync(FOLDER, { recursive: true, force: true });
}

/** An edit of such a file restarts the dev server. */
export function isKit(path: string): boolean {
  const isIn = (folder: string): boolean => !relative(folder, path).startsWith('..');
  return isIn(join(PROJECT_ROOT, 'shared')) && !isIn(GAMES_FOLDER);
}

function leaveKitOut(): Plugin {
  return {
    name: 'leave-kit-out',
    setup({ onResolve, resolve }) {
      onResolve({ filter: /./ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
        if (pluginData) return undefined;
        const found = await resolve(path, { kind, importer, resolveDir, pluginData: true });
        const isOut =
          found.path.includes(`${sep}node_modules${sep}`) || (found.path !== '' && isKit(found.path));
        return isOut ? { path: pathToFileURL(found.path).href, external: true } : undefined;
      });
    },
  };
}
