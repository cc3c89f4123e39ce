// Against the horde every weapon hits an area, and tells the view with one event however many it kills.
import { type Fixed, length, rescale, type Vector } from '@lockstep-arena/shared';
import { GUN_HEIGHT } from '../body.ts';
import type { Fighter, Monster } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import { isSheltered } from '../sight.ts';

export function blast(
  tick: ArenaTick,
  cause: 'shot' | 'slash' | 'nova',
  centre: Readonly<Vector>,
  radius: Fixed,
  damage: number,
  attacker: Fighter | undefined,
): void {
  const { x, y, z } = centre;
  const { settings } = tick;
  const { horde } = tick.scratch;
  const knockback = cause === 'shot' ? settings.shotKnockback : settings.slashKnockback;
  const count = horde.query(x, z, radius);
  let kills = 0;
  for (let place = 0; place < count; place++) {
    const monster = horde.found(place);
    if (monster.y > y + radius || monster.y + horde.traitsOf(monster).height < y - radius) continue;
    if (isSheltered(tick, centre, cause === 'shot' ? 0 : GUN_HEIGHT, monster)) continue;
    monster.health = Math.max(0, monster.health - damage);
    monster.hurtAt = tick.number;
    if (monster.kind !== 'brute') fling(monster, monster.x - x, monster.z - z, knockback);
    if (monster.health > 0) continue;
    monster.action = 'dying';
    monster.actionStart = tick.number;
    kills++;
  }
  if (attacker) attacker.score += kills;
  tick.emit('blast', { cause, radius, kills, x, y, z });
}

function fling(monster: Monster, dx: Fixed, dz: Fixed, speed: Fixed): void {
  const distance = length(dx, dz);
  monster.vx = rescale(dx, distance, speed);
  monster.vz = rescale(dz, distance, speed);
}
