/// <reference types="vite/client" />
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { FrozenFiles, Shelf } from '../../../shared/src/replay/choose-rules.ts';
import { fingerprintOf, type Fingerprints } from '../../../shared/src/rules/fingerprints.ts';
import type { Game } from '../../../shared/src/rules/game.ts';
import { PROJECT_ROOT } from '../project-root.ts';

/** Set by the build, which then leaves out the tools that work them out. */
declare const BUILT_FINGERPRINTS: Fingerprints | undefined;

/** This project's rules, from its source or from its build. */
export async function projectShelf(games: readonly Game[]): Promise<Shelf> {
  if (typeof BUILT_FINGERPRINTS === 'object') {
    const frozen = import.meta.glob('../../../shared/src/games/*/frozen/*.js');
    return { games, frozen, fingerprintOf: (id) => fingerprintOf(BUILT_FINGERPRINTS, id) };
  }
  const { projectFingerprints } = await import('../fingerprint.ts');
  const frozen = frozenFilesIn(PROJECT_ROOT);
  return { games, frozen, fingerprintOf: (id) => fingerprintOf(projectFingerprints(), id) };
}

export function frozenFilesIn(root: string): FrozenFiles {
  const paths = readdirSync(join(root, 'shared/src/games'))
    .map((id) => `shared/src/games/${id}/frozen`)
    .filter((folder) => existsSync(join(root, folder)))
    .flatMap((folder) => readdirSync(join(root, folder)).map((name) => `${folder}/${name}`));
  const load = (path: string): Promise<unknown> =>
    import(/* @vite-ignore */ pathToFileURL(join(root, path)).href);
  return Object.fromEntries(paths.map((path) => [path, () => load(path)]));
}
