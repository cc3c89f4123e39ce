// In a circle of imports, no file can be read, tested or taken out without the others.
import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

/** A translation is passed over: it takes its type from the file that downloads it. */
const RELATIVE_IMPORT = /(?:from |import |import\()'(?!\.\/zh\.ts)(\.[^']+\.tsx?)'/g;

/** Follows every import, of types and on demand too, and returns the files that it reached. */
function follow(file: URL, trail: string[] = [], reached = new Set<string>()): Set<string> {
  if (trail.includes(file.href)) throw new Error([...trail, file.href].join('\nimports '));
  if (reached.has(file.href)) return reached;
  reached.add(file.href);
  for (const [, path] of readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT))
    follow(new URL(path, file), [...trail, file.href], reached);
  return reached;
}

it.each(['./index.ts', './editor/index.ts', '../../../../shared/src/games/arena/index.ts'])(
  'no circle of imports is reached from %s',
  (entry) => expect(follow(new URL(entry, import.meta.url)).size).toBeGreaterThan(20),
);
