// What a map's file may hold. Each message ends the sentence "It must be …".
import { cutTo } from '@lockstep-arena/shared/protocol/names.ts';
import {
  isBlock,
  MAX_HALF_SIZE,
  MAX_HEIGHT,
  MAX_NAME_LENGTH,
  MIN_HALF_SIZE,
  PIECE_KINDS,
  type PieceKind,
  SIDES,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import * as v from 'valibot';
import { words } from './words.ts';

export const FORMAT = 'lockstep-arena-map';
export const VERSION = 1;
export const MIN_HEIGHT = 0.1;

/** One line, which a file can hold. */
function tidyName(typed: string): string {
  return (
    typed
      .replace(/[\s\p{Cc}\p{Cs}\ufffd]+/gu, ' ')
      .trim()
      .normalize() || words.untitled()
  );
}

/** As much of a name as a file can hold. */
export function fittedName(typed: string): string {
  return tidyName(cutTo(MAX_NAME_LENGTH, tidyName(typed)));
}

function number(min: number, max: number, decimals: number, expected: () => string) {
  return v.pipe(
    v.number(({ input }) => (typeof input === 'string' ? words.unquoted() : expected())),
    v.transform((value) => Math.round(value * 10 ** decimals) / 10 ** decimals + 0),
    v.check((value) => value >= min && value <= max, expected),
  );
}

function decimal(min: number, max: number) {
  return number(min, max, 2, () => words.aNumber(min, max));
}

/** Programs that write JSON leave errors such as 2.0000000000000004, so it is rounded to six decimals first. */
function whole(min: number, max: number) {
  const expected = (): string => words.aWholeNumber(min, max);
  return v.pipe(number(min, max, 6, expected), v.integer(expected));
}

function oneOf<const Name extends string>(names: readonly Name[]) {
  const expected = (): string => (names.length > 1 ? words.oneOf(names.join(', ')) : `"${names[0]}"`);
  return v.pipe(
    v.string(expected),
    v.transform((name) => name.trim().toLowerCase()),
    v.picklist(names, expected),
  );
}

/** Read first, since another version may have other keys. */
export const stampSchema = v.object({ format: oneOf([FORMAT]), version: whole(1, 9999) });

export const mapSchema = v.strictObject({
  ...stampSchema.entries,
  name: v.pipe(
    v.string(() => words.aText()),
    v.transform(tidyName),
    v.check(
      (name) => [...name].length <= MAX_NAME_LENGTH,
      () => words.atMost(MAX_NAME_LENGTH),
    ),
  ),
  halfSize: whole(MIN_HALF_SIZE, MAX_HALF_SIZE),
  symmetry: v.nullish(oneOf(SYMMETRIES), 'none'),
  pieces: v.array(v.unknown(), () => words.aList()),
});

export const kindSchema = v.object({ kind: oneOf(PIECE_KINDS) });

const coordinate = whole(-MAX_HALF_SIZE, MAX_HALF_SIZE);
const side = whole(1, 2 * MAX_HALF_SIZE);
const piece = { ...kindSchema.entries, x: coordinate, z: coordinate };
const pad = { ...piece, toX: coordinate, toZ: coordinate };
const block = { ...piece, width: side, depth: side, height: decimal(MIN_HEIGHT, MAX_HEIGHT) };
const ramp = { ...block, low: v.nullish(decimal(0, MAX_HEIGHT), 0), rises: oneOf(SIDES) };

export function pieceSchemaOf(kind: PieceKind) {
  if (kind === 'pad') return v.strictObject(pad);
  if (kind === 'ramp') return v.strictObject(ramp);
  return isBlock({ kind }) ? v.strictObject(block) : v.strictObject(piece);
}
