// Sparks, flashes and marks on the ground. docs/effects.md describes it.
export { addEffects, type Effects, type EffectsOptions } from './effects.ts';
export type { Particle } from './particle.ts';
export { fan, type KitShape, type Shape } from './shapes.ts';
