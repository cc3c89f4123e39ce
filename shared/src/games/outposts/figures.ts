import type { Building, Post, Unit } from './declaration.ts';
import type { GameTick } from './scratch.ts';

/** Counts what a side has brought down or taken, for whoever plays it now. The result shows these figures. */
export function credit(seat: number, prize: Unit | Building | Post, tick: GameTick): void {
  for (const { figures } of tick.players.filter((player) => player.seat === seat)) {
    if ('claimant' in prize) figures.captures += 1;
    else if ('journey' in prize) figures.kills += 1;
    else if (prize.kind === 'base') figures.bases += 1;
  }
}
