// By path: Vite's config imports this, and leaves a package to Node, which cannot read TypeScript.
import type { Game } from '../../../../shared/src/rules/game.ts';
import { modeNames } from '../../../../shared/src/rules/settings.ts';

/** What the menu needs from a game's rules. The build works it out, so that the menu downloads none. */
export interface MenuFacts {
  readonly modes: readonly string[];
  /** The link parameters that "Create a room" adds. */
  readonly whenCreated: Readonly<Record<string, string>>;
  readonly lasts: boolean;
}

export function menuFactsOf({ settings, rules }: Game): MenuFacts {
  const chosen = Object.entries(settings).flatMap(([name, { whenCreated }]) =>
    whenCreated === undefined ? [] : [[`set.${name}`, whenCreated]],
  );
  return {
    modes: modeNames(settings),
    whenCreated: Object.fromEntries(chosen),
    lasts: rules.lasts === true,
  };
}

/** Set by the build. */
declare const BUILT_MENU_FACTS: [gameId: string, MenuFacts][];

export function builtFactsOf(gameId: string): MenuFacts | undefined {
  return new Map(BUILT_MENU_FACTS).get(gameId);
}
