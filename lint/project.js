// Where things are in the project. Every path here starts at its root, and has forward slashes.
import { readFileSync } from 'node:fs';
import { posix, relative, resolve, sep } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

/** @type {{ folder: string, name: string, exports?: Record<string, string> }[]} */
const WORKSPACES = ['shared', 'client', 'server'].map((folder) => ({
  folder,
  ...JSON.parse(readFileSync(resolve(ROOT, folder, 'package.json'), 'utf8').trim()),
}));

/** The file of each public entry point, by the name that imports it. */
export const ENTRY_POINTS = new Map(
  WORKSPACES.flatMap(({ folder, name, exports = {} }) =>
    Object.entries(exports)
      .filter(([key]) => !key.includes('*'))
      .map(([key, file]) => [posix.join(name, key), posix.join(folder, file)]),
  ),
);

/** @param {string} path */
export function fromRoot(path) {
  return relative(ROOT, path).replaceAll(sep, '/');
}

/**
 * The file that an import names; empty for a package from outside.
 * @param {string} importer
 * @param {string} specifier
 */
export function importedPath(importer, specifier) {
  const [name] = specifier.split('?');
  if (name.startsWith('.')) return posix.join(posix.dirname(importer), name);
  const workspace = WORKSPACES.find((candidate) => name.startsWith(`${candidate.name}/`));
  const inside = workspace && posix.join(workspace.folder, 'src', name.slice(workspace.name.length));
  return ENTRY_POINTS.get(name) ?? inside ?? '';
}

/**
 * The name of the folder under `games` or `modules` that holds a file, on either side.
 * @param {'games' | 'modules'} ring
 * @param {string} path
 */
export function folderIn(ring, path) {
  return new RegExp(`^\\w+/src/${ring}/([^/.]+)(/|$)`).exec(path)?.[1];
}

/**
 * Whether this is a test, or a helper of tests: `test-*.ts`, or a file in a `testing` folder.
 * @param {string} path
 */
export function isTestCode(path) {
  return /\.test\.ts$|\/test-[^/]+$|\/testing\//.test(path);
}
