import type { Hello } from '../protocol/messages.ts';
import { Refusal } from '../protocol/problems.ts';
import { fingerprintOf, type Fingerprints } from '../rules/fingerprints.ts';
import type { Game } from '../rules/game.ts';
import { chooseSettings, SettingError } from '../rules/settings.ts';
import type { Match } from '../rules/simulation.ts';

export type MatchRequest = Omit<Match, 'seed'>;

/** Two machines can play a game together if this is equal, whatever their other games are. */
export function versionOf(fingerprints: Fingerprints, gameId: string): string {
  return `${fingerprints.protocol}-${fingerprintOf(fingerprints, gameId)}`;
}

export function findGame(games: readonly Game[], gameId: string): Game {
  const game = games.find(({ id }) => id === gameId);
  if (!game) throw new Refusal('UNKNOWN_GAME', `The games are: ${games.map(({ id }) => id).join(', ')}.`);
  return game;
}

/** The game and settings that a hello asks for. Throws if they are not on offer. */
export function readMatchRequest(games: readonly Game[], { gameId, choices }: Hello): MatchRequest {
  const game = findGame(games, gameId);
  const offered = choosableNames(game);
  const unknown = Object.keys(choices).find((name) => !offered.includes(name));
  if (unknown !== undefined) {
    throw new SettingError(`A link cannot set '${unknown}'. It can set: ${offered.join(', ') || 'nothing'}.`);
  }
  return { game, settings: chooseSettings(game.settings, choices) };
}

/** Equal for matches that quick play treats as the same: one game, with the same choices. */
export function kindOf({ game, settings }: MatchRequest): string {
  return JSON.stringify([game.id, ...choosableNames(game).map((name) => settings[name])]);
}

function choosableNames({ settings }: Game): string[] {
  return Object.keys(settings).filter((name) => settings[name].isChoosable);
}
