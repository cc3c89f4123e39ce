import type { Game } from '../rules/game.ts';
import { modeNames } from '../rules/settings.ts';

export interface GameMode {
  readonly game: Game;
  /** Such as `arena-horde`, or only the game's id if it has no modes. */
  readonly name: string;
  /** The settings that choose it, as a link gives them. */
  readonly settings: Readonly<Record<string, string>>;
}

/** A game without modes counts as one. */
export function modesOf(game: Game): GameMode[] {
  const modes = modeNames(game.settings).map((mode) => ({
    game,
    name: `${game.id}-${mode}`,
    settings: { mode },
  }));
  return modes.length > 0 ? modes : [{ game, name: game.id, settings: {} }];
}
