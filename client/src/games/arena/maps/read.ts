// Reads a map's file, as docs/maps.md describes it. Whatever is wrong is a MapError that gives the place.
import { faultsOf, isOutside } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import { type FilePiece, mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import {
  type ArenaMap,
  groupOf,
  isBlock,
  MAX_HALF_SIZE,
  MOST,
  type Piece,
  piecesIn,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { JSONPath } from 'jsonc-parser';
import { faultText } from './faults.ts';
import { JsonFile, MapError } from './json.ts';
import { kindSchema, mapSchema, pieceSchemaOf, stampSchema, VERSION } from './schema.ts';
import { words } from './words.ts';

const MAX_FILE_BYTES = 250_000;

/** `draft` lets through a map with overlaps and the like, for the editor to point to. */
export type Demand = 'draft' | 'playable';

export async function readMapFile(file: Blob, demand: Demand): Promise<ArenaMap> {
  if (file.size > MAX_FILE_BYTES) {
    const [size, most] = [file.size, MAX_FILE_BYTES].map((bytes) => Math.ceil(bytes / 1000));
    throw new MapError(words.tooLarge(size, most));
  }
  // This drops a byte order mark.
  const text = await file.text().catch(() => {
    throw new MapError(words.unreadable());
  });
  if (text.includes('\0') || text.includes('\ufffd')) throw new MapError(words.notUtf8());
  return readMap(text, demand);
}

export function readMap(text: string, demand: Demand): ArenaMap {
  if (text.trim() === '') throw new MapError(words.empty());
  const file = new JsonFile(text);
  if (file.read([], stampSchema).version > VERSION) throw file.error(['version'], words.newer(VERSION));
  const { name, halfSize, symmetry, pieces } = file.read([], mapSchema);
  const paths = new Map<Piece, JSONPath>();
  for (const index of pieces.keys()) {
    const path = ['pieces', index];
    const twins = mapOfFile({ name, halfSize, symmetry, pieces: [readPiece(file, path)] }).pieces;
    // Not even a draft can hold a block that reaches beyond the largest floor.
    if (isBlock(twins[0]) && isOutside(twins[0], MAX_HALF_SIZE))
      throw file.error(path, faultText({ cause: 'outside', pieces: twins }));
    for (const piece of twins) paths.set(piece, path);
    const group = groupOf(twins[0]);
    if (piecesIn({ pieces: [...paths.keys()] }, group).length > MOST[group])
      throw file.error(path, faultText({ cause: 'tooMany', group }));
  }
  const map = { name, halfSize, pieces: [...paths.keys()] };
  const [fault] = demand === 'playable' ? faultsOf(map) : [];
  if (!fault) return map;
  throw file.error(('pieces' in fault && paths.get(fault.pieces[0])) || ['pieces'], faultText(fault));
}

function readPiece(file: JsonFile, path: JSONPath): FilePiece {
  const piece: FilePiece = file.read(path, pieceSchemaOf(file.read(path, kindSchema).kind));
  const { low = 0, height = 0 } = piece;
  if (low > height) throw file.wrong([...path, 'low'], words.aNumber(0, height));
  return piece;
}
