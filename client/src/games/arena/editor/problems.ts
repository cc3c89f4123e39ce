// What is wrong with a map, and where.
import { ONE } from '@lockstep-arena/shared';
import { STEP_HEIGHT, Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import { settingsOfMap } from '@lockstep-arena/shared/games/arena/map.ts';
import { faultsOf } from '@lockstep-arena/shared/games/arena/maps/faults.ts';
import {
  type ArenaMap,
  isBlock,
  type Piece,
  piecesIn,
} from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import { faultText, pieceText } from '../maps/faults.ts';
import { isFlightBlocked } from './flight.ts';
import { cellsRound, neighboursOf, reachOf } from './reach.ts';
import type { Point } from './shapes.ts';
import { words } from './words.ts';

export interface Problem {
  readonly text: string;
  /** Whether it keeps the map from being played. */
  readonly isFatal?: boolean;
  readonly pieces?: readonly Piece[];
  /** The north-west corner of each cell of the ground that it is about. */
  readonly cells?: readonly Point[];
}

export function problemsOf(map: ArenaMap): Problem[] {
  const faults = [...faultsOf(map)].map((fault) => ({
    text: faultText(fault),
    isFatal: true,
    pieces: 'pieces' in fault ? fault.pieces : [],
  }));
  // There is no ground to walk on until those are mended.
  if (faults.length > 0) return faults;
  const terrain = new Terrain(settingsOfMap(map));
  const reach = reachOf(terrain, map);

  function wrongWith(piece: Piece): ((piece: string) => string) | undefined {
    const { kind, x, z, toX, toZ, height, low, rises } = piece;
    const run = rises === 'east' || rises === 'west' ? toX - x : toZ - z;
    if (kind === 'ramp' && height - low > run * STEP_HEIGHT) return words.tooSteep;
    if (isBlock(piece)) return undefined;
    if (isInWall(terrain, piece)) return words.inWall;
    const cell = terrain.cellAt(x * ONE, z * ONE);
    if (kind === 'spawn' || kind === 'camp') return reach.leadsHome[cell] ? undefined : words.cutOff;
    if (!reach.isReached[cell]) return words.outOfReach;
    return kind === 'pad' && isFlightBlocked(terrain, piece) ? words.throwsIntoWall : undefined;
  }

  const ofPieces = map.pieces.flatMap((piece) => {
    const wrong = wrongWith(piece);
    return wrong ? { text: wrong(pieceText(piece)), pieces: [piece] } : [];
  });
  const ofGround = (isWrong: (cell: number) => boolean, say: (place: string) => string): Problem[] =>
    patchesOf(terrain, isWrong).map((cells) => ({ text: say(`(${cells[0].x}, ${cells[0].z})`), cells }));
  const isCover = (cell: number): boolean => terrain.blockIn(cell)?.kind === 'cover';
  return [
    ...ofPieces,
    ...ofGround((cell) => !reach.isReached[cell] && !isCover(cell), words.unreached),
    ...ofGround((cell) => reach.isReached[cell] && !reach.leadsHome[cell], words.noWayBack),
    ...(piecesIn(map, 'spawns').length < 2 ? [{ text: words.oneSpawn() }] : []),
  ];
}

function isInWall(terrain: Terrain, spot: Point): boolean {
  const cells = cellsRound(terrain, spot);
  const heights = cells.map((cell) => terrain.heights[cell]);
  return (
    cells.some((cell) => terrain.blockIn(cell)?.kind === 'cover') ||
    Math.max(...heights) - Math.min(...heights) > STEP_HEIGHT
  );
}

/** The cells that match, in groups that touch. */
function patchesOf({ width, heights }: Terrain, matches: (cell: number) => boolean): Point[][] {
  const left = new Set([...heights.keys()].filter(matches));
  const patches: Point[][] = [];
  for (const first of left) {
    const patch = [first];
    left.delete(first);
    for (const cell of patch) patch.push(...neighboursOf(cell, width).filter((next) => left.delete(next)));
    patches.push(
      patch.map((cell) => ({ x: (cell % width) - width / 2, z: Math.floor(cell / width) - width / 2 })),
    );
  }
  return patches;
}
