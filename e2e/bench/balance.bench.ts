// Bots play seeded rounds against each other: is every side as good as any other, and is a hard bot better than an easy one?
// It takes a game's id, `--rounds N`, and `--only fairness` or `--only levels`.
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import type { Game } from '@lockstep-arena/shared';
import { games } from '@lockstep-arena/shared/games/index.ts';
import { roundContest } from '@lockstep-arena/shared/lobby';
import { type Contest, ScriptedMatch } from '@lockstep-arena/shared/testing';
import { modesOf } from '../../shared/src/testing/modes.ts';
import { type Benchmark, median, rounded } from './benchmark.ts';

const LONGEST_ROUND_SECONDS = 3600;

interface Played {
  readonly sides: readonly number[];
  readonly hardSide: number;
  readonly winner: number | undefined;
  readonly reason: string;
  readonly seconds: number;
}

/** In a duel each side in turn is the hard one, and the others are easy. */
function playRound(game: Game, contest: Contest, seed: number, isDuel: boolean): Played {
  const settings = { ...contest.settings, ...(isDuel && contest.duelSettings) };
  const match = new ScriptedMatch(game, { seed, settings }).run();
  const sides = contest.sidesOf(match.state).toSorted((a, b) => a - b);
  if (sides.length < 2)
    throw new Error(`${game.id} has no two sides of bots. Give its contest settings that do.`);
  const hardSide = sides[seed % sides.length];
  if (isDuel)
    for (const side of sides) contest.setLevel(match.state, side, side === hardSide ? 'hard' : 'easy');
  for (let frames = 1; frames < LONGEST_ROUND_SECONDS * game.framesPerSecond; frames++) {
    const end = contest.endOf(match.state);
    if (end) {
      match.simulation.dispose();
      return { sides, hardSide, ...end, seconds: frames / game.framesPerSecond };
    }
    match.run();
  }
  throw new Error(
    `A round of ${game.id} with the seed ${seed} did not end in an hour. If bots cannot win that mode, list the others as contests.`,
  );
}

function percent(rounds: readonly Played[], counts: (round: Played) => boolean): number {
  return rounded((100 * rounds.filter(counts).length) / rounds.length, 1);
}

function fairnessOf(rounds: readonly Played[]): Record<string, string | number> {
  const [{ sides }] = rounds;
  const decided = rounds.filter(({ winner }) => winner !== undefined);
  if (decided.length === 0) throw new Error('Every round was a draw.');
  const shares = sides.map((side) => percent(decided, ({ winner }) => winner === side));
  const reasons = [...new Set(rounds.map(({ reason }) => reason))].sort();
  return {
    'wins by side, %': shares.join(' / '),
    pointsOverShare: rounded(Math.max(...shares) - 100 / sides.length, 1),
    'draws, %': percent(rounds, ({ winner }) => winner === undefined),
    'endings, %': reasons
      .map((each) => `${each} ${percent(rounds, ({ reason }) => reason === each)}`)
      .join(', '),
    medianSeconds: Math.round(median(rounds.map(({ seconds }) => seconds))),
  };
}

/** The default export of its `contests.ts`. A game with rounds and bots needs none: each of its modes is one. */
async function contestsOf(game: Game): Promise<readonly Contest[]> {
  const url = new URL(`../tests/${game.id}/contests.ts`, import.meta.url);
  if (existsSync(url)) return (await import(url.href)).default;
  if (!('botLevel' in game.settings && 'lobbyPlayers' in game.state)) return [];
  return modesOf(game).map(({ settings }) => roundContest({ name: settings.mode ?? '', settings }));
}

export const run: Benchmark = async (args) => {
  const options = { rounds: { type: 'string', default: '200' }, only: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const count = Number(values.rounds);
  if (!Number.isInteger(count) || count < 1) throw new Error('--rounds must be a whole number, from 1.');
  if (![undefined, 'fairness', 'levels'].includes(values.only))
    throw new Error('--only takes fairness or levels.');
  const unknown = positionals.find((id) => !games.some((game) => game.id === id));
  if (unknown)
    throw new Error(`There is no game '${unknown}'. There are: ${games.map(({ id }) => id).join(', ')}.`);

  const rows: Record<string, string | number>[] = [];
  for (const game of games.filter(({ id }) => positionals.length === 0 || positionals.includes(id))) {
    const contests = await contestsOf(game);
    if (contests.length === 0)
      console.error(`${game.id} needs e2e/tests/${game.id}/contests.ts. See docs/bots.md.`);
    for (const contest of contests) {
      const play = (isDuel: boolean): Played[] =>
        Array.from({ length: count }, (_, index) => playRound(game, contest, index + 1, isDuel));
      const isWonByHard = ({ winner, hardSide }: Played): boolean => winner === hardSide;
      rows.push({
        game: [game.id, contest.name].filter(Boolean).join(' '),
        ...(values.only !== 'levels' && fairnessOf(play(false))),
        ...(values.only !== 'fairness' && { hardWinsPercent: percent(play(true), isWonByHard) }),
      });
    }
  }
  if (rows.length === 0) throw new Error('There was nothing to measure.');
  return { rows };
};
