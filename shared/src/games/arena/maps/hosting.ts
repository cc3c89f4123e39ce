// A host's map comes as a command and stays in the state, so guests, late joiners and replays need no file.
import {
  array,
  type CommandOf,
  int,
  list,
  type Game,
  type ReadonlyStateOf,
  type StateOf,
  table,
  text,
} from '@lockstep-arena/shared';
import { faultsOf } from './faults.ts';
import {
  type ArenaMap,
  MAX_HALF_SIZE,
  MAX_NAME_LENGTH,
  MAX_PIECES,
  MIN_HALF_SIZE,
  type Piece,
  pieceFields,
} from './pieces.ts';

const letter = int(0, 0x10ffff);

export const mapState = {
  /** 0 until a host has picked a map. */
  mapHalfSize: int(0, MAX_HALF_SIZE),
  /** Code points, and then zeros. */
  mapName: array(MAX_NAME_LENGTH, letter),
  mapPieces: table(MAX_PIECES, pieceFields),
};

const FIELD_NAMES = Object.keys(pieceFields) as (keyof Piece)[];

/** A command holds no records, so it has a list for each of a piece's fields. */
export const mapCommand = {
  name: text(MAX_NAME_LENGTH),
  halfSize: int(MIN_HALF_SIZE, MAX_HALF_SIZE),
  kind: list(pieceFields.kind, MAX_PIECES),
  x: list(pieceFields.x, MAX_PIECES),
  z: list(pieceFields.z, MAX_PIECES),
  toX: list(pieceFields.toX, MAX_PIECES),
  toZ: list(pieceFields.toZ, MAX_PIECES),
  height: list(pieceFields.height, MAX_PIECES),
  low: list(pieceFields.low, MAX_PIECES),
  rises: list(pieceFields.rises, MAX_PIECES),
};

/** As much of the arena's declaration as this file needs. */
type Hosting = Pick<Game, 'input' | 'settings' | 'events'> & {
  state: typeof mapState;
  commands: { setMap: typeof mapCommand };
};
type MapCommand = Omit<CommandOf<Hosting>, 'type' | 'seat'>;

export function commandOfMap({ name, halfSize, pieces }: ArenaMap): MapCommand {
  const columns = FIELD_NAMES.map((field) => [field, pieces.map((piece) => piece[field])]);
  return { ...Object.fromEntries(columns), name, halfSize };
}

/** Puts the map in the state, unless it cannot be played: a modified page may send anything. */
export function takeMap(world: StateOf<Hosting>, command: MapCommand): boolean {
  const { name, halfSize, kind } = command;
  if (FIELD_NAMES.some((field) => command[field].length !== kind.length)) return false;
  const pieces = kind.map(
    (_, index) => Object.fromEntries(FIELD_NAMES.map((field) => [field, command[field][index]])) as Piece,
  );
  if (!faultsOf({ name: '', halfSize, pieces }).next().done) return false;
  world.mapHalfSize = halfSize;
  const letters = [...name];
  for (let index = 0; index < MAX_NAME_LENGTH; index++)
    world.mapName[index] = letters[index]?.codePointAt(0) ?? 0;
  world.mapPieces.clear();
  for (const piece of pieces) world.mapPieces.add(piece);
  return true;
}

/** A name is one line of visible text, whatever was sent. */
export function nameOfLetters(letters: readonly number[]): string {
  return String.fromCodePoint(...letters).replace(/[\p{Cc}\p{Cs}]/gu, '');
}

/** Undefined while the room has the map that it was made with. */
export function hostsMap(state: ReadonlyStateOf<Hosting>): Omit<ArenaMap, 'name'> | undefined {
  return state.mapHalfSize === 0 ? undefined : { halfSize: state.mapHalfSize, pieces: [...state.mapPieces] };
}
