import { defineClient } from '@lockstep-arena/client';
import { arena } from '@lockstep-arena/shared/games/arena/index.ts';
import { controls } from './controls.ts';
import { createArenaView } from './view.ts';

export const arenaClient = defineClient(arena, {
  controls,
  players: 'fighters',
  // The map picker imports the view, so the view is given it from here.
  createView: (view) => createArenaView(view, () => import('./maps/picker.ts')),
});
