// What a side may do. The rules ask before they obey, and the view asks to colour its buttons and its ghost.
import { gapBetween } from '@lockstep-arena/shared/navigation';
import type { ReadonlyWorld, Side, Unit } from './declaration.ts';
import { baseOf, MAP } from './map.ts';
import { BUILD_RANGE, BUILDINGS, BUILDINGS_A_SIDE, POST_RADIUS, SQUAD_SIZE, UNITS } from './tuning.ts';

export type Refusal = 'gold' | 'limit' | 'taken' | 'far';

export function sideOf<Row extends Readonly<Side>>(
  { sides }: { readonly sides: Iterable<Row> },
  seat: number | undefined,
): Row | undefined {
  return [...sides].find((side) => side.seat === seat);
}

export function whyNotTrain(
  side: Readonly<Side>,
  kind: Unit['kind'],
  unitLimit: number,
): Refusal | undefined {
  if (side.army + SQUAD_SIZE > unitLimit) return 'limit';
  return side.gold < UNITS[kind].cost ? 'gold' : undefined;
}

export function whyNotBuild(
  { tiles, posts, buildings }: ReadonlyWorld,
  { seat, gold }: Readonly<Side>,
  kind: 'wall' | 'tower',
  cell: number,
): Refusal | undefined {
  const site = MAP.centreOf(cell);
  const holdings = [baseOf(seat), ...[...posts].filter((post) => post.seat === seat)];
  if (tiles[cell] !== 'open' || posts.find((post) => gapBetween(post, site) < POST_RADIUS)) return 'taken';
  if (!holdings.some((holding) => gapBetween(holding, site) <= BUILD_RANGE)) return 'far';
  if ([...buildings].filter((building) => building.seat === seat).length >= BUILDINGS_A_SIDE) return 'limit';
  return gold < BUILDINGS[kind].cost ? 'gold' : undefined;
}
