import { clamp, type Fixed, fx, quotient } from '@lockstep-arena/shared';
import { type Detour, gapBetween, type Ground, type Point } from '@lockstep-arena/shared/navigation';
import type { Building, Unit, World } from './declaration.ts';
import { credit } from './figures.ts';
import { cellsUnder } from './orders.ts';
import type { GameTick } from './scratch.ts';
import { BUILDINGS, UNITS } from './tuning.ts';

const SIGHT = fx(10);
/** A blow from further than this is a shot. */
const ARM = fx(2);
/** For so long after an order, a unit walks away from whatever is behind it. */
const RETREAT_SECONDS = 3;

export function marchAndFight(world: World, tick: GameTick): void {
  const { crowd, units, teams } = tick.scratch;
  for (const building of world.buildings) {
    const weapon = BUILDINGS[building.kind];
    if (weapon.range === 0 || !isLoaded(building.struckAt, weapon.reload, tick)) continue;
    const target = units.nearestEnemy(building, weapon.range, teams[building.seat]);
    if (target) strike(building, target, weapon.damage, tick);
  }
  crowd.walk(world.units, world.tiles, tick.number, (unit, ground) => fight(unit, ground, tick));
}

/** A unit's turn: it goes for the nearest enemy, or else for a building. */
function fight(unit: Unit, ground: Ground, tick: GameTick): Detour | undefined {
  const { units, buildings, teams } = tick.scratch;
  const { x, z, struckAt } = unit;
  // After a blow it stands until it can strike again, unless it is given an order.
  if (struckAt > unit.orderedAt && !isLoaded(struckAt, UNITS[unit.kind].reload, tick))
    return { x, z, within: 0 };
  const here = { x, z };
  const team = teams[unit.seat];
  const enemy = units.nearestEnemy(here, SIGHT, team);
  const detour =
    enemy && (attack(unit, enemy, enemy.x, enemy.z, ground, tick) ?? fightBack(unit, enemy, ground, tick));
  const building = detour ? undefined : buildings.nearestEnemy(here, SIGHT, team);
  return building ? besiege(unit, building, ground, tick) : detour;
}

/** The nearest enemy may be just behind a wall, while another is at hand. */
function fightBack(unit: Unit, nearest: Unit, ground: Ground, tick: GameTick): Detour | undefined {
  if (gapBetween(unit, nearest) > ARM) return undefined;
  const { units, teams } = tick.scratch;
  const enemy = units.nearestEnemy(unit, ARM, teams[unit.seat], (each) => ground.canSee(unit, each));
  return enemy && attack(unit, enemy, enemy.x, enemy.z, ground, tick);
}

function besiege(unit: Unit, building: Building, ground: Ground, tick: GameTick): Detour | undefined {
  const { x, z } = building;
  const half = BUILDINGS[building.kind].halfSize - 1;
  return attack(
    unit,
    building,
    clamp(unit.x, x - half, x + half),
    clamp(unit.z, z - half, z + half),
    ground,
    tick,
  );
}

/** Closes on the target's nearest point, and strikes. Arrows fly over walls; feet and blades need a clear way. */
function attack(
  unit: Unit,
  target: Unit | Building,
  x: Fixed,
  z: Fixed,
  ground: Ground,
  tick: GameTick,
): Detour | undefined {
  const { range, damage, reload, beats } = UNITS[unit.kind];
  const detour = { x, z, within: range };
  if (isRetreatingFrom(unit, detour, tick)) return undefined;
  const here = { x: unit.x, z: unit.z };
  const isInRange = gapBetween(here, detour) <= range;
  const canShoot = isInRange && range > ARM;
  if (!canShoot && !ground.canSee(here, detour)) return undefined;
  if (isInRange && isLoaded(unit.struckAt, reload, tick))
    strike(unit, target, target.kind === beats ? 2 * damage : damage, tick);
  return detour;
}

function isRetreatingFrom(unit: Unit, { x, z }: Point, tick: GameTick): boolean {
  if (unit.orderedAt <= Math.max(0, tick.number - RETREAT_SECONDS * tick.ticksPerSecond)) return false;
  // The shifts keep the products exact.
  return ((x - unit.x) >> 8) * (unit.goalX - unit.x) + ((z - unit.z) >> 8) * (unit.goalZ - unit.z) < 0;
}

function isLoaded(struckAt: number, reload: number, tick: GameTick): boolean {
  return tick.number - struckAt >= quotient(reload * tick.ticksPerSecond, 10);
}

function strike(attacker: Unit | Building, target: Unit | Building, damage: number, tick: GameTick): void {
  const { x, z, seat } = attacker;
  attacker.struckAt = tick.number;
  if (target.health > 0 && target.health <= damage) credit(seat, target, tick);
  hurt(target, damage, tick);
  if (!('journey' in attacker) || UNITS[attacker.kind].range > ARM)
    tick.emit('shot', { x, z, seat, toX: target.x, toZ: target.z });
}

export function hurt(target: Unit | Building, damage: number, tick: GameTick): void {
  if (target.health > 0 && target.health <= damage && 'journey' in target) tick.scratch.fallen.push(target);
  target.health -= damage;
}

/** Comes after all blows, so that two who kill each other on one tick both fall. */
export function clearTheFallen(world: World, tick: GameTick): void {
  for (const unit of tick.scratch.fallen.splice(0)) {
    for (const side of world.sides) if (side.seat === unit.seat) side.army -= 1;
    tick.emit('fell', unit);
    world.units.remove(unit);
  }
  for (const building of world.buildings) {
    if (building.health > 0) continue;
    for (const cell of cellsUnder(building)) world.tiles[cell] = 'open';
    tick.emit('razed', building);
    world.buildings.remove(building);
  }
}
