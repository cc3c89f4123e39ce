// Reads a map's file, as docs/maps.md describes it. Whatever is wrong is a MapError that gives the place.
import { faultsOf } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import { type FilePiece, mapOfFile } from '@lockstep-arena/shared/games/arena/maps/file.ts';
import {
  type ArenaMap,
  groupOf,
  isBlock,
  MAX_HALF_SIZE,
  MAX_HEIGHT,
  MAX_NAME_LENGTH,
  MIN_HALF_SIZE,
  MOST,
  type Piece,
  PIECE_KINDS,
  piecesIn,
  SIDES,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { SYMMETRIES } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { type JsonValue, MapError, parseJson } from './json.ts';
import { faultText } from './words.ts';

export const FORMAT = 'lockstep-arena-map';
export const VERSION = 1;
export const MAX_FILE_BYTES = 250_000;
export const MIN_HEIGHT = 0.1;

/** `draft` lets through a map with overlaps and the like, for the editor to point to. */
export type Demand = 'draft' | 'playable';

export async function readMapFile(file: Blob, demand: Demand): Promise<ArenaMap> {
  if (file.size > MAX_FILE_BYTES) {
    const [size, most] = [file.size, MAX_FILE_BYTES].map((bytes) => Math.ceil(bytes / 1000));
    throw new MapError(`This file has ${size} kB, and a map has at most ${most} kB.`);
  }
  // This drops a byte order mark.
  const text = await file.text().catch(() => {
    throw new MapError('This file cannot be read. It may be a folder, or have been moved.');
  });
  if (text.includes('\0') || text.includes('\ufffd'))
    throw new MapError('This is not UTF-8 text. If it is a map, save it again with the encoding UTF-8.');
  return readMap(text, demand);
}

export function readMap(text: string, demand: Demand): ArenaMap {
  if (text.trim() === '') throw new MapError('This file is empty.');
  const root = parseJson(text);
  root.get('format').oneOf([FORMAT]);
  const version = root.get('version');
  if (version.whole(1, 9999) > VERSION)
    throw version.error(`this map is from a newer version of the game. This page reads version ${VERSION}.`);
  root.allowOnly(['format', 'version', 'name', 'halfSize', 'symmetry', 'pieces']);
  const head = {
    name: readName(root.get('name')),
    halfSize: root.get('halfSize').whole(MIN_HALF_SIZE, MAX_HALF_SIZE),
    symmetry: root.optional('symmetry')?.oneOf(SYMMETRIES),
  };

  const sources = new Map<Piece, JsonValue>();
  const list = root.get('pieces');
  for (const item of list.items()) {
    const twins = mapOfFile({ ...head, pieces: [readPiece(item)] }).pieces;
    for (const piece of twins) sources.set(piece, item);
    const group = groupOf(twins[0]);
    if (piecesIn({ pieces: [...sources.keys()] }, group).length > MOST[group])
      throw item.error(faultText({ cause: 'tooMany', group }));
  }
  const map = { name: head.name, halfSize: head.halfSize, pieces: [...sources.keys()] };
  const [fault] = demand === 'playable' ? faultsOf(map) : [];
  if (!fault) return map;
  throw (('pieces' in fault && sources.get(fault.pieces[0])) || list).error(faultText(fault));
}

/** One line, which a file can hold. */
export function tidyName(typed: string): string {
  return (
    typed
      .replace(/[\s\p{Cc}\p{Cs}\ufffd]+/gu, ' ')
      .trim()
      .normalize() || 'Untitled'
  );
}

/** As much of a name as a file can hold. */
export function fittedName(typed: string): string {
  return tidyName([...tidyName(typed)].slice(0, MAX_NAME_LENGTH).join(''));
}

function readName(value: JsonValue): string {
  const name = tidyName(value.text());
  if ([...name].length > MAX_NAME_LENGTH) throw value.wrong(`at most ${MAX_NAME_LENGTH} characters`);
  return name;
}

function readPiece(item: JsonValue): FilePiece {
  const kind = item.get('kind').oneOf(PIECE_KINDS);
  item.allowOnly([
    ...['kind', 'x', 'z'],
    ...(isBlock({ kind }) ? ['width', 'depth', 'height'] : []),
    ...(kind === 'ramp' ? ['low', 'rises'] : []),
    ...(kind === 'pad' ? ['toX', 'toZ'] : []),
  ]);
  const place = (key: string): number => item.get(key).whole(-MAX_HALF_SIZE, MAX_HALF_SIZE);
  const spot = { kind, x: place('x'), z: place('z') };
  if (kind === 'pad') return { ...spot, toX: place('toX'), toZ: place('toZ') };
  if (!isBlock(spot)) return spot;
  const block = {
    ...spot,
    width: item.get('width').whole(1, Math.max(1, MAX_HALF_SIZE - spot.x)),
    depth: item.get('depth').whole(1, Math.max(1, MAX_HALF_SIZE - spot.z)),
    height: item.get('height').decimal(MIN_HEIGHT, MAX_HEIGHT),
  };
  if (spot.x === MAX_HALF_SIZE || spot.z === MAX_HALF_SIZE) throw item.error(`this ${kind} is off the map.`);
  if (kind !== 'ramp') return block;
  return {
    ...block,
    low: item.optional('low')?.decimal(0, block.height),
    rises: item.get('rises').oneOf(SIDES),
  };
}
