// Where a walker stops when others have reached its goal before it.
import { type Fixed, quotient } from '@lockstep-arena/shared';
import type { Camp } from './camp.ts';
import type { FlowField } from './flow-field.ts';
import type { Ground } from './ground.ts';
import { gapBetween, type Point } from './tile-grid.ts';
import type { Traffic } from './traffic.ts';
import { SENT_AGAIN, type Walker } from './walker.ts';

/** What a walker knows on its turn. */
export interface Surroundings {
  readonly ground: Ground;
  readonly traffic: Traffic;
  readonly turnTicks: number;
}

/** How far ahead, in cells, it looks for the way to a free cell. */
const SIGHT = 8;

/** Stop `here`, go on `toward` the goal, or head for a point where there is room. */
export function choosePlace(
  walker: Walker,
  field: FlowField,
  isAmongSettled: boolean,
  { ground, traffic, turnTicks }: Surroundings,
): 'here' | 'toward' | Point {
  const { map } = ground;
  const { cellSize } = map;
  const { leeway, searched } = walker;
  const wasHere = searched === SENT_AGAIN;
  const cell = map.cellAt(walker.x, walker.z);
  const end = field.endOf(cell);
  const camp = ground.campAt(end);
  const hasRoom = wasHere || traffic.hasRoom(cell, walker.radius);
  // One that was sent alone does not know how many are there, and so asks less of its place as it searches.
  const reach = leeway + (wasHere ? +isAmongSettled * cellSize : Math.min(searched >> 1, cellSize));
  const isNear = gapBetween(walker, ground.stopIn(end, walker)) <= reach && camp.isWithin(cell, reach);
  if (isNear && hasRoom) return 'here';

  const groupCells = Math.min(cellsFor(leeway, cellSize), ground.roomAt(end));
  const rank = findFreeRank(walker, camp, groupCells, field, traffic);
  if (rank === undefined) return 'here';
  const campCells = Math.max(groupCells, rank + 1);
  const isInCamp = camp.isAmongFirst(cell, campCells);
  // Cells are too coarse to place a group that is smaller than one.
  const isLarge = reach >= cellSize;
  if (isInCamp && hasRoom && isLarge) return 'here';
  if (wasHere || (!isInCamp && !isNear && searched === 0)) return 'toward';

  const way = camp.wayFrom(camp.cellAt(rank)!);
  const breadth = way.length + camp.wayFrom(camp.cellAt(campCells - 1)!).length;
  // Places fill while it walks to them, so it must give up at some time.
  const patience = Math.min(0x3fffffff, (3 * breadth + 4) * cellSize);
  if (searched >= patience && (isInCamp || !hasRoom)) return 'here';
  walker.searched = Math.min(patience, searched + Math.min(walker.speed * turnTicks, cellSize));
  if (!isLarge && hasRoom) return 'toward';
  for (const each of way) {
    const point = map.centreOf(each);
    if (gapBetween(walker, point) <= SIGHT * cellSize && ground.canSee(walker, point)) return point;
  }
  return 'toward';
}

/** The cells that a group fills. Its disc is loose, so this is less than the disc's area. */
function cellsFor(leeway: Fixed, cellSize: Fixed): number {
  return quotient(9 * leeway * leeway, 4 * cellSize * cellSize);
}

/** The first free cell. Each walker starts to look somewhere else among its group's, so that they fan out. */
function findFreeRank(
  { id, radius }: Walker,
  camp: Camp,
  groupCells: number,
  field: FlowField,
  traffic: Traffic,
): number | undefined {
  const start = Math.imul(id, 0x9e3779b1) >>> 8;
  for (let count = 0; ; count++) {
    const rank = count < groupCells ? (start + count) % groupCells : count;
    const cell = camp.cellAt(rank);
    if (cell === undefined) return undefined;
    // A goal in an obstacle may have an end on each side. Each walker keeps to its own.
    if (traffic.hasRoom(cell, radius) && field.endOf(cell) === camp.centre) return rank;
  }
}
