// What a game tells the tests about playing it, for whatever random play would never reach.
import type { Random } from '../math/random.ts';
import type { CommandValues } from '../rules/commands.ts';
import type { CommandsOf, Game, InputOf, ReadonlyStateOf, SettingsOf } from '../rules/game.ts';
import type { ScriptedMatch, ScriptOptions } from './scripted-match.ts';

/** What one seat knows before one frame. */
export interface Turn<G extends Game> {
  readonly seat: number;
  readonly frame: number;
  readonly state: ReadonlyStateOf<G>;
  readonly settings: SettingsOf<G>;
  /** The test's own, and not the match's. */
  readonly random: Random;
  send<Type extends keyof CommandsOf<G> & string>(
    type: Type,
    values: CommandValues<CommandsOf<G>[Type]>,
  ): void;
}

export interface WayToPlay<G extends Game> {
  /** Plays the opening by hand, such as a ready screen. It may read the state, but not write it. */
  script?(match: ScriptedMatch<G>): void;
  /** Returns a seat's input for the next frame, or undefined to leave that frame to random play. */
  player?(turn: Turn<G>): Partial<InputOf<G>> | undefined;
}

export interface TestMatchOptions<G extends Game = Game>
  extends Pick<ScriptOptions, 'seed' | 'settings'>, WayToPlay<G> {
  /** After the script. */
  readonly seconds?: number;
  /** How many seats players come to and go from; all, if left out. */
  readonly seats?: number;
}

export interface TestPlan<G extends Game = Game> extends WayToPlay<G> {
  /** More matches for the sync test. Each has the plan's script and player, unless it gives its own. */
  readonly scenes?: readonly TestMatchOptions<G>[];
  /** What is declared but need not be reached, as the sync test names it. */
  readonly unreachable?: readonly string[];
}

/** The tests find a plan as the default export of `test-plan.ts`, in the game's folder. */
export function defineTestPlan<G extends Game>(_game: G, plan: TestPlan<G>): TestPlan {
  return plan as object as TestPlan;
}
