// Players' and bots' commands both end here. The kit has checked their shape; this checks their meaning.
import { type Point, sendTo } from '@lockstep-arena/shared/navigation';
import { quotient } from '@lockstep-arena/shared';
import { sideOf, whyNotBuild, whyNotTrain } from './checks.ts';
import type { Building, Order, Side, Unit, World } from './declaration.ts';
import { doorOf, MAP } from './map.ts';
import type { GameTick } from './scratch.ts';
import { BUILDINGS, SQUAD_SIZE, UNIT_RADIUS, UNITS } from './tuning.ts';

export function obey(world: World, order: Order, tick: GameTick): void {
  const { seat } = order;
  const side = sideOf(world, seat);
  if (!side || side.isOut) return;
  if (order.type === 'march') {
    const group = order.units.map(world.units.get).filter((unit): unit is Unit => unit?.seat === seat);
    for (const unit of group) unit.orderedAt = tick.number;
    sendTo(group, order);
  } else if (order.type === 'rally') {
    Object.assign(side, { rallyX: order.x, rallyZ: order.z });
  } else if (order.type === 'train') {
    const reason = whyNotTrain(side, order.kind, tick.settings.unitLimit);
    if (reason) return tick.emit('refused', { seat, reason });
    side.gold -= UNITS[order.kind].cost;
    const squad = Array.from({ length: SQUAD_SIZE }, () =>
      raise(world, side, order.kind, doorOf(seat), tick),
    );
    sendTo(squad.flat(), { x: side.rallyX, z: side.rallyZ });
    tick.emit('trained', { ...order, ...doorOf(seat) });
  } else if (order.type === 'build') {
    const reason = whyNotBuild(world, side, order.kind, order.cell);
    if (reason) return tick.emit('refused', { seat, reason });
    side.gold -= BUILDINGS[order.kind].cost;
    erect(world, seat, order.kind, MAP.centreOf(order.cell), tick);
  } else if (order.type === 'demolish') {
    const building = world.buildings.get(order.building);
    if (building?.seat === seat && building.kind !== 'base') building.health = 0;
  }
}

/** Returns the new unit, or none if the table is full. */
export function raise(world: World, side: Side, kind: Unit['kind'], at: Point, tick: GameTick): Unit[] {
  const { health, speed } = UNITS[kind];
  const body = { radius: UNIT_RADIUS, speed: quotient(speed, tick.ticksPerSecond) };
  const unit = world.units.add({ ...at, ...body, seat: side.seat, kind, health });
  if (unit) side.army += 1;
  return unit ? [unit] : [];
}

export function erect(world: World, seat: number, kind: Building['kind'], at: Point, tick: GameTick): void {
  const building = world.buildings.add({ ...at, seat, kind, health: BUILDINGS[kind].health });
  if (!building) return;
  for (const cell of cellsUnder(building)) world.tiles[cell] = 'built';
  tick.emit('built', building);
}

export function cellsUnder({ x, z, kind }: Building): number[] {
  return MAP.cellsAround(MAP.cellAt(x, z), quotient(BUILDINGS[kind].halfSize, MAP.cellSize));
}
