import { defineGame, ONE } from '../../index.ts';
import { declaration, SEATS } from './declaration.ts';
import { moveFighter } from './movement.ts';
import { Terrain } from './terrain.ts';

export const arena = defineGame({
  id: 'arena',
  seats: SEATS,
  ...declaration,
  prepare: (settings) => new Terrain(settings),

  step({ fighters }, tick) {
    for (const fighter of fighters) if (tick.leaves.includes(fighter.seat)) fighters.remove(fighter);
    for (const seat of tick.joins) {
      const { x, z } = tick.random.pick(tick.settings.spawns);
      fighters.add({ seat, x: x * ONE, z: z * ONE, health: tick.settings.maxHealth });
    }
    for (const fighter of fighters)
      moveFighter(fighter, tick.inputs[fighter.seat], tick.settings, tick.scratch);
  },
});

// What a view needs.
export { fighterActionLength, isFree, monsterActionLength, slashPhase, type SlashPhase } from './actions.ts';
export { aimToAngle, angleToAim } from './aim.ts';
export * from './body.ts';
export * from './declaration.ts';
export { monsterTraits, type Traits, type TraitsByKind } from './monster-traits.ts';
export { type Move, moveFighter } from './movement.ts';
export { surfaceOf, Terrain } from './terrain.ts';
