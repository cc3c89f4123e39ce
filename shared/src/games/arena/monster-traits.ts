import { type Fixed, fx } from '@lockstep-arena/shared';
import type { Monster, Settings } from './declaration.ts';

export interface Traits {
  readonly radius: Fixed;
  readonly height: Fixed;
  readonly health: number;
  readonly speed: Fixed;
  readonly damage: number;
  readonly reach: Fixed;
  readonly windUpTicks: number;
  readonly recoveryTicks: number;
}

export type TraitsByKind = Readonly<Record<Monster['kind'], Traits>>;

/** Gathers each kind's tuning. Call it once and keep the result. */
export function monsterTraits(settings: Settings): TraitsByKind {
  const traits = (kind: Monster['kind'], radius: Fixed, height: Fixed): Traits => ({
    radius,
    height,
    health: settings[`${kind}Health`],
    speed: settings[`${kind}Speed`],
    damage: settings[`${kind}Damage`],
    reach: settings[`${kind}Reach`],
    windUpTicks: settings[`${kind}WindUpTicks`],
    recoveryTicks: settings[`${kind}RecoveryTicks`],
  });
  return {
    swarmer: traits('swarmer', fx('0.35'), fx('0.9')),
    spitter: traits('spitter', fx('0.45'), fx('1.4')),
    brute: traits('brute', fx('0.75'), fx('2.4')),
  };
}
