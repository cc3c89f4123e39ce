// A map as its JSON file has it. docs/maps.md describes the format, and the page's reader checks a player's file.
import { fx } from '@lockstep-arena/shared';
import type { ArenaMap, Piece } from './pieces.ts';
import { type Symmetry, withTwins } from './symmetry.ts';

export interface FilePiece {
  readonly kind: string;
  readonly x: number;
  readonly z: number;
  readonly width?: number;
  readonly depth?: number;
  readonly height?: number;
  readonly low?: number;
  readonly rises?: string;
  readonly toX?: number;
  readonly toZ?: number;
}

export interface MapFile {
  readonly name: string;
  readonly halfSize: number;
  readonly symmetry?: string;
  readonly pieces: readonly FilePiece[];
}

export function mapOfFile({ name, halfSize, symmetry = 'none', pieces }: MapFile): ArenaMap {
  return {
    name,
    halfSize,
    pieces: pieces.flatMap((piece) => withTwins(pieceOf(piece), symmetry as Symmetry)),
  };
}

function pieceOf(written: FilePiece): Piece {
  const { kind, x, z, width = 0, depth = 0, height = 0, low = 0, rises = 'east' } = written;
  const { toX = x + width, toZ = z + depth } = written;
  return { kind, x, z, toX, toZ, height: fx(String(height)), low: fx(String(low)), rises } as Piece;
}
