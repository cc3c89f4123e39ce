import { isBlock, isSamePiece, type Piece, SIDES } from './pieces.ts';

/** Takes a point to its twin. `0 - x` never gives a negative zero. */
type Move = (x: number, z: number) => [x: number, z: number];

const quarterTurn: Move = (x, z) => [0 - z, x];
const halfTurn: Move = (x, z) => [0 - x, 0 - z];
const backTurn: Move = (x, z) => [z, 0 - x];
const flipX: Move = (x, z) => [0 - x, z];
const flipZ: Move = (x, z) => [x, 0 - z];

/** From the least symmetry to the most. */
export const SYMMETRIES = ['none', 'mirror', 'half', 'cross', 'quarter'] as const;
export type Symmetry = (typeof SYMMETRIES)[number];

const MOVES: Readonly<Record<Symmetry, readonly Move[]>> = {
  none: [],
  mirror: [flipX],
  half: [halfTurn],
  cross: [flipX, halfTurn, flipZ],
  quarter: [quarterTurn, halfTurn, backTurn],
};

/** The piece, and then its twins. One that is its own twin, as in the middle, comes once. */
export function withTwins(piece: Piece, symmetry: Symmetry): Piece[] {
  const all = [piece, ...MOVES[symmetry].map((move) => moved(piece, move))];
  return all.filter((each, index) => all.findIndex((other) => isSamePiece(each, other)) === index);
}

function moved(piece: Piece, move: Move): Piece {
  const [x, z] = move(piece.x, piece.z);
  const [toX, toZ] = move(piece.toX, piece.toZ);
  if (!isBlock(piece)) return { ...piece, x, z, toX, toZ };
  const side = SIDES.indexOf(piece.rises);
  const [upX, upZ] = move([1, 0, -1, 0][side], [0, 1, 0, -1][side]);
  return {
    ...piece,
    x: Math.min(x, toX),
    z: Math.min(z, toZ),
    toX: Math.max(x, toX),
    toZ: Math.max(z, toZ),
    rises: piece.kind === 'ramp' ? SIDES[upX === 0 ? 2 - upZ : 1 - upX] : piece.rises,
  };
}
