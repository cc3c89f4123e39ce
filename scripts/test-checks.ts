// What `npm test` runs. The commands are for any shell, so they quote only with double quotes.
import { existsSync } from 'node:fs';
import type { Game } from '../shared/src/rules/game.ts';
import { modesOf } from '../shared/src/testing/modes.ts';

export interface Check {
  readonly name: string;
  readonly command: string;
}

/** In stages. The checks of a stage run together, once those of the stage before have passed. */
export function checksOf(words: readonly string[], games: readonly Game[]): Check[][] {
  if (words.length === 0) return ALL_CHECKS;
  const game = games.find(({ id }) => id === words.join(' '));
  if (game) return checksOfGame(game);
  throw new Error(
    `There is no game '${words.join(' ')}'. shared/src/games/index.ts has: ${games.map(({ id }) => id).join(', ')}.\n` +
      'Usage: npm test -- [GAME]\nFor one test file: npm run test:unit -- PART_OF_ITS_PATH',
  );
}

const ALL_CHECKS: Check[][] = [
  [
    { name: 'lint', command: 'npm run --silent lint' },
    { name: 'types', command: 'npm run --silent typecheck' },
  ],
  [
    { name: 'unit tests', command: 'npm run --silent test:unit' },
    { name: 'live match', command: 'npm run --silent test:e2e -- --grep @quick' },
  ],
];

function checksOfGame(game: Game): Check[][] {
  const folders = ['shared', 'client'].map((side) => `${side}/src/games/${game.id}/`).filter(existsSync);
  const paths = folders.join(' ');
  // The tests that every game gets have its id in their titles, or the name of one of its modes.
  const names = new Set([game.id, ...modesOf(game).map(({ name }) => name)]);
  const title = `(^|[ '])(${[...names].join('|')})[ ']`;
  return [
    [
      {
        name: 'lint',
        command: `npx oxlint --deny-warnings ${paths} && npx prettier --check --log-level warn ${paths}`,
      },
      { name: 'types', command: 'npx tsc -p shared && npx tsc -p client' },
      { name: 'rule tests', command: `npm run --silent test:unit -- ${paths} client/src/games/index.test` },
    ],
    [
      {
        name: 'sync test and golden replays',
        command: `npx vitest run --project "unit*" --reporter verbose --hideSkippedTests games/sync.test e2e/golden/ -t "${title}"`,
      },
      { name: 'live match', command: `npm run --silent test:e2e -- three-engines --grep @game:${game.id}:` },
    ],
  ];
}
