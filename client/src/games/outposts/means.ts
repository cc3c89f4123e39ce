import {
  BUILDINGS,
  buildingsLeftFor,
  SQUAD_SIZE,
  UNITS,
} from '@lockstep-arena/shared/games/outposts/index.ts';
import { type OutpostsView, sideOf } from './side.ts';

export interface Means {
  readonly seat: number;
  gold: number;
  army: number;
  buildingsLeft: number;
  /** The cells that are about to be built on. */
  readonly sites: number[];
}

/** What the player will have once the orders that are on their way have landed. */
export function meansOf(view: OutpostsView): Means {
  const { seat = 0, gold = 0, army = 0 } = sideOf(view) ?? {};
  const means: Means = { seat, gold, army, buildingsLeft: buildingsLeftFor(view.state, seat), sites: [] };
  for (const order of view.pendingCommands) {
    if (order.type === 'train') {
      means.gold -= UNITS[order.kind].cost;
      means.army += SQUAD_SIZE;
    } else if (order.type === 'build') {
      means.gold -= BUILDINGS[order.kind].cost;
      means.buildingsLeft -= 1;
      means.sites.push(order.cell);
    }
  }
  return means;
}

export function mostOf(kind: 'wall' | 'tower', { gold, buildingsLeft }: Means): number {
  return Math.min(buildingsLeft, Math.floor(gold / BUILDINGS[kind].cost));
}
