// The lobby keeps the round's phase, number and winner, in a room without a lobby too.
import type { World } from './declaration.ts';

type Phased = Pick<World, 'lobbyPhase' | 'wave' | 'ticksLeft'>;

/** While players gather, the arena stands empty. */
export function isInLobby({ lobbyPhase }: Phased): boolean {
  return lobbyPhase === 'gathering' || lobbyPhase === 'countdown';
}

/** While the result shows, fighters still move, but nobody is hurt. */
export function isOver({ lobbyPhase }: Phased): boolean {
  return lobbyPhase === 'results';
}

/** A horde rests before each wave. */
export function isResting(world: Phased): boolean {
  return world.wave > 0 && world.ticksLeft > 0 && !isOver(world);
}

export function isFightOn(world: Phased): boolean {
  return world.lobbyPhase === 'playing' && !isResting(world);
}
