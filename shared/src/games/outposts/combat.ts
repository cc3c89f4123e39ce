import { clamp, fx, quotient } from '@lockstep-arena/shared';
import { type Detour, gapBetween, type Ground } from '@lockstep-arena/shared/navigation';
import type { Building, Unit, World } from './declaration.ts';
import { cellsUnder } from './orders.ts';
import type { GameTick } from './scratch.ts';
import { BUILDINGS, UNITS } from './tuning.ts';

const SIGHT = fx(10);
/** For so long after an order, a unit walks away from whatever is behind it. */
const RETREAT_SECONDS = 3;

export function marchAndFight(world: World, tick: GameTick): void {
  const { crowd, units, buildings, teams } = tick.scratch;
  units.gather(world.units, ({ seat }) => teams[seat]);
  buildings.gather(world.buildings, ({ seat }) => teams[seat]);
  for (const building of world.buildings) {
    const weapon = BUILDINGS[building.kind];
    const target =
      weapon.range > 0 &&
      isLoaded(building, weapon.reload, tick) &&
      units.nearestEnemy(building, weapon.range, teams[building.seat]);
    if (target) strike(building, target, weapon.damage, true, tick);
  }
  const retreatingSince = tick.number - RETREAT_SECONDS * tick.ticksPerSecond;
  crowd.walk(world.units, world.tiles, tick.number, (unit, ground) =>
    engage(unit, ground, retreatingSince, tick),
  );
}

/** Goes for the nearest enemy unit or, failing that, building. Arrows fly over walls; feet need a clear way. */
function engage(unit: Unit, ground: Ground, retreatingSince: number, tick: GameTick): Detour | undefined {
  const { units, buildings, teams } = tick.scratch;
  const team = teams[unit.seat];
  const attack = (target: Unit | Building | undefined, halfSize: number): Detour | undefined => {
    if (!target) return undefined;
    const { range, damage, reload, beats } = UNITS[unit.kind];
    const x = clamp(unit.x, target.x - halfSize, target.x + halfSize);
    const z = clamp(unit.z, target.z - halfSize, target.z + halfSize);
    const isBehind =
      (x - unit.x) * ((unit.goalX - unit.x) >> 8) + (z - unit.z) * ((unit.goalZ - unit.z) >> 8) < 0;
    if (isBehind && unit.orderedAt > Math.max(0, retreatingSince)) return undefined;
    const detour = { x, z, within: range };
    if (gapBetween(unit, detour) > range) return ground.canSee(unit, detour) ? detour : undefined;
    if (isLoaded(unit, reload, tick))
      strike(unit, target, target.kind === beats ? 2 * damage : damage, unit.kind === 'archer', tick);
    return detour;
  };
  const enemy = attack(units.nearestEnemy(unit, SIGHT, team), 0);
  const building = enemy ? undefined : buildings.nearestEnemy(unit, SIGHT, team);
  return building ? attack(building, BUILDINGS[building.kind].halfSize - 1) : enemy;
}

function isLoaded({ struckAt }: Unit | Building, reload: number, tick: GameTick): boolean {
  return tick.number - struckAt >= quotient(reload * tick.ticksPerSecond, 10);
}

function strike(
  attacker: Unit | Building,
  target: Unit | Building,
  damage: number,
  isShot: boolean,
  tick: GameTick,
): void {
  attacker.struckAt = tick.number;
  target.health -= damage;
  if (isShot)
    tick.emit('shot', { x: attacker.x, z: attacker.z, seat: attacker.seat, toX: target.x, toZ: target.z });
}

/** Comes after all blows, so that two who kill each other on one tick both fall. */
export function clearTheFallen(world: World, tick: GameTick): void {
  for (const unit of world.units) {
    if (unit.health > 0) continue;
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
