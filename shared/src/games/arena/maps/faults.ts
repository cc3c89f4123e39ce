// What keeps a map from being played at all. The rules ignore a host's map that has any of these.
import { type ArenaMap, type Group, isBlock, MOST, type Piece, piecesIn } from './pieces.ts';

export type Fault =
  | { readonly cause: 'noSpawn' }
  | { readonly cause: 'tooMany'; readonly group: Group }
  | { readonly cause: 'empty' | 'outside' | 'overlap'; readonly pieces: readonly Piece[] };

/** One at a time, since the rules need only the first. */
export function* faultsOf(map: ArenaMap): Generator<Fault> {
  if (piecesIn(map, 'spawns').length === 0) yield { cause: 'noSpawn' };
  for (const group of Object.keys(MOST) as Group[]) {
    if (piecesIn(map, group).length > MOST[group]) yield { cause: 'tooMany', group };
  }
  for (const piece of map.pieces) {
    if (isOutside(piece, map.halfSize)) yield { cause: 'outside', pieces: [piece] };
  }
  const blocks = piecesIn(map, 'blocks');
  for (const [index, block] of blocks.entries()) {
    if (block.x >= block.toX || block.z >= block.toZ) yield { cause: 'empty', pieces: [block] };
    const other = blocks.slice(0, index).find((earlier) => overlap(block, earlier));
    if (other) yield { cause: 'overlap', pieces: [block, other] };
  }
}

/** A block may touch the edge. Anything else must leave room to stand. */
export function isOutside(piece: Piece, halfSize: number): boolean {
  const furthest = Math.max(...[piece.x, piece.z, piece.toX, piece.toZ].map(Math.abs));
  return furthest > (isBlock(piece) ? halfSize : halfSize - 1);
}

export function overlap(a: Piece, b: Piece): boolean {
  return a.x < b.toX && b.x < a.toX && a.z < b.toZ && b.z < a.toZ;
}
