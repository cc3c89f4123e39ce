import { angleOf, cos, degrees, fx, mul, quotient, sin } from '@lockstep-arena/shared';
import type { Fighter, World } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import { canSee, groundDistance } from '../sight.ts';
import { areEnemies } from '../teams.ts';
import { headFor, nearestPickup } from './route.ts';

const HEALTH_RANGE = fx(22);
const POWER_RANGE = fx(16);
/** A bot keeps to its target until another is this much nearer. */
const LOYALTY = fx(4);
const CIRCLING_RANGE = fx(13);
const CIRCLE_RADIUS = fx(7);
const CIRCLE_STEP = degrees(40);
/** How long a bot keeps one manner: circling left, circling right or closing in. */
const MANNER_SECONDS = '1.3';

/** Health when hurt, power when it is near, and otherwise the nearest enemy. */
export function planDeathmatch(world: World, tick: ArenaTick, bot: Fighter): void {
  const { terrain } = tick.scratch;
  const enemy = nearestEnemy(tick, bot);
  const isHurt = 2 * bot.health < tick.settings.maxHealth;
  const pickup =
    (isHurt ? nearestPickup(world, bot, 'health', HEALTH_RANGE) : undefined) ??
    nearestPickup(world, bot, 'power', POWER_RANGE);
  bot.botTarget = enemy?.id ?? 0;
  if (pickup) headFor(tick, bot, terrain.cellUnder(pickup));
  else if (enemy) headFor(tick, bot, fightingCell(tick, bot, enemy));
}

function nearestEnemy(tick: ArenaTick, bot: Fighter): Fighter | undefined {
  let best: Fighter | undefined;
  let least = Number.MAX_SAFE_INTEGER;
  for (const other of tick.scratch.roster) {
    if (!areEnemies(tick, bot, other) || other.action === 'dead') continue;
    const distance = groundDistance(bot, other) - (other.id === bot.botTarget ? LOYALTY : 0);
    if (distance >= least) continue;
    best = other;
    least = distance;
  }
  return best;
}

function fightingCell(tick: ArenaTick, bot: Fighter, enemy: Fighter): number {
  const { terrain } = tick.scratch;
  const manner = (quotient(tick.number, tick.ticksIn(MANNER_SECONDS)) + bot.seat) % 3;
  const cell = terrain.cellUnder(enemy);
  // Someone on top of cover cannot be walked up to, and is out of sight from its foot.
  const isPerched = terrain.blockIn(cell)?.kind === 'cover';
  const closesIn = !isPerched && (manner === 0 || !canSee(tick, bot, enemy));
  if (closesIn || groundDistance(bot, enemy) > CIRCLING_RANGE) return cell;
  const bearing = angleOf(bot.x - enemy.x, bot.z - enemy.z) + (manner === 1 ? CIRCLE_STEP : -CIRCLE_STEP);
  return terrain.cellAt(
    enemy.x + mul(cos(bearing), CIRCLE_RADIUS),
    enemy.z + mul(sin(bearing), CIRCLE_RADIUS),
  );
}
