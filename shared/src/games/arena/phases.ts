import type { World } from './declaration.ts';

type Phased = Pick<World, 'lobbyPhase' | 'wave' | 'ticksLeft'>;

/** While the result shows. */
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
