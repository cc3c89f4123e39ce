import type { Game } from '../rules/game.ts';

export interface GameMode {
  readonly game: Game;
  /** Such as `arena-horde`, or only the game's id if it has no modes. */
  readonly name: string;
  /** The settings that choose it, as a link gives them. */
  readonly settings: Readonly<Record<string, string>>;
}

/** A game's modes are the options of its `mode` setting. A game without one counts as one mode. */
export function modesOf(game: Game): GameMode[] {
  const modes = game.settings.mode?.options?.map((mode) => ({
    game,
    name: `${game.id}-${mode}`,
    settings: { mode },
  }));
  return modes ?? [{ game, name: game.id, settings: {} }];
}
