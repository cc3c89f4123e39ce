import {
  angleOf,
  clamp,
  cos,
  degrees,
  type Fixed,
  fx,
  mul,
  ONE,
  quotient,
  sin,
  turnToward,
} from '../../../index.ts';
import { MONSTER_FOOTPRINT } from '../body.ts';
import type { Fighter, Monster } from '../declaration.ts';
import type { Traits } from '../monster-traits.ts';
import type { ArenaTick } from '../scratch.ts';
import { ELBOW_ROOM } from './crowd.ts';

/** A monster squeezed this much stands still. Without that, those behind would crush those in front. */
const FULL_SQUEEZE = 2 * ELBOW_ROOM;
const TURN_PER_TICK = degrees(20);
const FALL_PER_TICK = fx('0.35');
/** The share of its knock-back that a monster keeps on each tick. */
const SKID = fx('0.8');

/** Follows the horde's paths from `cell`, as fast as the crowd allows. */
export function walk(
  tick: ArenaTick,
  monster: Monster,
  index: number,
  traits: Traits,
  cell: number,
  prey: Fighter,
): void {
  const {
    crowd: { grid },
    monsterPaths,
  } = tick.scratch;
  const x = grid.x[index];
  const z = grid.z[index];
  const stepX = monsterPaths.stepX(cell);
  const stepZ = monsterPaths.stepZ(cell);
  let dx = prey.x - x;
  let dz = prey.z - z;
  // Straight at the prey where the path agrees; otherwise to the next cell's middle, which clears corners.
  if ((stepX !== 0 || stepZ !== 0) && (stepX !== Math.sign(dx) || stepZ !== Math.sign(dz))) {
    dx = stepX * ONE + (ONE >> 1) - (x & (ONE - 1));
    dz = stepZ * ONE + (ONE >> 1) - (z & (ONE - 1));
  }
  const heading = angleOf(dx, dz);
  const speed = quotient(
    traits.speed * clamp(FULL_SQUEEZE - grid.squeeze[index], 0, FULL_SQUEEZE),
    FULL_SQUEEZE,
  );
  monster.facing = turnToward(monster.facing, heading, TURN_PER_TICK);
  drift(
    tick,
    monster,
    grid.pushX[index] + mul(cos(heading), speed),
    grid.pushZ[index] + mul(sin(heading), speed),
  );
}

/** Moves by (dx, dz) and by any knock-back, and drops toward the ground. */
export function drift({ scratch: { terrain } }: ArenaTick, monster: Monster, dx: Fixed, dz: Fixed): void {
  const { vx, vz } = monster;
  if (vx !== 0 || vz !== 0) {
    monster.vx = mul(vx, SKID);
    monster.vz = mul(vz, SKID);
  }
  terrain.slide(monster, dx + vx, dz + vz, MONSTER_FOOTPRINT);
  const { y } = monster;
  if (y > 0)
    monster.y = Math.max(y - FALL_PER_TICK, terrain.floorUnder(monster.x, monster.z, MONSTER_FOOTPRINT));
}
