// By path: Vite's config imports this, and leaves a package to Node, which cannot read TypeScript.
import type { Game } from '../../../shared/src/rules/game.ts';
import { modeNames } from '../../../shared/src/rules/settings.ts';

/** What the menu needs from a game's rules. The build works it out, so that the menu downloads none. */
export interface MenuFacts {
  readonly modes: readonly string[];
  /** It has a choosable flag called `lobby`, which "Create a room" turns on. */
  readonly hasLobby: boolean;
}

export function menuFactsOf({ settings }: Game): MenuFacts {
  const { lobby } = settings;
  return {
    modes: modeNames(settings),
    hasLobby: Boolean(lobby?.isChoosable) && typeof lobby.initial === 'boolean',
  };
}
