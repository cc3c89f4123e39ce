import type { Game, InputOf } from '@lockstep-arena/shared';
import type { Controls } from '../input/controls.ts';
import type { View } from './view.ts';

interface ClientDefinition<G extends Game, ButtonName extends string, Loaded> {
  readonly title: string;
  /** One line for the menu. */
  readonly tagline: string;
  readonly controls: Controls<InputOf<G>, ButtonName>;
  /** Fetches what the game cannot start without, once for each page. `onProgress` takes 0 to 1. */
  load?(onProgress: (share: number) => void): Promise<Loaded>;
  /** Builds the scene and the HUD, once for each match. The kit disposes of both. */
  createView(view: View<G>, loaded: Loaded): void;
}

/** With its types erased, so that the kit can hold any game. */
export interface ClientGame extends ClientDefinition<Game, string, unknown> {
  readonly game: Game;
}

/** Gives a game's rules their controls and their view. */
export function defineClient<G extends Game, ButtonName extends string, Loaded = undefined>(
  game: G,
  definition: ClientDefinition<G, ButtonName, Loaded>,
): ClientGame {
  return { game, ...definition } as unknown as ClientGame;
}
