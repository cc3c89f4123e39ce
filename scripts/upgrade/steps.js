// Names the user's lines that the kit has outdated. Each step here is also under "At each version" in docs/upgrading.md.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importChecker } from './imports.js';
import { FROZEN, gameOf } from './owners.js';

/**
 * A step applies wherever `find` matches in a file that `in` matches, if `when` holds for the code of that
 * file's game, or of all games for a file that is in none. One that no edit can silence is listed only in an
 * upgrade from a version that `from` matches.
 */
const STEPS = [
  {
    find: /\bspreadsStacks\b/g,
    cure: 'Remove spreadsStacks. Stacks always spread.',
  },
  {
    from: /^0\.[12]\./,
    in: /^shared\/src\/games\/(?!.*\.test\.ts$)/,
    find: /\.separate\(\)/g,
    when: (game) => !game.includes('spreadsStacks'),
    cure: 'Stacks now spread here, so record this game again: npm run record-golden -- GAME',
  },
  {
    in: /^client\/src\/games\/index\.ts$/,
    find: /^import \{.*\} from '\.\/[^/]+\/index\.ts'/gm,
    cure: "In place of this client, list { game: { id: 'ID' }, title: '…', tagline: '…', download: () => import('./ID/index.ts') }.",
  },
  {
    in: /^client\/src\/games\/index\.ts$/,
    find: /\bClientGame\b/g,
    cure: 'Write GameEntry for ClientGame.',
  },
  {
    find: /^ {2}(title|tagline):(?<=\bdefineClient\(.*\n( .*\n|\n)*.*)/gm,
    cure: "Move this to the game's entry in client/src/games/index.ts.",
  },
  {
    from: /^0\.[12]\./,
    in: /^client\/src\/games\//,
    find: /\bdefineClient\(/g,
    when: (game) =>
      /\b(aim|predict|addNamePlates|playSound)\b/.test(game) &&
      !/^ {2}players:|followCamera|addBoard/m.test(game),
    cure: "If each player has a row, name its table: players: 'TABLE'. The kit no longer guesses where to aim and listen from.",
  },
  {
    find: /\bmemoryBytes\b(?<=\bengineUsage\b[^]*)/g,
    cure: 'engineUsage() no longer gives memoryBytes. In Node, read process.memoryUsage().external.',
  },
  {
    in: /^e2e\/bench\//,
    find: /\bReport\b(?=.* from '.*\/benchmark\.ts')/g,
    cure: 'Write Findings for Report.',
  },
  {
    in: /^(?!\w+\/src\/games\/)/,
    find: /\broundEnded\b/g,
    when: (games) => !games.includes('roundEnded'),
    cure: 'No game has the event roundEnded now. Write result.',
  },
];

/** Each as `FILE:LINE: cure`. Files that are just as the kit has them are passed over. */
export function linesToChange(copy, kitFiles, oldVersion) {
  const paths = ['.env', ...copy.list('ls-files', '-z', '--', '*.ts', '*.tsx')].filter(
    (path) => !FROZEN.test(path) && existsSync(join(copy.folder, path)),
  );
  const read = (path) => readFileSync(join(copy.folder, path), 'latin1').replaceAll('\r\n', '\n');
  const texts = new Map(paths.map((path) => [path, read(path)]));
  const checkImports = importChecker(texts, kitFiles);
  const isOf = (game, path) => (game ? gameOf(path) === game : gameOf(path));
  const codeOf = (game) => paths.flatMap((path) => (isOf(game, path) ? texts.get(path) : [])).join('\n');
  const steps = STEPS.filter(({ from }) => from?.test(oldVersion) ?? true);

  return [...texts]
    .filter(([path, text]) => text !== kitFiles.get(path)?.text)
    .flatMap(([path, text]) => {
      const found = steps
        .filter((step) => step.in?.test(path) ?? true)
        .flatMap(({ find, when, cure }) =>
          [...text.matchAll(find)]
            .filter(() => when?.(codeOf(gameOf(path))) ?? true)
            .map(({ index }) => ({ index, cure })),
        );
      return [...checkImports(path), ...found]
        .sort((a, b) => a.index - b.index)
        .map(({ index, cure }) => `${path}:${text.slice(0, index).split('\n').length}: ${cure}`);
    });
}
