import { ONE } from '@lockstep-arena/shared';
import { FIGHTER_HEIGHT, PICKUP_RADIUS } from './body.ts';
import type { Fighter, Pickup, Settings, World } from './declaration.ts';
import { blast } from './horde/blast.ts';
import type { ArenaTick } from './scratch.ts';
import { isNear } from './sight.ts';

export function placePickups(world: World, { settings, scratch }: ArenaTick): void {
  for (const spot of settings.pickupSpots) {
    const [x, z] = [spot.x * ONE, spot.z * ONE];
    const kind = spot.kind === 'nova' && settings.mode !== 'horde' ? 'health' : spot.kind;
    world.pickups.add({ kind, x, y: scratch.terrain.heightAt(x, z), z });
  }
}

export function collectPickups(world: World, tick: ArenaTick): void {
  const { roster } = tick.scratch;
  for (const pickup of world.pickups) {
    if (pickup.waitTicks > 0) {
      pickup.waitTicks -= 1;
      continue;
    }
    const { x } = pickup;
    for (let index = 0; index < roster.length; index++) {
      const fighter = roster[index];
      if (Math.abs(fighter.x - x) > PICKUP_RADIUS) continue;
      if (!isNear(pickup, fighter, PICKUP_RADIUS, FIGHTER_HEIGHT) || !canUse(fighter, pickup, tick.settings))
        continue;
      take(tick, fighter, pickup);
      break;
    }
  }
}

/** Health is left lying by a fighter who has no need of it. */
function canUse(fighter: Fighter, pickup: Pickup, settings: Settings): boolean {
  return fighter.action !== 'dead' && (pickup.kind !== 'health' || fighter.health < settings.maxHealth);
}

function take(tick: ArenaTick, fighter: Fighter, pickup: Pickup): void {
  const { settings } = tick;
  const { kind, x, y, z } = pickup;
  pickup.waitTicks = settings.pickupWaitTicks;
  tick.emit('pickedUp', { fighter: fighter.id, kind, x, y, z });
  if (kind === 'health')
    fighter.health = Math.min(settings.maxHealth, fighter.health + settings.healthPickup);
  if (kind === 'power') fighter.powerTicks = settings.powerTicks;
  if (kind === 'nova') blast(tick, 'nova', pickup, settings.novaRadius, settings.novaDamage, fighter);
}
