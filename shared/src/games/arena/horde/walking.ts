import { angleOf, cos, degrees, type Fixed, fx, mul, ONE, sin, turnToward } from '@lockstep-arena/shared';
import { MONSTER_FOOTPRINT } from '../body.ts';
import type { Fighter, Monster } from '../declaration.ts';
import type { Paths } from '../paths.ts';
import type { ArenaTick } from '../scratch.ts';
import type { Terrain } from '../terrain.ts';
import type { Horde } from './horde.ts';

/** Monsters choose their way on one tick in this many, and walk on between. */
export const STEER_TICKS = 6;

/** A monster squeezed by an eighth of a unit stands still, or those behind would crush those in front. */
const FULL_SQUEEZE_BITS = 13;
const FULL_SQUEEZE = 1 << FULL_SQUEEZE_BITS;
const SHARPEST_TURN = degrees(100);
const FALL_PER_TICK = fx('0.35');
/** The share of its knock-back that a monster keeps on each tick. */
const SKID = fx('0.8');
const LEDGE_HEIGHT = fx('1.4');
/** The share of the way to its prey that a hop covers in its first tick. */
const HOP = fx('0.6');

// For speed, the walk has 256 directions, and measures them in 256ths.
const AHEAD_X: readonly number[] = Array.from({ length: 256 }, (_, step) => cos((step << 8) + 128) >> 8);
const AHEAD_Z: readonly number[] = Array.from({ length: 256 }, (_, step) => sin((step << 8) + 128) >> 8);

/** Turns every chaser along the horde's paths. Shortlists those near their prey, and returns how many. */
export function steerHorde({ scratch: { horde, monsterPaths, roster, terrain } }: ArenaTick): number {
  const { grid, monsters, count, reaches, shortlist } = horde;
  let closeCount = 0;
  for (let index = 0; index < count; index++) {
    if (reaches[index] === 0) continue;
    const cell = terrain.cellAt(grid.x[index], grid.z[index]);
    const prey = roster[monsterPaths.goalOf(cell)];
    const dx = prey.x - grid.x[index];
    const dz = prey.z - grid.z[index];
    if (dx * dx + dz * dz <= reaches[index] * reaches[index]) shortlist[closeCount++] = index;
    steer(monsterPaths, monsters[index], cell, dx, dz);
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
export function moveHorde({ scratch: { horde, terrain } }: ArenaTick): void {
  const { grid, monsters, shortlist } = horde;
  grid.separate();
  addSteps(horde);
  const restCount = moveOnTheLevel(terrain, horde);
  for (let place = 0; place < restCount; place++) {
    const index = shortlist[place];
    drift(terrain, monsters[index], grid.pushX[index], grid.pushZ[index]);
  }
}

function addSteps({ grid: { pushX, pushZ, squeeze }, monsters, count, speeds, reaches }: Horde): void {
  for (let index = 0; index < count; index++) {
    if (reaches[index] === 0) continue;
    const direction = monsters[index].facing >> 8;
    const aheadX = AHEAD_X[direction];
    const aheadZ = AHEAD_Z[direction];
    // A squeeze from behind is no reason to stop. Between equals, a push is a quarter of the overlap.
    const fromBehind =
      4 * atLeastZero((Math.imul(aheadX, pushX[index]) + Math.imul(aheadZ, pushZ[index])) >> 8);
    const room = atLeastZero(FULL_SQUEEZE - atLeastZero(squeeze[index] - fromBehind));
    const speed = Math.imul(speeds[index], room) >> FULL_SQUEEZE_BITS;
    pushX[index] += Math.imul(aheadX, speed) >> 8;
    pushZ[index] += Math.imul(aheadZ, speed) >> 8;
  }
}

/** `Math.max(0, value)` without its branch, which a processor cannot predict in a crowd. */
function atLeastZero(value: number): number {
  return value & ~(value >> 31);
}

/** The usual move, which needs none of what `drift` does. Shortlists the rest, and returns how many. */
function moveOnTheLevel(terrain: Terrain, { grid, monsters, count, shortlist }: Horde): number {
  const limit = terrain.edge - MONSTER_FOOTPRINT;
  let restCount = 0;
  for (let index = 0; index < count; index++) {
    const monster = monsters[index];
    const x = grid.x[index] + grid.pushX[index];
    const z = grid.z[index] + grid.pushZ[index];
    const isShort = Math.abs(grid.pushX[index]) + Math.abs(grid.pushZ[index]) < MONSTER_FOOTPRINT;
    const isInside = Math.abs(x) <= limit && Math.abs(z) <= limit;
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

/** The grid is flat, so a fighter at the foot of a ledge would hold a monster up on it. It hops down. */
export function hopDownTo(monster: Monster, prey: Fighter): void {
  if (monster.y - prey.y < LEDGE_HEIGHT) return;
  monster.vx = mul(prey.x - monster.x, HOP);
  monster.vz = mul(prey.z - monster.z, HOP);
}

function skid(monster: Monster): void {
  monster.vx = mul(monster.vx, SKID);
  monster.vz = mul(monster.vz, SKID);
}
