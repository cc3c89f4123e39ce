// A bot only says what a player could: it returns commands, and remembers nothing.
import { fx, quotient } from '@lockstep-arena/shared';
import { gapBetween, type Point } from '@lockstep-arena/shared/navigation';
import { whyNotBuild, whyNotTrain } from './checks.ts';
import type { Order, Side, World } from './declaration.ts';
import { baseOf, MAP } from './map.ts';
import type { GameTick } from './scratch.ts';
import { NOBODY, UNIT_KINDS, UNITS } from './tuning.ts';

const NEAR = fx(20);

export function botOrders(world: World, side: Side, tick: GameTick): Order[] {
  return [...spend(world, side, tick), ...march(world, side, tick)];
}

/** Now and then a tower or a wall by a post; otherwise whatever beats the nearest enemy. */
function spend(world: World, side: Side, { random, scratch, settings }: GameTick): Order[] {
  const { seat, team } = side;
  const post = random.pick([...world.posts]);
  if (post.seat === seat && side.army >= 20) {
    const kind = random.pick(['wall', 'tower', 'tower'] as const);
    const cell = random.pick(MAP.cellsAround(MAP.cellAt(post.x, post.z), 2));
    if (!whyNotBuild(world, side, kind, cell)) return [{ type: 'build', seat, kind, cell }];
  }
  if (side.gold < 100) return [];
  const enemy = scratch.units.nearestEnemy(baseOf(seat), 4 * NEAR, team);
  const kind = random.pick([
    ...UNIT_KINDS,
    ...UNIT_KINDS.filter((each) => UNITS[each].beats === enemy?.kind),
  ]);
  return whyNotTrain(side, kind, settings.unitLimit) ? [] : [{ type: 'train', seat, kind }];
}

/** Defends the base, or else sends those who have nothing to do to the nearest prize that they can win. */
function march(world: World, { seat, team }: Side, { random, scratch }: GameTick): Order[] {
  const { units, teams } = scratch;
  const enemiesAt = (point: Point): number =>
    units.within(point, NEAR).filter((unit) => teams[unit.seat] !== team).length;
  const send = (group: readonly { id: number }[], { x, z }: Point): Order[] => [
    { type: 'march', seat, units: group.map(({ id }) => id), x, z },
  ];
  const army = [...world.units].filter((unit) => unit.seat === seat);
  const raider = units.nearestEnemy(baseOf(seat), NEAR, team);
  if (raider && enemiesAt(baseOf(seat)) * 4 > army.length)
    return send(
      army.filter(
        ({ goalX, goalZ }) =>
          gapBetween({ x: goalX >> 1, z: goalZ >> 1 }, { x: raider.x >> 1, z: raider.z >> 1 }) > NEAR >> 1,
      ),
      raider,
    );
  const resting = army.filter(({ journey }) => journey === 'idle' || journey === 'arrived');
  if (resting.length === 0) return [];
  const leader = random.pick(resting);
  const group = resting.filter((unit) => gapBetween(unit, leader) < NEAR);
  const bases = [...world.buildings].filter(({ kind }) => kind === 'base');
  const prizes = [...world.posts, ...bases]
    .filter((prize) => prize.seat === NOBODY || teams[prize.seat] !== team)
    .map((prize) => {
      const guards = enemiesAt(prize) + ('health' in prize ? 25 : prize.seat === NOBODY ? 0 : 8);
      return { prize, guards, gap: gapBetween(prize, leader) + random.between(0, NEAR) };
    })
    .sort((a, b) => a.gap - b.gap || a.prize.id - b.prize.id);
  if (
    prizes.some(
      ({ prize }) => gapBetween(prize, leader) < NEAR >> 1 && !('health' in prize) && prize.claimant === seat,
    )
  )
    return [];
  const choice = prizes.find(({ guards }) => group.length > guards + quotient(guards, 4));
  if (choice) return send(group, choice.prize);
  const friend = random.pick(resting);
  return gapBetween(friend, leader) > NEAR ? send(group, friend) : [];
}
