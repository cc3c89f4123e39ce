import { angleOf, type Fixed, fx, length, ONE } from '@lockstep-arena/shared';
import { setAction } from './actions.ts';
import { FIGHTER_RADIUS } from './body.ts';
import type { Fighter, World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';

/** A spot this far from everyone is safe, and one further off would only mean a longer walk. */
const SAFE_DISTANCE = fx(14);

/** In a deathmatch, the dead come back by themselves. */
export function respawnTheDead(world: World, tick: ArenaTick): void {
  for (const fighter of tick.scratch.roster) {
    if (fighter.action === 'dead' && fighter.actionTicks >= tick.settings.respawnTicks)
      spawn(world, tick, fighter);
  }
}

/** Puts a fighter on a safe spot, whole and briefly shielded. */
export function spawn(world: World, tick: ArenaTick, fighter: Fighter): void {
  const { settings } = tick;
  const spot = safestSpot(world, tick, fighter);
  const x = (fighter.x = fighter.botWayX = spot.x * ONE);
  const z = (fighter.z = fighter.botWayZ = spot.z * ONE);
  const y = (fighter.y = tick.scratch.terrain.floorUnder(x, z, FIGHTER_RADIUS));
  fighter.teleports += 1;
  fighter.facing = angleOf(-x, -z);
  fighter.vx = fighter.vy = fighter.vz = 0;
  fighter.isGrounded = true;
  fighter.isLaunched = fighter.isWading = false;
  fighter.dashCooldown = fighter.slashCooldown = fighter.powerTicks = fighter.botSightTicks = 0;
  standUp(fighter, settings.maxHealth, tick);
  tick.emit('spawned', { fighter: fighter.id, x, y, z });
}

export function standUp(fighter: Fighter, health: number, { settings }: ArenaTick): void {
  fighter.health = health;
  fighter.shieldTicks = settings.shieldTicks;
  fighter.reviveTicks = 0;
  setAction(fighter, 'idle');
}

function safestSpot(
  world: World,
  { settings, random }: ArenaTick,
  fighter: Fighter,
): { x: number; z: number } {
  const spots = settings.mode === 'horde' ? settings.camp : settings.spawns;
  const first = random.between(0, spots.length - 1);
  let best = spots[first];
  let mostRoom = -1;
  for (let count = 0; count < spots.length; count++) {
    const spot = spots[(first + count) % spots.length];
    let room: Fixed = SAFE_DISTANCE;
    for (const other of world.fighters) {
      if (other === fighter || other.health === 0) continue;
      room = Math.min(room, length(other.x - spot.x * ONE, other.z - spot.z * ONE));
    }
    if (room > mostRoom) [best, mostRoom] = [spot, room];
  }
  return best;
}
