import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Two levels up from both server/src and dist/server. */
export const PROJECT_ROOT = join(import.meta.dirname, '..', '..');

/** All that two machines must agree on to play together. */
const RULES_FOLDERS = ['math', 'state', 'rules', 'space', 'games', 'protocol'].map(
  (name) => `shared/src/${name}`,
);

/** Set by the build. */
declare const BUILT_FINGERPRINT: string | undefined;

/** A hash of the rules' source. A page may join only a relay that has the same one. */
export function rulesFingerprint(root: string = PROJECT_ROOT): string {
  if (typeof BUILT_FINGERPRINT === 'string') return BUILT_FINGERPRINT;
  return hashSources(root, RULES_FOLDERS, /\.(ts|js|json)$/);
}

/** The same on every system: line ends, path separators and the order of a listing make no difference. */
export function hashSources(root: string, paths: readonly string[], included: RegExp = /./): string {
  const hash = createHash('sha256');
  for (const path of paths.flatMap((start) => filesUnder(root, start))) {
    if (!included.test(path) || path.endsWith('.test.ts')) continue;
    hash.update(`${path}\0${readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n')}\0`);
  }
  return hash.digest('hex').slice(0, 16);
}

function filesUnder(root: string, path: string): string[] {
  const stats = statSync(join(root, path), { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats ? [path] : [];
  const names = readdirSync(join(root, path)).filter(
    (name) => name !== 'node_modules' && !name.startsWith('.'),
  );
  return names.sort().flatMap((name) => filesUnder(root, `${path}/${name}`));
}
