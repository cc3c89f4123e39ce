import { toFloat } from '@lockstep-arena/shared';
import type { FilePiece } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import {
  type ArenaMap,
  isBlock,
  isSamePiece,
  type Piece,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES, type Symmetry, withTwins } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { FORMAT, VERSION } from './schema.ts';

/** A height as a file and a player have it. */
export function unitsOf(height: number): number {
  return Math.round(toFloat(height) * 100) / 100;
}

/** The most that the map has. */
export function symmetryOf({ pieces }: ArenaMap): Symmetry {
  return SYMMETRIES.findLast((symmetry) => withoutTwins(pieces, symmetry)) ?? 'none';
}

/** The first of each set of twins, or undefined if some piece lacks one. */
function withoutTwins(pieces: readonly Piece[], symmetry: Symmetry): Piece[] | undefined {
  const left = [...pieces];
  const firsts: Piece[] = [];
  while (left.length > 0) {
    firsts.push(left[0]);
    for (const twin of withTwins(left[0], symmetry)) {
      const index = left.findIndex((piece) => isSamePiece(piece, twin));
      if (index < 0) return undefined;
      left.splice(index, 1);
    }
  }
  return firsts;
}

export function filePieceOf({ kind, x, z, toX, toZ, height, low, rises }: Piece): FilePiece {
  if (!isBlock({ kind })) return kind === 'pad' ? { kind, x, z, toX, toZ } : { kind, x, z };
  const block = { kind, x, z, width: toX - x, depth: toZ - z, height: unitsOf(height) };
  return kind === 'ramp' ? { ...block, low: unitsOf(low), rises } : block;
}

/** One piece to a line, so that the file is easy to edit and to compare. */
export function writeMap(map: ArenaMap): string {
  const { name, halfSize, pieces } = map;
  const symmetry = symmetryOf(map);
  const members = (record: object): string[] =>
    Object.entries(record).map(([key, value]) => `"${key}": ${JSON.stringify(value)}`);
  const head = members({ format: FORMAT, version: VERSION, name, halfSize, symmetry });
  const lines = (withoutTwins(pieces, symmetry) ?? pieces).map(
    (piece) => `    { ${members(filePieceOf(piece)).join(', ')} }`,
  );
  return `{\n  ${head.join(',\n  ')},\n  "pieces": [\n${lines.join(',\n')}\n  ]\n}\n`;
}
