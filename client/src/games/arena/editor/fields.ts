// The numbers of a piece that can be typed, and what each makes of the piece.
import type { FilePiece } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import { MAX_HEIGHT, type Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { MIN_HEIGHT } from '../maps/schema.ts';
import { filePieceOf, unitsOf } from '../maps/write.ts';
import type { Editor } from './editor.ts';
import { centred, shifted, stretched, withHeights } from './shapes.ts';
import { words } from './words.ts';

type Axis = 'x' | 'z';

interface Context {
  readonly halfSize: number;
  readonly symmetry: Symmetry;
}

export interface Field {
  /** It shows for the pieces that have this key in a file. */
  readonly key: keyof FilePiece & keyof typeof words;
  readonly step: number;
  /** Ways to give the piece that value, the best first. The map's edge or its symmetry may spoil any. */
  edits(piece: Piece, value: number, context: Context): Piece[];
  /** Why a value may not be taken. */
  limit(): string;
}

const END = { x: 'toX', z: 'toZ' } as const;

function spanning(piece: Piece, axis: Axis, from: number, to: number, halfSize: number): Piece {
  const corner = { x: piece.toX, z: piece.toZ, [axis]: to };
  return stretched(piece, { ...piece, [axis]: from }, corner, halfSize);
}

/** Whether the symmetry moves both of its sides when one is moved. */
function isHeldInMiddle(piece: Piece, axis: Axis, symmetry: Symmetry): boolean {
  const wider = { ...piece, [END[axis]]: piece[END[axis]] + 1 };
  return piece[axis] === -piece[END[axis]] && centred(wider, piece, symmetry)[axis] !== piece[axis];
}

function placed(axis: Axis): Field['edits'] {
  return (piece, value, { halfSize, symmetry }) => {
    const by = { x: 0, z: 0, [axis]: value - piece[axis] };
    const moved = shifted(piece, by.x, by.z, halfSize);
    const canGrow = value < 0 && isHeldInMiddle(piece, axis, symmetry);
    return canGrow ? [moved, spanning(piece, axis, value, -value, halfSize)] : [moved];
  };
}

function sized(axis: Axis): Field['edits'] {
  return (piece, value, { halfSize, symmetry }) => {
    const size = Math.max(1, Math.round(value));
    const [from, to] = [piece[axis], piece[END[axis]]];
    // An odd size goes on the way that it was changed, so that a step down is not rounded back up.
    const half = Math.max(1, size < to - from ? Math.floor(size / 2) : Math.ceil(size / 2));
    const inMiddle = spanning(piece, axis, -half, half, halfSize);
    if (isHeldInMiddle(piece, axis, symmetry)) return [inMiddle];
    const starts = [from, to - size, halfSize - size, -halfSize].filter((start) => start <= from);
    return [...starts.map((start) => spanning(piece, axis, start, start + size, halfSize)), inMiddle];
  };
}

export const FIELDS: readonly Field[] = [
  { key: 'x', step: 1, edits: placed('x'), limit: words.centred },
  { key: 'z', step: 1, edits: placed('z'), limit: words.centred },
  { key: 'width', step: 1, edits: sized('x'), limit: words.centred },
  { key: 'depth', step: 1, edits: sized('z'), limit: words.centred },
  {
    key: 'toX',
    step: 1,
    edits: (piece, x, { halfSize }) => [stretched(piece, piece, { x, z: piece.toZ }, halfSize)],
    limit: words.onTheMap,
  },
  {
    key: 'toZ',
    step: 1,
    edits: (piece, z, { halfSize }) => [stretched(piece, piece, { x: piece.toX, z }, halfSize)],
    limit: words.onTheMap,
  },
  {
    key: 'height',
    step: 0.5,
    edits: (piece, height) => [withHeights(piece, height)],
    limit: () => words.heightLimit(MIN_HEIGHT, MAX_HEIGHT),
  },
  {
    key: 'low',
    step: 0.5,
    edits: (piece, low) => [withHeights(piece, unitsOf(piece.height), low)],
    limit: words.footLimit,
  },
];

/** Gives the selected piece that value, or else the nearest that it can have, and says why. */
export function typeInto(editor: Editor, { key, edits, limit }: Field, value: number): void {
  const { draft } = editor;
  const { selected: old, map } = draft;
  if (!old) return;
  const symmetry = draft.symmetryFor(old);
  const valueOf = (edit: Piece): number => Number(filePieceOf(centred(edit, old, symmetry))[key]);
  const [best] = edits(old, value, { halfSize: map.halfSize, symmetry }).sort(
    (a, b) => Math.abs(valueOf(a) - value) - Math.abs(valueOf(b) - value),
  );
  draft.edit(old, best);
  if (valueOf(best) !== value && !draft.refusal)
    editor.say(words.valueIs(words[key](), valueOf(best), limit()));
}
