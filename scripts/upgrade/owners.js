// Decides which files an upgrade leaves alone. docs/upgrading.md has the same as a table.
import { RECORD } from './base.js';

const IN_GAMES = /^(?:shared|client)\/src\/games\//;
const IN_A_GAME = /^(?:shared|client)\/src\/games\/([^/]+)\//;
const NAMED_AFTER_GAME = /^(?:e2e\/(?:tests|slow|bench)|docs(?:\/images)?|scripts(?=\/.+\/))\/([^/.]+)/;
export const FROZEN = /^shared\/src\/games\/[^/]+\/frozen\//;
/** These follow the kit only until the user edits them. */
const STARTERS = [
  'README.md',
  'server/src/hooks.ts',
  'client/src/hooks.ts',
  'client/src/games/index.test.ts',
  'shared/src/games/sync.test.ts',
];

/** The game in whose two folders a file lies. */
export function gameOf(path) {
  return IN_A_GAME.exec(path)?.[1];
}

function gamesIn(files) {
  return new Set([...files.keys()].flatMap((path) => gameOf(path) ?? []));
}

export function decideOwners({ base, own, next }) {
  const [oldGames, ownGames, newGames] = [base, own, next].map(gamesIn);
  const isEdited = (path) => own.get(path)?.text !== base.get(path)?.text;
  const editedPaths = [...own.keys(), ...base.keys()].filter((path) => isEdited(path) && !FROZEN.test(path));
  const editedGames = new Set(editedPaths.map(gameOf));
  const keptGames = [...ownGames].filter((game) => oldGames.has(game) && newGames.has(game));
  const followingGames = keptGames.filter((game) => !editedGames.has(game));

  function isUsers(path) {
    if (path === RECORD) return true;
    if (STARTERS.includes(path)) return isEdited(path);
    if (FROZEN.test(path) && own.has(path)) return true;
    const isDeleted = base.has(path) && !own.has(path);
    const name = gameOf(path) ?? NAMED_AFTER_GAME.exec(path)?.[1];
    if (followingGames.includes(name)) return isDeleted;
    if (IN_GAMES.test(path) || oldGames.has(name) || newGames.has(name)) return true;
    // A game of the user's may share its name with a page or a test of the kit's.
    if (ownGames.has(name) && own.has(path) && !base.has(path)) return true;
    return isDeleted && path.startsWith('docs/');
  }

  const notes = [
    ...keptGames.map((game) =>
      followingGames.includes(game)
        ? `${game} is now the kit's newest, as you never edited it.`
        : `${game} stays as it is, as it differs from the kit's.`,
    ),
    ...[...newGames]
      .filter((game) => game !== 'common' && !ownGames.has(game) && !oldGames.has(game))
      .map((game) => `The kit has a new game, ${game}. docs/upgrading.md says how to take it.`),
  ];
  return { isUsers, notes };
}
