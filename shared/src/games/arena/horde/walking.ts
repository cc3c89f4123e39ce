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
import type { Monster } from '../declaration.ts';
import type { Paths } from '../paths.ts';
import type { ArenaTick } from '../scratch.ts';
import type { Terrain } from '../terrain.ts';
import type { Crowd } from './crowd.ts';

/** Monsters choose their way on one tick in this many, and walk on between. */
export const STEER_TICKS = 2;

/** A monster squeezed this much stands still. Without that, those behind would crush those in front. */
const FULL_SQUEEZE = fx('0.12');
const SHARPEST_TURN = degrees(60);
const FALL_PER_TICK = fx('0.35');
/** The share of its knock-back that a monster keeps on each tick. */
const SKID = fx('0.8');

/** Turns every chaser along the horde's paths. Shortlists those near their prey, and returns how many. */
export function steerCrowd({ scratch: { crowd, monsterPaths, roster, terrain } }: ArenaTick): number {
  const { grid, monsters, count, shortlist } = crowd;
  let closeCount = 0;
  for (let index = 0; index < count; index++) {
    const monster = monsters[index];
    if (monster.action !== 'chase') continue;
    const cell = terrain.cellAt(grid.x[index], grid.z[index]);
    const prey = roster[monsterPaths.goalOf(cell)];
    const dx = prey.x - grid.x[index];
    const dz = prey.z - grid.z[index];
    if (Math.max(Math.abs(dx), Math.abs(dz)) <= crowd.traitsOf(monster).reach)
      shortlist[closeCount++] = index;
    steer(monsterPaths, monster, cell, dx, dz);
  }
  return closeCount;
}

/** The prey is (dx, dz) away. */
function steer(paths: Paths, monster: Monster, cell: number, dx: Fixed, dz: Fixed): void {
  const stepX = paths.stepX(cell);
  const stepZ = paths.stepZ(cell);
  // Straight at the prey where the path agrees; otherwise to the next cell's middle, which clears corners.
  if ((stepX !== 0 || stepZ !== 0) && (stepX !== Math.sign(dx) || stepZ !== Math.sign(dz))) {
    dx = stepX * ONE + (ONE >> 1) - (monster.x & (ONE - 1));
    dz = stepZ * ONE + (ONE >> 1) - (monster.z & (ONE - 1));
  }
  monster.facing = turnToward(monster.facing, angleOf(dx, dz), SHARPEST_TURN);
}

/** Everyone gives way to their neighbours, and the chasers walk as fast as the crowd allows. */
export function moveCrowd({ scratch: { crowd, terrain } }: ArenaTick): void {
  const { grid, monsters, shortlist } = crowd;
  grid.separate();
  addSteps(crowd);
  const restCount = moveOnTheLevel(terrain, crowd);
  for (let place = 0; place < restCount; place++) {
    const index = shortlist[place];
    drift(terrain, monsters[index], grid.pushX[index], grid.pushZ[index]);
  }
}

function addSteps(crowd: Crowd): void {
  const { grid, monsters, count } = crowd;
  for (let index = 0; index < count; index++) {
    const monster = monsters[index];
    if (monster.action !== 'chase') continue;
    const aheadX = cos(monster.facing);
    const aheadZ = sin(monster.facing);
    // A squeeze from behind is no reason to stop. Between equals, a push is a quarter of the overlap.
    const fromBehind =
      4 * Math.max(0, (aheadX * (grid.pushX[index] >> 8) + aheadZ * (grid.pushZ[index] >> 8)) >> 8);
    const room = clamp(FULL_SQUEEZE - grid.squeeze[index] + fromBehind, 0, FULL_SQUEEZE);
    const speed = quotient(crowd.traitsOf(monster).speed * room, FULL_SQUEEZE);
    grid.pushX[index] += mul(aheadX, speed);
    grid.pushZ[index] += mul(aheadZ, speed);
  }
}

/** The usual move, which needs none of what `drift` does. Shortlists the rest, and returns how many. */
function moveOnTheLevel(terrain: Terrain, { grid, monsters, count, shortlist }: Crowd): number {
  const limit = terrain.edge - MONSTER_FOOTPRINT;
  let restCount = 0;
  for (let index = 0; index < count; index++) {
    const monster = monsters[index];
    const x = grid.x[index] + grid.pushX[index];
    const z = grid.z[index] + grid.pushZ[index];
    const isShort = Math.max(Math.abs(grid.pushX[index]), Math.abs(grid.pushZ[index])) < MONSTER_FOOTPRINT;
    const isInside = Math.max(Math.abs(x), Math.abs(z)) <= limit;
    if (
      isShort &&
      isInside &&
      (monster.vx | monster.vz) === 0 &&
      terrain.floorUnder(x, z, MONSTER_FOOTPRINT) === monster.y
    ) {
      monster.x = x;
      monster.z = z;
    } else {
      shortlist[restCount++] = index;
    }
  }
  return restCount;
}

/** Moves by (dx, dz) and by any knock-back, and drops toward the ground. */
export function drift(terrain: Terrain, monster: Monster, dx: Fixed, dz: Fixed): void {
  const { vx, vz } = monster;
  if (vx !== 0 || vz !== 0) skid(monster);
  const floor = terrain.slide(monster, dx + vx, dz + vz, MONSTER_FOOTPRINT);
  if (monster.y > floor) monster.y = Math.max(monster.y - FALL_PER_TICK, floor);
}

function skid(monster: Monster): void {
  monster.vx = mul(monster.vx, SKID);
  monster.vz = mul(monster.vz, SKID);
}
