// What a side may do. The rules ask before they obey, and the view asks to colour its buttons and its ghost.
import { gapBetween, type Point } from '@lockstep-arena/shared/navigation';
import type { ReadonlyWorld, Side, Unit } from './declaration.ts';
import { baseOf, MAP } from './map.ts';
import { BUILD_RANGE, BUILDINGS, BUILDINGS_A_SIDE, POST_RADIUS, SQUAD_SIZE, UNITS } from './tuning.ts';

export type Refusal = 'gold' | 'limit' | 'taken' | 'far';

export function sideOf<Row extends Readonly<Side>>(
  { sides }: { readonly sides: { find(matches: (side: Row) => boolean): Row | undefined } },
  seat: number | undefined,
): Row | undefined {
  return sides.find((side) => side.seat === seat);
}

export function whyNotTrain(
  { gold, army }: Pick<Side, 'gold' | 'army'>,
  kind: Unit['kind'],
  unitLimit: number,
): Refusal | undefined {
  if (army + SQUAD_SIZE > unitLimit) return 'limit';
  return gold < UNITS[kind].cost ? 'gold' : undefined;
}

export function whyNotBuild(
  world: ReadonlyWorld,
  { seat, gold }: Pick<Side, 'seat' | 'gold'>,
  kind: 'wall' | 'tower',
  cell: number,
): Refusal | undefined {
  const { tiles, posts } = world;
  const site = MAP.centreOf(cell);
  const isInReach = (holding: Point): boolean => gapBetween(holding, site) <= BUILD_RANGE;
  if (tiles[cell] !== 'open' || posts.find((post) => gapBetween(post, site) < POST_RADIUS)) return 'taken';
  if (!isInReach(baseOf(seat)) && !posts.find((post) => post.seat === seat && isInReach(post))) return 'far';
  if (buildingsLeftFor(world, seat) === 0) return 'limit';
  return gold < BUILDINGS[kind].cost ? 'gold' : undefined;
}

export function buildingsLeftFor({ buildings }: ReadonlyWorld, seat: number): number {
  let left = BUILDINGS_A_SIDE;
  for (const building of buildings) if (building.seat === seat) left -= 1;
  return left;
}
