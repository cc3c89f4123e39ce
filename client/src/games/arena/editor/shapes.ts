// What each gesture makes of a piece. Every result lies on the grid, and within the map.
import { clamp, fx } from '@lockstep-arena/shared';
import { overlap } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import {
  type ArenaMap,
  isBlock,
  MAX_HEIGHT,
  type Piece,
  type PieceKind,
  SIDES,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { MIN_HEIGHT } from '../maps/schema.ts';
import { unitsOf } from '../maps/write.ts';

/** In the map's units, and not always whole. */
export interface Point {
  readonly x: number;
  readonly z: number;
}

/** For a piece that is placed with a tap: its width and height. */
const DEFAULTS: Partial<Record<PieceKind, [width: number, height: number]>> = {
  platform: [6, 2],
  ramp: [4, 2],
  cover: [2, 1.5],
};
const THROW = 10;

function onGrid(value: number, reach: number): number {
  return clamp(Math.round(value), -reach, reach) + 0;
}

function reachOf(kind: PieceKind, halfSize: number): number {
  return isBlock({ kind }) ? halfSize : halfSize - 1;
}

/** The span between two places, at least one unit long. */
function spanOf(from: number, to: number, reach: number): [number, number] {
  const [low, high] = [onGrid(from, reach), onGrid(to, reach)].sort((a, b) => a - b);
  const start = Math.min(low, reach - 1);
  return [start, Math.max(high, start + 1)];
}

/** Moves a block's corner or a pad's target to `to`. `anchor` is the corner that stays. */
export function stretched(piece: Piece, anchor: Point, to: Point, halfSize: number): Piece {
  if (piece.kind === 'pad')
    return { ...piece, toX: onGrid(to.x, halfSize - 1), toZ: onGrid(to.z, halfSize - 1) };
  if (!isBlock(piece)) return piece;
  const [[x, toX], [z, toZ]] = [spanOf(anchor.x, to.x, halfSize), spanOf(anchor.z, to.z, halfSize)];
  return { ...piece, x, z, toX, toZ };
}

/** A pad's target stays where it is. */
export function shifted(piece: Piece, dx: number, dz: number, halfSize: number): Piece {
  const reach = reachOf(piece.kind, halfSize);
  const [x, z] = [onGrid(piece.x + dx, reach), onGrid(piece.z + dz, reach)];
  if (piece.kind === 'pad') return { ...piece, x, z };
  const [width, depth] = [piece.toX - piece.x, piece.toZ - piece.z].map((size) => Math.min(size, 2 * reach));
  const [toX, toZ] = [Math.min(x + width, reach), Math.min(z + depth, reach)];
  return { ...piece, x: toX - width, z: toZ - depth, toX, toZ };
}

/** A quarter turn clockwise. */
export function turned(piece: Piece, halfSize: number): Piece {
  const { kind, x, z, toX, toZ, rises } = piece;
  if (!isBlock(piece)) return stretched(piece, piece, { x: x - (toZ - z), z: z + (toX - x) }, halfSize);
  const next = kind === 'ramp' ? SIDES[(SIDES.indexOf(rises) + 1) % SIDES.length] : rises;
  return shifted({ ...piece, toX: x + (toZ - z), toZ: z + (toX - x), rises: next }, 0, 0, halfSize);
}

/** Both are in units. */
export function withHeights(piece: Piece, height: number, low = unitsOf(piece.low)): Piece {
  if (!isBlock(piece)) return piece;
  const top = clamp(height, MIN_HEIGHT, MAX_HEIGHT);
  const foot = piece.kind === 'ramp' ? clamp(low, 0, top) : 0;
  return { ...piece, height: fx(top.toFixed(2)), low: fx(foot.toFixed(2)) };
}

/** What a drag from `from` to `to` draws, or without `to`, what a tap places. */
export function drawn(kind: PieceKind, map: ArenaMap, from: Point, to?: Point): Piece {
  const { halfSize } = map;
  const start = to && !isBlock({ kind }) && kind !== 'pad' ? to : from;
  const [x, z] = [start.x, start.z].map((value) => onGrid(value, reachOf(kind, halfSize)));
  const spot: Piece = { kind, x, z, toX: x, toZ: z, height: 0, low: 0, rises: 'east' };
  if (kind === 'pad') {
    const inward = Math.atan2(-z, -x);
    return stretched(
      spot,
      spot,
      to ?? { x: x + THROW * Math.cos(inward), z: z + THROW * Math.sin(inward) },
      halfSize,
    );
  }
  const [width, height] = DEFAULTS[kind] ?? [];
  if (!width || !height) return spot;
  const square = { ...spot, toX: x + width, toZ: z + width };
  const block = withHeights(
    to ? stretched(spot, from, to, halfSize) : shifted(square, -width / 2, -width / 2, halfSize),
    height,
  );
  if (kind !== 'ramp') return block;
  const [dx, dz] = to ? [to.x - from.x, to.z - from.z] : [0, -1];
  return fitted(
    {
      ...block,
      rises: Math.abs(dx) > Math.abs(dz) ? (dx > 0 ? 'east' : 'west') : dz > 0 ? 'south' : 'north',
    },
    map,
  );
}

/** A new ramp that touches a platform leads up to it. Otherwise it rises the way that it was drawn. */
function fitted(ramp: Piece, { pieces }: ArenaMap): Piece {
  const heightBeyond = (side: number): number => {
    const [dx, dz] = [[1, 0, -1, 0][side % 4], [0, 1, 0, -1][side % 4]];
    const beyond = { ...ramp, x: ramp.x + dx, toX: ramp.toX + dx, z: ramp.z + dz, toZ: ramp.toZ + dz };
    return pieces.find((piece) => piece.kind === 'platform' && overlap(piece, beyond))?.height ?? 0;
  };
  const drawnSide = SIDES.indexOf(ramp.rises);
  const side = [0, 2, 1, 3]
    .map((turns) => drawnSide + turns)
    .find((each) => heightBeyond(each) > heightBeyond(each + 2));
  if (side === undefined) return ramp;
  return { ...ramp, rises: SIDES[side % 4], height: heightBeyond(side), low: heightBeyond(side + 2) };
}

/** A block across a line of symmetry would overlap its own twin, so it is centred there, and is its own twin. */
export function centred(piece: Piece, old: Piece | undefined, symmetry: Symmetry): Piece {
  const { kind, x, z, toX, toZ, rises } = piece;
  if (!isBlock(piece) || symmetry === 'none') return piece;
  const [crossesX, crossesZ] = [x < 0 && toX > 0, z < 0 && toZ > 0];
  const risesAlongX = rises === 'east' || rises === 'west';
  const isTurning = symmetry === 'half' || symmetry === 'quarter';
  const isPivot = crossesX && crossesZ && kind !== 'ramp';
  const foldsX = isTurning ? isPivot : crossesX && !(kind === 'ramp' && risesAlongX);
  const foldsZ = isTurning ? isPivot : symmetry === 'cross' && crossesZ && !(kind === 'ramp' && !risesAlongX);
  // The side that was dragged decides, so that the block can shrink as well as grow.
  const halfOf = (low: number, high: number, oldLow?: number, oldHigh?: number): number =>
    low === oldLow ? high : high === oldHigh ? -low : Math.ceil((high - low) / 2);
  let [halfX, halfZ] = [halfOf(x, toX, old?.x, old?.toX), halfOf(z, toZ, old?.z, old?.toZ)];
  if (symmetry === 'quarter') halfX = halfZ = halfX === old?.toX ? halfZ : halfX;
  return { ...piece, ...(foldsX && { x: -halfX, toX: halfX }), ...(foldsZ && { z: -halfZ, toZ: halfZ }) };
}

/** The nearest spot within `slack`, or else the smallest block there. */
export function pieceAt({ pieces }: ArenaMap, { x, z }: Point, slack: number): Piece | undefined {
  const distanceTo = (piece: Piece): number => Math.hypot(piece.x - x, piece.z - z);
  const areaOf = (piece: Piece): number => (piece.toX - piece.x) * (piece.toZ - piece.z);
  const spots = pieces.filter((piece) => !isBlock(piece) && distanceTo(piece) <= slack);
  const blocks = pieces.filter(
    (piece) => isBlock(piece) && x >= piece.x && x <= piece.toX && z >= piece.z && z <= piece.toZ,
  );
  return (
    spots.sort((a, b) => distanceTo(a) - distanceTo(b))[0] ?? blocks.sort((a, b) => areaOf(a) - areaOf(b))[0]
  );
}

/** Where a piece can be stretched from, each with the corner that stays. */
export function handlesOf(piece: Piece): { at: Point; anchor: Point }[] {
  const { x, z, toX, toZ } = piece;
  if (!isBlock(piece)) return piece.kind === 'pad' ? [{ at: { x: toX, z: toZ }, anchor: piece }] : [];
  const corners = [
    { x, z },
    { x: toX, z },
    { x: toX, z: toZ },
    { x, z: toZ },
  ];
  return corners.map((at, index) => ({ at, anchor: corners[(index + 2) % 4] }));
}
