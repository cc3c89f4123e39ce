// A bot only says what a player could: it sends commands, and remembers nothing.
import { fx, quotient } from '@lockstep-arena/shared';
import { gapBetween, type Point } from '@lockstep-arena/shared/navigation';
import { sideOf, whyNotBuild, whyNotTrain } from './checks.ts';
import type { Order, Side, Unit, World } from './declaration.ts';
import { baseOf, MAP } from './map.ts';
import type { BotTurn, GameTick } from './scratch.ts';
import { BUILDINGS, NOBODY, POST_RADIUS, UNIT_KINDS, UNITS } from './tuning.ts';

const NEAR = fx(20);
/** How many units a bot thinks that a base is worth by itself. */
const BASE_STRENGTH = 30;
/** Any 2,000 ids fit in a command. */
const LARGEST_ORDER = 2000;

/** Each bot thinks once a second, on a tick of its own. */
export function bot(world: World, seat: number, tick: BotTurn): void {
  if ((tick.number - world.lobbySince) % tick.ticksPerSecond !== seat + 1) return;
  const side = sideOf(world, seat);
  if (!side || side.isOut) return;
  const army: Unit[] = [];
  for (const unit of world.units) if (unit.seat === side.seat) army.push(unit);
  const orders = [
    ...spend(world, side, tick),
    ...(defend(army, side, tick) ?? advance(world, army, side, tick)),
  ];
  for (const { type, seat: _, ...values } of orders) tick.send(type, values);
}

/** Now and then a tower or a wall by a post; otherwise a squad, most likely one that beats the nearest enemy. */
function spend(world: World, side: Side, { random, scratch, settings }: GameTick): Order[] {
  const { seat, team } = side;
  if (side.gold < BUILDINGS.tower.cost) return [];
  const post = random.pick([...world.posts]);
  if (post.seat === seat && scratch.buildings.within(post, NEAR).length < 4 && random.between(0, 1) === 0) {
    const kind = random.pick(['wall', 'tower'] as const);
    const cell = random.pick(MAP.cellsAround(MAP.cellAt(post.x, post.z), 2));
    if (!whyNotBuild(world, side, kind, cell)) return [{ type: 'build', seat, kind, cell }];
  }
  const enemy = scratch.units.nearestEnemy(baseOf(seat), 4 * NEAR, team);
  const kind = random.pick([
    ...UNIT_KINDS,
    ...UNIT_KINDS.filter((each) => UNITS[each].beats === enemy?.kind),
  ]);
  return whyNotTrain(side, kind, settings.unitLimit) ? [] : [{ type: 'train', seat, kind }];
}

/** Calls everyone home to meet a real attack. */
function defend(army: Unit[], side: Side, tick: GameTick): Order[] | undefined {
  const home = baseOf(side.seat);
  if (4 * enemiesNear(home, side, tick) <= army.length) return undefined;
  const raider = tick.scratch.units.nearestEnemy(home, NEAR, side.team) ?? home;
  return march(
    army.filter((unit) => gapBetween(unit, raider) > NEAR >> 1),
    side,
    raider,
  );
}

/** Sends one resting group to a prize that it can win, or else to join another. A base comes before a post. */
function advance(world: World, army: Unit[], side: Side, tick: GameTick): Order[] {
  const { random, scratch } = tick;
  const resting = army.filter(({ journey }) => journey === 'idle' || journey === 'arrived');
  if (resting.length === 0) return [];
  const leader = random.pick(resting);
  if (world.posts.find((post) => post.claimant === side.seat && gapBetween(post, leader) < 2 * POST_RADIUS))
    return [];
  const group = resting.filter((unit) => gapBetween(unit, leader) < NEAR);
  // Groups grow with the minutes, from scouts to armies.
  const least = quotient(tick.number - world.lobbySince, tick.ticksIn(8));
  const bases = [...world.buildings].filter(({ kind }) => kind === 'base');
  const choice = [...bases, ...world.posts]
    .filter(({ seat }) => seat === NOBODY || scratch.teams[seat] !== side.team)
    .map((prize) => ({ prize, gap: gapBetween(prize, leader) + random.between(0, NEAR) }))
    .sort((a, b) => Number('health' in b.prize) - Number('health' in a.prize) || a.gap - b.gap)
    .find(({ prize }) => {
      const guards = enemiesNear(prize, side, tick) + ('health' in prize ? BASE_STRENGTH : 0);
      return group.length > Math.max(guards, prize.seat === NOBODY ? 0 : least);
    });
  if (choice) return march(group, side, choice.prize);
  const friend = random.pick(resting);
  return gapBetween(friend, leader) > NEAR ? march(group, side, friend) : [];
}

function enemiesNear(point: Point, { team }: Side, { scratch }: GameTick): number {
  return scratch.units.countEnemies(point, NEAR, team);
}

function march(group: Unit[], { seat }: Side, { x, z }: Point): Order[] {
  return [{ type: 'march', seat, units: group.slice(0, LARGEST_ORDER).map(({ id }) => id), x, z }];
}
