import type { View } from '@lockstep-arena/client';
import type { Board } from '@lockstep-arena/client/strategy';
import type { outpostsGame, Side } from '@lockstep-arena/shared/games/outposts/index.ts';

export type OutpostsBoard = Board<typeof outpostsGame>;

/** Undefined for someone who only watches. */
export function sideOf(view: View<typeof outpostsGame>, seat = view.seat): Readonly<Side> | undefined {
  return view.state.sides.find((side) => side.seat === seat);
}
