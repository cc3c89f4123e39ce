// For the build, the dev server, `freeze` and tests. The built relay and page hold only the result.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { extname, join } from 'node:path';
import { buildSync, type Loader, transformSync } from 'esbuild';
import type { Fingerprints } from '../../shared/src/rules/fingerprints.ts';
import { PROJECT_ROOT } from './project-root.ts';

export const REGISTRY = 'shared/src/games/index.ts';
const SIMULATION = 'shared/src/rules/simulation.ts';
const PROTOCOL = [
  'shared/src/protocol/chat.ts',
  'shared/src/protocol/frame-codec.ts',
  'shared/src/protocol/messages.ts',
  'shared/src/protocol/problems.ts',
  'shared/src/protocol/public-rooms.ts',
  'shared/src/protocol/read-client.ts',
  'shared/src/protocol/socket-parser.ts',
  'shared/src/protocol/state-codec.ts',
];
/** With what they import, these are all that two machines must agree on to play together. */
export const RULES_ENTRY_POINTS: readonly string[] = [REGISTRY, SIMULATION, ...PROTOCOL];

const LOADERS: Readonly<Record<string, Loader>> = { '.ts': 'ts', '.mts': 'ts', '.js': 'js', '.mjs': 'js' };

/** What each file imports. All are paths from the project's root, with forward slashes. */
export type Imports = ReadonlyMap<string, readonly string[]>;

/** A game's rules, or all games'. */
export interface RulesSource {
  /** The files that export the game. */
  readonly entryPoints: readonly string[];
  readonly files: readonly string[];
  readonly fingerprint: string;
}

let ownFingerprints: Fingerprints | undefined;

export function projectFingerprints(root?: string): Fingerprints {
  if (root === undefined) return (ownFingerprints ??= projectFingerprints(PROJECT_ROOT));
  return fingerprintsFrom(root, readImports(root, RULES_ENTRY_POINTS), new Map());
}

/** `known` has the hashes of files that have not changed, and gets the others'. */
export function fingerprintsFrom(root: string, imports: Imports, known: Map<string, string>): Fingerprints {
  const { registry, byFolder } = sourcesIn(root, imports, known);
  return {
    protocol: hashRules(root, filesFrom(PROTOCOL, imports), known),
    games: Object.fromEntries([...byFolder].map(([folder, { fingerprint }]) => [folder, fingerprint])),
    registry: registry.fingerprint,
  };
}

/** Works on the source of any release. `nodePaths` has its packages, if they are not under `root`. */
export function rulesSources(root: string, nodePaths: string[]): ReturnType<typeof sourcesIn> {
  return sourcesIn(root, readImports(root, [REGISTRY, SIMULATION], nodePaths));
}

/** Every file that the games and the protocol import, however indirectly. */
export function rulesFiles(root: string): string[] {
  return [...readImports(root, RULES_ENTRY_POINTS).keys()];
}

/** Comments, types, layout, line ends, and where the installer has put a package make no difference. */
export function hashRules(root: string, files: readonly string[], known = new Map<string, string>()): string {
  const lines = files.map((path) => {
    if (!known.has(path)) known.set(path, sha256(codeOf(root, path)));
    return `${path.split('node_modules/').at(-1)} ${known.get(path)}`;
  });
  return sha256([...new Set(lines)].sort().join('\n')).slice(0, 16);
}

function sourcesIn(
  root: string,
  imports: Imports,
  known = new Map<string, string>(),
): { registry: RulesSource; byFolder: Map<string, RulesSource> } {
  const sourceOf = (entryPoints: readonly string[]): RulesSource => {
    const files = filesFrom([...entryPoints, SIMULATION], imports);
    return { entryPoints, files, fingerprint: hashRules(root, files, known) };
  };
  const folderOf = (path: string): string | undefined => /^shared\/src\/games\/([^/]+)\//.exec(path)?.[1];
  // A registry that calls or builds something may shape any game, so then none can be told from the others.
  const onlyLists = !/[({]/.test(codeOf(root, REGISTRY).replace(/(import|export)[^;]*from"[^"]*"/g, ''));
  const listed = onlyLists ? [...new Set(imports.get(REGISTRY))] : [];
  const byFolder = new Map<string, RulesSource>();
  for (const folder of listed.map(folderOf))
    if (folder) byFolder.set(folder, sourceOf(listed.filter((path) => folderOf(path) === folder)));
  return { registry: sourceOf([REGISTRY]), byFolder };
}

function filesFrom(entryPoints: readonly string[], imports: Imports): string[] {
  const files = new Set(entryPoints);
  for (const file of files) for (const imported of imports.get(file) ?? []) files.add(imported);
  return [...files];
}

export function readImports(root: string, entryPoints: readonly string[], nodePaths: string[] = []): Imports {
  const imports = new Map<string, string[]>();
  // A package may give the page one file and the relay another, or swap a file for nothing in the browser.
  const isFile = (path: string): boolean => !path.startsWith('(disabled):');
  for (const platform of ['browser', 'node'] as const) {
    const { metafile } = buildSync({
      absWorkingDir: root,
      entryPoints: [...entryPoints],
      nodePaths,
      platform,
      external: ['node:*', ...builtinModules],
      loader: { '.wasm': 'empty' },
      format: 'esm',
      bundle: true,
      splitting: true,
      metafile: true,
      write: false,
      outdir: 'unwritten',
      logLevel: 'silent',
    });
    for (const [file, input] of Object.entries(metafile.inputs)) {
      const paths = input.imports.flatMap(({ path, external }) => (external || !isFile(path) ? [] : path));
      if (isFile(file)) imports.set(file, [...(imports.get(file) ?? []), ...paths]);
    }
  }
  return imports;
}

function codeOf(root: string, path: string): string {
  const bytes = readFileSync(join(root, path));
  const loader = path.includes('node_modules/') ? undefined : LOADERS[extname(path)];
  // Latin-1 keeps every byte apart.
  if (!loader) return bytes.toString('latin1').replaceAll('\r\n', '\n');
  return transformSync(bytes.toString(), { loader, minifyWhitespace: true, legalComments: 'none' }).code;
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
