import type { Fault } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import { MOST, type Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';

export function pieceText({ kind, x, z }: Piece): string {
  return `${kind} at (${x}, ${z})`;
}

export function faultText(fault: Fault): string {
  if (fault.cause === 'noSpawn') return 'The map needs a spawn.';
  if (fault.cause === 'tooMany')
    return `A map holds at most ${MOST[fault.group]} ${fault.group}, twins included.`;
  const [piece, other] = fault.pieces;
  if (fault.cause === 'overlap') return `The ${pieceText(piece)} overlaps the ${pieceText(other)}.`;
  if (fault.cause === 'empty') return `The ${pieceText(piece)} has no size.`;
  return `The ${pieceText(piece)} ${piece.kind === 'pad' ? 'or its target is' : 'reaches'} off the map.`;
}
