// In a circle of imports, no part can be read, tested or taken out without the others.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { fromRoot, importedPath, ROOT } from './project.js';

type Import = [importer: string, imported: string];

const IMPORT = /^(?:import|export)\b[^;'"]*?\bfrom '([^']+)'|^import '([^']+)'|\bimport\('([^']+)'\)/gm;
/** The user's files may do as they like, and a test may use whatever it needs. */
const NOT_THE_KIT = /\/src\/games\/|^\w+\/src\/hooks\.ts$|\.test\.ts$/;

function importsIn(file: string, text: string): Import[] {
  return [...text.matchAll(IMPORT)].map(([, ...names]) => [file, importedPath(file, names.join(''))]);
}

function kitImports(): Import[] {
  const sources = ['shared', 'client', 'server'].flatMap((side) => {
    const folder = join(ROOT, side, 'src');
    const names = readdirSync(folder, { recursive: true, encoding: 'utf8' });
    return [
      ...names.map((name) => join(folder, name)),
      ...readdirSync(join(ROOT, side)).map((name) => join(ROOT, side, name)),
    ];
  });
  return sources
    .filter((path) => /\.tsx?$/.test(path))
    .flatMap((path) => importsIn(fromRoot(path), readFileSync(path, 'utf8')))
    .filter((pair) => pair.every((path) => path && !NOT_THE_KIT.test(path)));
}

/**
 * Each circle, as the imports that make it. An import joins the two neighbours, files or folders, at which its
 * paths part: `a/b/c.ts` importing `a/d.ts` joins `a/b` to `a/d.ts`.
 */
function circlesIn(imports: Import[]): string[][] {
  const graph = new Map<string, Map<string, string>>();
  for (const pair of imports) {
    const [from, to] = pair.map((path) => path.split('/'));
    const depth = from.findIndex((part, index) => part !== to[index]) + 1 || from.length;
    const [start, end] = [from, to].map((parts) => parts.slice(0, depth).join('/'));
    graph.set(start, (graph.get(start) ?? new Map()).set(end, pair.join(' imports ')));
  }
  const circles: string[][] = [];
  const done = new Set<string>();
  function visit(node: string, trail: string[], steps: string[]): void {
    if (trail.includes(node)) circles.push(steps.slice(trail.indexOf(node)));
    else if (!done.has(node)) {
      for (const [next, step] of graph.get(node) ?? []) visit(next, [...trail, node], [...steps, step]);
      done.add(node);
    }
  }
  for (const node of graph.keys()) visit(node, [], []);
  return circles;
}

it("finds no circle among the kit's files and folders, type imports included", () => {
  const imports = kitImports();
  expect(imports.length).toBeGreaterThan(100);
  expect(circlesIn(imports)).toEqual([]);
});

it('would find one between two files, and one between two folders whose files make none', () => {
  const files = {
    'relay/room.ts': "import {\n  Judge,\n} from './judge.ts';",
    'relay/judge.ts': "import type { Room } from './room.ts';",
    'view/a.ts': "export * from '../input/a.ts';",
    'input/b.ts': "type B = import('../view/b.ts').B;",
    'shell/a.ts': "import '../view/a.ts';\nimport '../input/b.ts';",
  };
  expect(circlesIn(Object.entries(files).flatMap(([file, text]) => importsIn(file, text)))).toEqual([
    ['relay/room.ts imports relay/judge.ts', 'relay/judge.ts imports relay/room.ts'],
    ['view/a.ts imports input/a.ts', 'input/b.ts imports view/b.ts'],
  ]);
});
