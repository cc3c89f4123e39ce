// A bot remembers only the next straight stretch of its path, and searches again at the end of it.
import { clamp, type Fixed, fx, rescale } from '@lockstep-arena/shared';
import { type Fighter, FULL_MOVE, type Pickup, type World } from '../declaration.ts';
import type { ArenaTick, BotInput } from '../scratch.ts';
import { groundDistance } from '../sight.ts';

const ARRIVAL_RADIUS = fx('0.45');
const LONGEST_STRETCH = 5;

/** Sets the bot's way toward a cell. If no path leads there, it goes straight. */
export function headFor(tick: ArenaTick, bot: Fighter, goal: number): void {
  const end = setStretch(tick, bot, tick.scratch.terrain.cellUnder(bot), goal);
  // On the very edge of a block, a bot may be over the next cell already.
  if (end !== goal && hasArrived(bot)) setStretch(tick, bot, end, goal);
}

/** Returns the cell at its end. */
function setStretch(
  { scratch: { botPaths, terrain } }: ArenaTick,
  bot: Fighter,
  start: number,
  goal: number,
): number {
  botPaths.clear();
  botPaths.addGoal(goal);
  botPaths.search(start);
  const stepX = botPaths.stepX(start);
  let stepZ = botPaths.stepZ(start);
  // A diagonal must be open both ways round.
  if (
    stepX !== 0 &&
    (botPaths.stepZ(start + stepX) !== stepZ || botPaths.stepX(start + stepZ * terrain.width) !== stepX)
  )
    stepZ = 0;
  let end = stepX === 0 && stepZ === 0 ? goal : start;
  for (let steps = 0; steps < LONGEST_STRETCH && end !== goal; steps++) {
    if ((stepX !== 0 && botPaths.stepX(end) !== stepX) || (stepZ !== 0 && botPaths.stepZ(end) !== stepZ))
      break;
    if (stepX !== 0 && stepZ !== 0 && botPaths.stepZ(end + stepX) !== stepZ) break;
    end += stepX + stepZ * terrain.width;
  }
  bot.botWayX = terrain.centreX(end);
  bot.botWayZ = terrain.centreZ(end);
  return end;
}

export function hasArrived(bot: Fighter): boolean {
  return Math.max(Math.abs(bot.botWayX - bot.x), Math.abs(bot.botWayZ - bot.z)) < ARRIVAL_RADIUS;
}

export function steerBot(bot: Fighter, input: BotInput): void {
  const dx = bot.botWayX - bot.x;
  const dz = bot.botWayZ - bot.z;
  // The longer side gets the whole stick, which is full speed in any direction.
  const longer = Math.max(Math.abs(dx), Math.abs(dz));
  input.moveX = hasArrived(bot) ? 0 : stick(dx, longer);
  input.moveZ = hasArrived(bot) ? 0 : stick(dz, longer);
}

/** Rounds away from zero, so that a bot just off its line still comes back to it and clears a corner. */
function stick(offset: Fixed, longer: Fixed): number {
  return clamp(rescale(offset, longer, FULL_MOVE) + Math.sign(offset), -FULL_MOVE, FULL_MOVE);
}

/** The nearest pickup of a kind that is there to take, within `range`. */
export function nearestPickup(
  world: World,
  bot: Fighter,
  kind: Pickup['kind'],
  range: Fixed,
): Pickup | undefined {
  let best: Pickup | undefined;
  let least = range;
  for (const pickup of world.pickups) {
    if (pickup.kind !== kind || pickup.waitTicks > 0 || groundDistance(bot, pickup) >= least) continue;
    best = pickup;
    least = groundDistance(bot, pickup);
  }
  return best;
}
