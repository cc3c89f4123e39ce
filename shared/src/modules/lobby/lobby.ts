import type { Fields, Game, Schema } from '@lockstep-arena/shared';
import { LobbyParts } from './parts.ts';
import { type Choices, type GameSettings, type LobbyOptions, planOf } from './plan.ts';
import { defineRoundGame } from './rounds/game.ts';
import type { Nothing, OwnDeclaration, RoundRules, WithRounds } from './rounds/rules.ts';

export function defineLobby<
  S extends GameSettings = Nothing,
  const C extends Choices = Nothing,
  I extends Fields = Fields,
>(options: LobbyOptions<S, C, I>): Lobby<C, S, I> {
  return new Lobby(planOf(options));
}

export class Lobby<
  C extends Choices = Choices,
  S extends GameSettings = GameSettings,
  I extends Fields = Fields,
> extends LobbyParts<C> {
  /** Only for its type, which `WithRounds` reads. */
  declare readonly declared: { input: I; settings: S };

  /** Makes a whole game, with this lobby's seats, input and settings, out of the rules of one round. */
  game<
    D extends Schema['state'],
    E extends Schema['events'] = Nothing,
    K extends Game['commands'] = Nothing,
    P extends Fields = Nothing,
    R extends Fields = Nothing,
    const Reason extends string = never,
    Scratch = undefined,
  >(
    definition: OwnDeclaration<D, E, K, P, R, Reason> &
      RoundRules<WithRounds<Lobby<C, S, I>, Required<OwnDeclaration<D, E, K, P, R, Reason>>>, Scratch>,
  ): Omit<Game, keyof Schema> & WithRounds<Lobby<C, S, I>, Required<OwnDeclaration<D, E, K, P, R, Reason>>> {
    // The types are checked up to here. Inside, the wrapper holds any game.
    return defineRoundGame(this, definition as never) as never;
  }
}
