import { availableParallelism, totalmem } from 'node:os';
import { clamp } from '@lockstep-arena/shared';
import type { Settings } from '../config/settings.ts';

export const MB = 2 ** 20;
/** For the relay's own process, and for the `npm start` that may wait on it. */
const RELAY_MB = 192;
/** A referee's memory. A second one is worth starting only if both get the usual amount. */
const REFEREE_MB = { least: 128, usual: 320, most: 1024 };
/** The least for the process that opens saves, which lives for seconds. */
export const LOADER_MB = 192;
/** A container may see more cores than it can use. */
const MOST_REFEREES = 4;

export interface Machine {
  readonly cores: number;
  readonly memoryMb: number;
}

export interface RefereeSizes {
  readonly maxCount: number;
  readonly memoryMb: number;
}

function thisMachine(): Machine {
  // Without a limit, Node gives 0 or a huge number.
  const bytes = Math.min(process.constrainedMemory() || Infinity, totalmem());
  return { cores: availableParallelism(), memoryMb: bytes / MB };
}

/** How many referees may run, and how large each may grow. What the settings leave out follows from the machine. */
export function refereeSizes(
  { MEMORY_MB, REFEREES, REFEREE_MEMORY_MB }: Settings,
  machine: Machine = thisMachine(),
): RefereeSizes {
  const spareMb = (MEMORY_MB ?? machine.memoryMb) - RELAY_MB;
  const fittingCount = Math.floor(spareMb / (REFEREE_MEMORY_MB ?? REFEREE_MB.usual));
  // One core is left for the sockets.
  const maxCount = REFEREES ?? clamp(Math.min(machine.cores - 1, fittingCount), 1, MOST_REFEREES);
  const memoryMb =
    REFEREE_MEMORY_MB ?? clamp(Math.floor(spareMb / maxCount), REFEREE_MB.least, REFEREE_MB.most);
  return { maxCount, memoryMb };
}
