import type { ClientGame } from '../index.ts';
import { arenaClient } from './arena/index.ts';
import { sumoClient } from './sumo/index.ts';

/** Every game's controls and view. The first is the one that a link without `game=` plays. */
export const clientGames: readonly ClientGame[] = [arenaClient, sumoClient];
