import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { PROJECT_ROOT } from '../server/src/project-root.ts';
import { describe, expect, it } from 'vitest';
import { HAS_SHIPPED_GAMES, openingOf, pageNames, readText } from './support/manual.ts';

/** Every other page has a test of its own name in e2e/slow/manual.test.ts. */
const RUN_ELSEWHERE = {
  assets: 'e2e/tests/assets/site/index.html',
  backend: 'server/src/backend/leaderboard.test.ts',
  effects: 'e2e/tests/assets/site/index.html',
  inspector: 'e2e/inspector.test.ts',
  languages: 'e2e/slow/shipping.test.ts',
  page: 'e2e/slow/shipping.test.ts',
  saves: 'e2e/saves-page.test.ts',
  shipping: 'e2e/slow/shipping.test.ts',
  maps: 'e2e/tests/arena/editor.spec.ts',
  'one-screen': 'e2e/tests/arena/one-screen.spec.ts',
  upgrading: 'e2e/slow/upgrade.test.ts',
};

const proseOf = (file: string): string => readText(file).replace(/^```[^]*?^```/gm, '');
const linksIn = (file: string): string[] =>
  [...proseOf(file).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);

/** As GitHub makes them from the headings. */
function anchorsIn(file: string): string[] {
  return [...proseOf(file).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(link: string, from: string): boolean {
  const [path, anchor] = link.split('#');
  const file = path ? posix.join(posix.dirname(from), path) : from;
  return existsSync(join(PROJECT_ROOT, file)) && (!anchor || anchorsIn(file).includes(anchor));
}

describe.runIf(HAS_SHIPPED_GAMES)('the manual', () => {
  const pages = HAS_SHIPPED_GAMES ? pageNames() : [];
  const files = ['README.md', ...pages.map((page) => `docs/${page}.md`)];

  it.each(pages)('opens %s.md with an example that a test runs', (page) => {
    expect(openingOf(page)).not.toEqual([]);
    const mention = new RegExp(`\\b${page}\\.(md|example)|openingOf\\('${page}'\\)`);
    const runner = RUN_ELSEWHERE[page];
    if (runner) expect(readText(runner), runner).toMatch(mention);
    else expect(readText('e2e/slow/manual.test.ts').match(/(?<=test\(')[\w-]+(?=\.md)/g)).toContain(page);
  });

  it('lists every page in the README', () => {
    expect(files.slice(1).filter((file) => !linksIn('README.md').includes(file))).toEqual([]);
  });

  it.each(files)('has no broken link in %s', (file) => {
    expect(linksIn(file).filter((link) => !leadsSomewhere(link, file))).toEqual([]);
  });

  // Upgrade steps also name what earlier releases had.
  it.each(files.filter((file) => file !== 'docs/upgrading.md'))(
    'names in %s only paths and npm scripts that exist',
    (file) => {
      const paths =
        proseOf(file).match(/(?<=`)(client|shared|server|e2e|scripts|lint)\/[\w./-]+(?=`)/g) ?? [];
      // The reader makes these.
      const isShipped = (path: string): boolean =>
        !/robot-tag|\/ID\b|games\/common|client\/public/.test(path);
      expect(paths.filter((path) => isShipped(path) && !existsSync(join(PROJECT_ROOT, path)))).toEqual([]);

      const { scripts } = JSON.parse(readText('package.json'));
      const named = readText(file).match(/(?<=npm run )[\w:-]+/g) ?? [];
      expect(named.filter((script) => !(script in scripts))).toEqual([]);
    },
  );
});
