// A map is a square floor and a list of pieces. Its file, the editor and a host's command all share this form.
import { fixed, fx, int, oneOf, type ValuesOf } from '@lockstep-arena/shared';

export const SIDES = ['east', 'south', 'west', 'north'] as const;
export const BLOCK_KINDS = ['platform', 'ramp', 'cover'] as const;
export const PICKUP_KINDS = ['health', 'power', 'nova'] as const;
export const PIECE_KINDS = [...BLOCK_KINDS, 'pad', 'spawn', 'camp', ...PICKUP_KINDS] as const;

// These limits bound what a map can cost a room.
export const MIN_HALF_SIZE = 12;
export const MAX_HALF_SIZE = 48;
export const MAX_HEIGHT = 8;
export const MAX_NAME_LENGTH = 24;
export const MOST = { blocks: 200, pads: 32, spawns: 32, camps: 32, pickups: 32 } as const;
export const MAX_PIECES = Object.values<number>(MOST).reduce((sum, most) => sum + most);

const whole = int(-MAX_HALF_SIZE, MAX_HALF_SIZE);
const height = { ...fixed, min: 0, max: fx(MAX_HEIGHT) };

export const pieceFields = {
  kind: oneOf(...PIECE_KINDS),
  /** In whole units. For a block, its north-west corner. */
  x: whole,
  z: whole,
  /** A block's south-east corner, or where a pad throws to. Any other piece has its own place here. */
  toX: whole,
  toZ: whole,
  /** A ramp climbs from `low` to `height`, which is on the side named by `rises`. */
  height,
  low: height,
  rises: oneOf(...SIDES),
};

export type Piece = Readonly<ValuesOf<typeof pieceFields>>;
export type PieceKind = Piece['kind'];
export type Group = keyof typeof MOST;

export interface ArenaMap {
  readonly name: string;
  /** The floor runs from minus this to plus this on both axes. */
  readonly halfSize: number;
  readonly pieces: readonly Piece[];
}

export function groupOf({ kind }: Pick<Piece, 'kind'>): Group {
  if (kind === 'pad' || kind === 'spawn' || kind === 'camp') return `${kind}s`;
  return BLOCK_KINDS.some((block) => block === kind) ? 'blocks' : 'pickups';
}

export function isBlock(piece: Pick<Piece, 'kind'>): boolean {
  return groupOf(piece) === 'blocks';
}

export function piecesIn({ pieces }: Pick<ArenaMap, 'pieces'>, group: Group): Piece[] {
  return pieces.filter((piece) => groupOf(piece) === group);
}

export function isSamePiece(a: Piece, b: Piece): boolean {
  return Object.keys(pieceFields).every((name) => a[name as keyof Piece] === b[name as keyof Piece]);
}
