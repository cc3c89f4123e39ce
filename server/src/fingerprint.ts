// For the build, the dev server and tests. The built relay and page hold only the result.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { PROJECT_ROOT } from './project-root.ts';

export { PROJECT_ROOT };

/** With what they import, these are all that two machines must agree on to play together. */
export const RULES_ENTRY_POINTS: readonly string[] = [
  'shared/src/games/index.ts',
  'shared/src/rules/simulation.ts',
  'shared/src/protocol/chat.ts',
  'shared/src/protocol/frame-codec.ts',
  'shared/src/protocol/messages.ts',
  'shared/src/protocol/problems.ts',
  'shared/src/protocol/public-rooms.ts',
  'shared/src/protocol/socket-parser.ts',
  'shared/src/protocol/state-codec.ts',
];

let ownFingerprint: string | undefined;

/** A hash of the rules' source. A page may join only a relay that has the same one. */
export function rulesFingerprint(root?: string): string {
  if (root !== undefined) return hashRules(root, rulesFiles(root));
  return (ownFingerprint ??= rulesFingerprint(PROJECT_ROOT));
}

/** Every file that the rules import, however indirectly, as a path from `root` with forward slashes. */
export function rulesFiles(root: string): string[] {
  // A package may give the page one file and the relay another.
  const files = (['browser', 'node'] as const).flatMap((platform) => {
    const { metafile } = buildSync({
      absWorkingDir: root,
      entryPoints: [...RULES_ENTRY_POINTS],
      platform,
      external: ['node:*', ...builtinModules],
      format: 'esm',
      bundle: true,
      metafile: true,
      write: false,
      outdir: 'unwritten',
      logLevel: 'silent',
    });
    // A package may also swap a file for nothing in the browser.
    return Object.keys(metafile.inputs).filter((path) => !path.startsWith('(disabled):'));
  });
  return [...new Set(files)];
}

/** The same on every system: line ends, and where the installer has put a package, make no difference. */
export function hashRules(root: string, files: readonly string[]): string {
  const lines = files.map((path) => {
    // Latin-1 keeps every byte apart.
    const content = readFileSync(join(root, path), 'latin1').replaceAll('\r\n', '\n');
    return `${path.split('node_modules/').at(-1)} ${sha256(content)}`;
  });
  return sha256([...new Set(lines)].sort().join('\n')).slice(0, 16);
}

function sha256(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
