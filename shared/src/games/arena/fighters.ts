import type { Participant } from '@lockstep-arena/shared/lobby';
import { pullTrigger } from './blaster.ts';
import type { Arena, World } from './declaration.ts';
import { moveFighter } from './movement.ts';
import type { ArenaTick } from './scratch.ts';
import { shoveOthers } from './shoving.ts';
import { spawn } from './spawning.ts';

export function addFighter(world: World, { seat, team }: Participant<Arena>, tick: ArenaTick): void {
  const fighter = world.fighters.add({ seat, team: Math.max(0, team) });
  if (fighter) spawn(world, tick, fighter);
}

export function removeFighter({ fighters }: World, { seat }: Participant<Arena>): void {
  for (const fighter of fighters) if (fighter.seat === seat) fighters.remove(fighter);
}

/** Draws this tick's order, which settles every tie: who takes a pickup, whose shot lands first. */
export function shuffleRoster({ fighters }: World, { scratch, random }: ArenaTick): void {
  const { roster, fighterIn } = scratch;
  let count = 0;
  for (const fighter of fighters) {
    const place = random.between(0, count);
    roster[count++] = roster[place];
    roster[place] = fighterIn[fighter.seat] = fighter;
  }
  roster.length = count;
}

/** Plays each fighter's input. A bot's is among them, and obeys the same rules. */
export function driveFighters(tick: ArenaTick): void {
  const { settings, scratch } = tick;
  for (const fighter of scratch.roster) {
    const input = tick.inputs[fighter.seat];
    const move = moveFighter(fighter, input, settings, scratch.terrain);
    shoveOthers(tick, fighter);
    if (move) tick.emit('moved', { fighter: fighter.id, move, x: fighter.x, y: fighter.y, z: fighter.z });
    pullTrigger(fighter, input, settings);
    if (fighter.shieldTicks > 0) fighter.shieldTicks -= 1;
    if (fighter.powerTicks > 0) fighter.powerTicks -= 1;
  }
}
