import type { Game } from '@lockstep-arena/shared';
import { arena } from './arena/index.ts';
import { crateballGame } from './crateball/index.ts';
import { outpostsGame } from './outposts/index.ts';
import { sumoGame } from './sumo/index.ts';

/** Every game's rules. The first is the one that a link without `game=` plays. */
export const games: readonly Game[] = [arena, sumoGame, outpostsGame, crateballGame];
