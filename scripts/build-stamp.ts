// A stamp says what a build was made from: a hash, then the files that it read outside the workspaces.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Hashed whole, since a new file can change a build too, as in client/public. */
const SOURCES = ['shared', 'server', 'client', 'package.json', 'tsconfig.base.json', 'scripts/build.ts'];

/** `readFiles` are paths from `root`, with forward slashes. `options` is whatever else went into the build. */
export function makeStamp(root: string, readFiles: readonly string[], options: string): string {
  const sources = new Set(SOURCES.flatMap((path) => filesUnder(root, path)));
  const others = [...new Set(readFiles)].filter((path) => !sources.has(path) && isFile(root, path)).sort();
  const hash = createHash('sha256').update(options);
  for (const path of [...sources, ...others])
    hash.update(`\0${path}\0`).update(readFileSync(join(root, path)));
  return [hash.digest('hex'), ...others].join('\n');
}

export function isCurrent(stamp: string, root: string, options: string): boolean {
  return stamp === makeStamp(root, stamp.split('\n').slice(1), options);
}

function isFile(root: string, path: string): boolean {
  return statSync(join(root, path), { throwIfNoEntry: false })?.isFile() ?? false;
}

function filesUnder(root: string, path: string): string[] {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return readdirSync(join(root, path))
    .filter((name) => name !== 'node_modules' && !name.endsWith('.test.ts'))
    .sort()
    .flatMap((name) => filesUnder(root, `${path}/${name}`));
}
