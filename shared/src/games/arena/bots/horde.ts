import { cos, FULL_TURN, fx, mul, quotient, sin, type Vector } from '@lockstep-arena/shared';
import { isDead } from '../actions.ts';
import type { Fighter, World } from '../declaration.ts';
import { isFightOn } from '../phases.ts';
import type { ArenaTick } from '../scratch.ts';
import { canSee, groundDistance, nearestFighter } from '../sight.ts';
import { headFor, nearestPickup } from './route.ts';

const PICKUP_RANGE = fx(14);
/** A nova is wasted on fewer monsters than this. */
const NOVA_MONSTERS = 150;
const TOO_NEAR = fx(4);
const TOO_FAR = fx(11);
/** A bot that strays this far from a player comes back. */
const LEASH = fx(14);
const RETREAT_DIRECTIONS = 8;
const RETREAT_DISTANCE = fx(4);
const RETREAT_RADIUS = fx(3);

/** Runs an errand if there is one, and otherwise keeps the nearest monster at a shot's length. */
export function planHorde(world: World, tick: ArenaTick, bot: Fighter): void {
  const { horde, terrain } = tick.scratch;
  const monster = horde.nearest(bot.x, bot.z);
  const errand = errandFor(world, tick, bot);
  bot.botTarget = monster?.id ?? 0;
  if (errand) headFor(tick, bot, terrain.cellUnder(errand));
  else if (!monster) return;
  else if (groundDistance(bot, monster) > TOO_FAR || !canSee(tick, bot, monster)) {
    headFor(tick, bot, terrain.cellUnder(monster));
  } else if (groundDistance(bot, monster) < TOO_NEAR) headFor(tick, bot, emptiestCell(tick, bot));
}

function errandFor(world: World, tick: ArenaTick, bot: Fighter): Vector | undefined {
  const isHurt = 2 * bot.health < tick.settings.maxHealth;
  return (
    nearestFighter(tick, bot, isDead) ??
    (isHurt ? nearestPickup(world, bot, 'health', PICKUP_RANGE) : undefined) ??
    (world.monsters.count > NOVA_MONSTERS ? nearestPickup(world, bot, 'nova', PICKUP_RANGE) : undefined) ??
    (isFightOn(world) ? nearestPickup(world, bot, 'power', PICKUP_RANGE) : undefined) ??
    distantPlayer(tick, bot)
  );
}

function distantPlayer(tick: ArenaTick, bot: Fighter): Fighter | undefined {
  const player = nearestFighter(tick, bot, ({ seat }) => tick.seats[seat] === 'present');
  return player && groundDistance(bot, player) > LEASH ? player : undefined;
}

/** Of the places a few steps off and no higher, the one with the fewest monsters round it. */
function emptiestCell({ scratch: { horde, terrain } }: ArenaTick, bot: Fighter): number {
  let best = terrain.cellUnder(bot);
  let fewest = Number.MAX_SAFE_INTEGER;
  for (let turn = 0; turn < RETREAT_DIRECTIONS; turn++) {
    // Starting from straight back, so that a tie means backing away.
    const bearing = bot.facing + (FULL_TURN >> 1) + quotient(turn * FULL_TURN, RETREAT_DIRECTIONS);
    const x = bot.x + mul(cos(bearing), RETREAT_DISTANCE);
    const z = bot.z + mul(sin(bearing), RETREAT_DISTANCE);
    if (Math.max(Math.abs(x), Math.abs(z)) > terrain.edge || terrain.heightAt(x, z) > bot.y + fx(1)) continue;
    const count = horde.query(x, z, RETREAT_RADIUS);
    if (count >= fewest) continue;
    best = terrain.cellAt(x, z);
    fewest = count;
  }
  return best;
}
