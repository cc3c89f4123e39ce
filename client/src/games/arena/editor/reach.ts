// Where bots can go: up a step, down any drop, and through the air from a pad. They never jump to get anywhere.
import { ONE } from '@lockstep-arena/shared';
import { STEP_HEIGHT, type Terrain } from '@lockstep-arena/shared/games/arena/index.ts';
import { type ArenaMap, type Piece, piecesIn } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';

/** By cell. Home is the spawn that has the most ground to roam and come back from. */
export interface Reach {
  readonly isReached: readonly boolean[];
  readonly leadsHome: readonly boolean[];
}

export function neighboursOf(cell: number, width: number): number[] {
  const column = cell % width;
  const around = [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1, cell - width, cell + width];
  return around.filter((next) => next >= 0 && next < width * width);
}

/** A spot lies on the corner between four cells. */
export function cellsRound(terrain: Terrain, { x, z }: Pick<Piece, 'x' | 'z'>): number[] {
  return [0, 1, 2, 3].map((corner) => terrain.cellAt(x * ONE - (corner & 1), z * ONE - (corner >> 1)));
}

function flood(ways: readonly number[][], start: number): boolean[] {
  const isWet = ways.map((_, cell) => cell === start);
  const queue = [start];
  for (const cell of queue) {
    for (const next of ways[cell]) {
      if (!isWet[next]) queue.push(next);
      isWet[next] = true;
    }
  }
  return isWet;
}

export function reachOf(terrain: Terrain, map: ArenaMap): Reach {
  const { width, heights } = terrain;
  const onward = [...heights].map((height, cell) =>
    neighboursOf(cell, width).filter((next) => heights[next] <= height + STEP_HEIGHT),
  );
  for (const pad of piecesIn(map, 'pads')) {
    for (const cell of cellsRound(terrain, pad))
      onward[cell] = [terrain.cellAt(pad.toX * ONE, pad.toZ * ONE)];
  }
  const back = onward.map((): number[] => []);
  onward.forEach((ways, cell) => ways.forEach((next) => back[next].push(cell)));

  let best = { isReached: [] as boolean[], leadsHome: [] as boolean[], size: 0 };
  for (const { x, z } of piecesIn(map, 'spawns')) {
    const home = terrain.cellAt(x * ONE, z * ONE);
    if (best.isReached[home] && best.leadsHome[home]) continue;
    const [isReached, leadsHome] = [flood(onward, home), flood(back, home)];
    const size = isReached.filter((is, cell) => is && leadsHome[cell]).length;
    if (size > best.size) best = { isReached, leadsHome, size };
  }
  // A bot touches only the near side of a pad before it is thrown.
  for (const pad of piecesIn(map, 'pads')) {
    const cells = cellsRound(terrain, pad);
    if (cells.some((cell) => best.isReached[cell])) for (const cell of cells) best.isReached[cell] = true;
  }
  return best;
}
