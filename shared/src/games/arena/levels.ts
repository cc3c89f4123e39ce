import { quotient } from '@lockstep-arena/shared';
import type { Fighter, UPGRADES } from './declaration.ts';

/** What each level of an upgrade adds to the value that it changes, in percent. */
export const PERCENT_A_LEVEL = {
  haste: 10,
  rapid: -16,
  punch: 40,
  burst: 20,
  reach: 25,
  armor: -15,
  agile: -20,
} as const;

/** The value for a fighter with their level of that upgrade. A fighter who has left has none. */
export function upgraded(
  value: number,
  fighter: Readonly<Fighter> | undefined,
  upgrade: (typeof UPGRADES)[number],
): number {
  const level = fighter?.[upgrade] ?? 0;
  return level === 0 ? value : quotient(value * (100 + level * PERCENT_A_LEVEL[upgrade]) + 50, 100);
}
