import type { Fault } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import { MOST, type Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { words } from './words.ts';

export function pieceText({ kind, x, z }: Piece): string {
  return words.pieceAt(words[kind](), x, z);
}

export function faultText(fault: Fault): string {
  if (fault.cause === 'noSpawn') return words.noSpawn();
  if (fault.cause === 'tooMany') return words.tooMany(MOST[fault.group], words[`${fault.group}Group`]());
  const [piece, other] = fault.pieces;
  if (fault.cause === 'overlap') return words.overlaps(pieceText(piece), pieceText(other));
  if (fault.cause === 'empty') return words.noSize(pieceText(piece));
  return (piece.kind === 'pad' ? words.padOffMap : words.offMap)(pieceText(piece));
}
