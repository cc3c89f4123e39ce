import type { Game, InputOf } from '@lockstep-arena/shared';
import { type Controls, NO_CONTROLS } from '../input/controls.ts';
import type { TableName, View } from './view.ts';

interface ClientDefinition<G extends Game, ButtonName extends string, Loaded> {
  /** Leave it out for a game with no sticks or buttons, which reads pointers with `view.listen`. */
  readonly controls?: Controls<InputOf<G>, ButtonName>;
  /** The table that has each player's own row. The cursor aims from that row, and sounds are heard from it. */
  readonly players?: TableName<G, { seat: number }>;
  /** Fetches what the game cannot start without, once for each page. `onProgress` takes 0 to 1. */
  load?(onProgress: (share: number) => void): Promise<Loaded>;
  /** Builds the scene and the HUD, once for each match. The kit disposes of both. */
  createView(view: View<G>, loaded: Loaded): void;
}

/** With its types erased, so that the kit can hold any game. */
export interface ClientGame extends Omit<ClientDefinition<Game, string, unknown>, 'players'> {
  readonly game: Game;
  readonly controls: Controls<InputOf<Game>>;
  readonly players?: string;
}

/** Gives a game's rules their controls and their view. */
export function defineClient<G extends Game, ButtonName extends string, Loaded = undefined>(
  game: G,
  definition: ClientDefinition<G, ButtonName, Loaded>,
): ClientGame {
  const { controls = NO_CONTROLS } = definition;
  return { ...definition, game, controls } as unknown as ClientGame;
}
