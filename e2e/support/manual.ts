// The manual's pages, for the tests that check them and run their examples.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../../server/src/project-root.ts';
import { games } from '@lockstep-arena/shared/games/index.ts';

/** The manual describes the shipped games. A copy with other games keeps whatever docs it likes. */
export const HAS_SHIPPED_GAMES = games.map(({ id }) => id).join() === 'arena,sumo,outposts,crateball';

/** A page's first example starts within so many lines. */
const OPENING_LINES = 16;

/** Such as `views`, for docs/views.md. */
export function pageNames(): string[] {
  return readdirSync(join(PROJECT_ROOT, 'docs')).flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? []);
}

export function readText(path: string): string {
  return readFileSync(join(PROJECT_ROOT, path), 'utf8').replaceAll('\r\n', '\n');
}

/** The example that a page opens with, line by line. */
export function openingOf(page: string): string[] {
  const lines = readText(`docs/${page}.md`).split('\n');
  const start = lines.findIndex((line) => line.startsWith('```'));
  if (start < 0 || start >= OPENING_LINES)
    throw new Error(`docs/${page}.md needs an example in its first ${OPENING_LINES} lines.`);
  return lines.slice(start + 1, lines.indexOf('```', start + 1));
}

/** The path of the file that a page opens with, from the comment on its first line. */
export function openingFileOf(page: string): string {
  const path = /^\/\/ (\S+\.ts)$/.exec(openingOf(page)[0])?.[1];
  if (!path) throw new Error(`The first example of docs/${page}.md must start with // and its path.`);
  return path;
}

/** For an example that is run from outside the project. */
export function withKitByPath(source: string): string {
  return source.replace(/'@lockstep-arena\/shared(.*?)(\/index\.ts)?'/g, (_, entry: string) =>
    JSON.stringify(join(PROJECT_ROOT, 'shared/src', entry, 'index.ts')),
  );
}
