import { fx } from '@lockstep-arena/shared';
import { whyNotBuild, whyNotTrain } from '../checks.ts';
import type { Side, World } from '../declaration.ts';
import { baseOf, MAP } from '../map.ts';
import type { BotTurn } from '../scratch.ts';
import { BUILDINGS, SQUAD_SIZE, UNIT_KINDS, UNITS } from '../tuning.ts';
import { SKILLS } from './skills.ts';

const TOWER_CHANCE = fx('0.25');

export function spend(world: World, side: Side, tick: BotTurn): void {
  // With less, it could only ever buy the cheapest thing.
  if (side.gold < BUILDINGS.tower.cost) return;
  const cell = tick.random.chance(TOWER_CHANCE) ? siteForTower(world, side, tick) : undefined;
  if (cell === undefined) train(side, tick);
  else tick.send('build', { kind: 'tower', cell });
}

/** Beside a post of its own that has none. */
function siteForTower(world: World, side: Side, { random, scratch }: BotTurn): number | undefined {
  const post = world.posts.find(
    (each) => each.seat === side.seat && scratch.buildings.within(each, BUILDINGS.tower.range).length === 0,
  );
  const cell = post && random.pick(MAP.cellsAround(MAP.cellAt(post.x, post.z), 2));
  return cell === undefined || whyNotBuild(world, side, 'tower', cell) ? undefined : cell;
}

function train(side: Side, tick: BotTurn): void {
  const { squads, counters } = SKILLS[tick.level];
  const enemy = counters
    ? tick.scratch.units.nearestEnemy(baseOf(side.seat), MAP.halfWidth, side.team)
    : undefined;
  const kinds = [...UNIT_KINDS, ...UNIT_KINDS.filter((kind) => UNITS[kind].beats === enemy?.kind)];
  // The rules obey only once all bots have spoken, so it keeps its own count.
  const left = { gold: side.gold, army: side.army };
  for (let count = 0; count < squads; count++) {
    const kind = tick.random.pick(kinds);
    if (whyNotTrain(left, kind, tick.settings.unitLimit)) return;
    tick.send('train', { kind });
    left.gold -= UNITS[kind].cost;
    left.army += SQUAD_SIZE;
  }
}
