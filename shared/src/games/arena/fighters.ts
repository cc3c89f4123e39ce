import { pullTrigger } from './blaster.ts';
import { think } from './bots/think.ts';
import type { World } from './declaration.ts';
import { moveFighter } from './movement.ts';
import type { ArenaTick } from './scratch.ts';
import { shoveOthers } from './shoving.ts';

/** Plays each fighter's input. A bot makes the same kind of input as a player, and obeys the same rules. */
export function driveFighters(world: World, tick: ArenaTick): void {
  const { settings, scratch } = tick;
  for (const fighter of scratch.roster) {
    const input = fighter.driver === 'player' ? tick.inputs[fighter.seat] : think(world, tick, fighter);
    const move = moveFighter(fighter, input, settings, scratch.terrain);
    shoveOthers(tick, fighter);
    if (move) tick.emit('moved', { fighter: fighter.id, move, x: fighter.x, y: fighter.y, z: fighter.z });
    pullTrigger(fighter, input, settings);
    if (fighter.shieldTicks > 0) fighter.shieldTicks -= 1;
    if (fighter.powerTicks > 0) fighter.powerTicks -= 1;
  }
}
