import type { Game, InputOf } from '@lockstep-arena/shared';
import type { Controls } from '../input/controls.ts';
import type { View } from './view.ts';

interface ClientDefinition<G extends Game, ButtonName extends string> {
  readonly title: string;
  /** One line for the menu. */
  readonly tagline: string;
  readonly controls: Controls<InputOf<G>, ButtonName>;
  /** Builds the scene and the HUD, once for each match. The kit disposes of both. */
  createView(view: View<G>): void;
}

/** With its types erased, so that the kit can hold any game. */
export interface ClientGame extends ClientDefinition<Game, string> {
  readonly game: Game;
}

/** Gives a game's rules their controls and their view. */
export function defineClient<G extends Game, ButtonName extends string>(
  game: G,
  definition: ClientDefinition<G, ButtonName>,
): ClientGame {
  return { game, ...definition } as unknown as ClientGame;
}
