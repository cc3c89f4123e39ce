import { fx } from '@lockstep-arena/shared';
import { TileGrid } from '@lockstep-arena/shared/navigation';
import { Ground } from '../../../shared/src/modules/navigation/ground.ts';
import { collectGarbage } from '../trials.ts';

const GOALS = 600;
const GOALS_A_SAMPLE = 15;

/** The most that a room's navigation keeps between ticks, while it is asked about ever more goals on a square map. */
export function mostCacheBytes(side: number): number {
  const map = new TileGrid({ columns: side, rows: side, cellSize: fx(3) });
  const before = bytesInUse();
  const ground = new Ground(map, new Uint8Array(map.cellCount).fill(1));
  let most = 0;
  for (let goal = 1; goal <= GOALS; goal++) {
    ground.canReachAround(0, map.centreOf(map.cellCount - 1), map.centreOf(goal));
    ground.campAt(goal).cellAt(10);
    ground.tidy();
    if (goal % GOALS_A_SAMPLE === 0) most = Math.max(most, bytesInUse() - before);
  }
  return most;
}

function bytesInUse(): number {
  // The second frees the buffers that the first found dead.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
