import { ONE, quotient } from '@lockstep-arena/shared';
import { setAction } from './actions.ts';
import { PAD_RADIUS } from './body.ts';
import type { Fighter, Settings } from './declaration.ts';
import type { Terrain } from './terrain.ts';

/** Throws a fighter who stands on a pad along the arc that ends at the pad's target. */
export function launchFromPad(fighter: Fighter, settings: Settings, terrain: Terrain): boolean {
  if (!fighter.isGrounded || fighter.action === 'dead' || fighter.padRestTicks > 0) return false;
  const { x, y, z } = fighter;
  const { pads, padFlightTicks: ticks, gravity } = settings;
  for (let index = 0; index < pads.length; index++) {
    const pad = pads[index];
    const dx = pad.x * ONE - x;
    const dz = pad.z * ONE - z;
    if (dx * dx + dz * dz > PAD_RADIUS * PAD_RADIUS) continue;
    const climb = terrain.heightAt(pad.toX * ONE, pad.toZ * ONE) - y;
    fighter.vx = quotient(pad.toX * ONE - x, ticks);
    fighter.vz = quotient(pad.toZ * ONE - z, ticks);
    fighter.vy = quotient(climb, ticks) + quotient(gravity * (ticks + 1), 2);
    fighter.isGrounded = false;
    fighter.isLaunched = true;
    if (fighter.action === 'dash') setAction(fighter, 'air');
    return true;
  }
  return false;
}
