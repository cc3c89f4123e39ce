import { length, ONE } from '@lockstep-arena/shared';
import { arena, FIGHTER_RADIUS, type Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import type { Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';

const TICKS_PER_SECOND = arena.framesPerSecond * arena.ticksPerFrame;
const [GRAVITY, TICKS] = [arena.settings.gravity, arena.settings.padFlightTicks].map(({ resolve, initial }) =>
  resolve(initial, TICKS_PER_SECOND),
);
const NEAR_ENOUGH = 2 * ONE;

/** Follows the arc that the rules give a fighter, and says whether a block ends it short of its target. */
export function isFlightBlocked(terrain: Terrain, pad: Piece): boolean {
  const [x, z, toX, toZ] = [pad.x, pad.z, pad.toX, pad.toZ].map((units) => units * ONE);
  const body = { x, y: terrain.heightAt(x, z), z };
  const [vx, vz] = [toX - x, toZ - z].map((way) => Math.trunc(way / TICKS));
  let vy = (terrain.heightAt(toX, toZ) - body.y) / TICKS + (GRAVITY * (TICKS + 1)) / 2;
  for (let floor = -Infinity; vy > 0 || body.y > floor; body.y += vy) {
    floor = terrain.slide(body, vx, vz, FIGHTER_RADIUS);
    vy -= GRAVITY;
  }
  return length(toX - body.x, toZ - body.z) > NEAR_ENOUGH;
}
