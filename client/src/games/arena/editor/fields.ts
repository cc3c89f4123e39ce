// The numbers of a piece that can be typed, and what each makes of the piece.
import type { FilePiece } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import { MAX_HEIGHT, type Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { MIN_HEIGHT } from '../maps/schema.ts';
import { filePieceOf, unitsOf } from '../maps/write.ts';
import type { Editor } from './editor.ts';
import { centred, shifted, stretched, withHeights } from './shapes.ts';

type Axis = 'x' | 'z';

interface Context {
  readonly halfSize: number;
  readonly symmetry: Symmetry;
}

export interface Field {
  /** It shows for the pieces that have this key in a file. */
  readonly key: keyof FilePiece;
  readonly label: string;
  readonly step: number;
  /** Ways to give the piece that value, the best first. The map's edge or its symmetry may spoil any. */
  edits(piece: Piece, value: number, context: Context): Piece[];
  /** Why a value may not be taken. */
  readonly limit: string;
}

const END = { x: 'toX', z: 'toZ' } as const;
const ON_THE_MAP = 'A piece lies on whole units within the map';
const CENTRED = `${ON_THE_MAP}, and the symmetry centres a block that crosses the middle`;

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
  { key: 'x', label: 'X', step: 1, edits: placed('x'), limit: CENTRED },
  { key: 'z', label: 'Z', step: 1, edits: placed('z'), limit: CENTRED },
  { key: 'width', label: 'Width', step: 1, edits: sized('x'), limit: CENTRED },
  { key: 'depth', label: 'Depth', step: 1, edits: sized('z'), limit: CENTRED },
  {
    key: 'toX',
    label: 'To X',
    step: 1,
    edits: (piece, x, { halfSize }) => [stretched(piece, piece, { x, z: piece.toZ }, halfSize)],
    limit: ON_THE_MAP,
  },
  {
    key: 'toZ',
    label: 'To Z',
    step: 1,
    edits: (piece, z, { halfSize }) => [stretched(piece, piece, { x: piece.toX, z }, halfSize)],
    limit: ON_THE_MAP,
  },
  {
    key: 'height',
    label: 'Height',
    step: 0.5,
    edits: (piece, height) => [withHeights(piece, height)],
    limit: `A height is from ${MIN_HEIGHT} to ${MAX_HEIGHT}, in hundredths`,
  },
  {
    key: 'low',
    label: 'Foot',
    step: 0.5,
    edits: (piece, low) => [withHeights(piece, unitsOf(piece.height), low)],
    limit: "A foot is from 0 to the ramp's height, in hundredths",
  },
];

/** Gives the selected piece that value, or else the nearest that it can have, and says why. */
export function typeInto(editor: Editor, { key, label, edits, limit }: Field, value: number): void {
  const { draft } = editor;
  const { selected: old, map } = draft;
  if (!old) return;
  const symmetry = draft.symmetryFor(old);
  const valueOf = (edit: Piece): number => Number(filePieceOf(centred(edit, old, symmetry))[key]);
  const [best] = edits(old, value, { halfSize: map.halfSize, symmetry }).sort(
    (a, b) => Math.abs(valueOf(a) - value) - Math.abs(valueOf(b) - value),
  );
  draft.edit(old, best);
  if (valueOf(best) !== value && !draft.refusal) editor.say(`${label} is ${valueOf(best)}. ${limit}.`);
}
