import { GCProfiler, getHeapStatistics } from 'node:v8';
import { median, rounded } from '../benchmark.ts';
import { collectGarbage } from '../trials.ts';
import { type ArenaSimulation, play } from './scenes.ts';

const SPANS = 9;
const SPAN_SECONDS = 30;

/** Medians over several spans of a match, since the first few also hold the engine's compiled code. */
export function memoryUse(simulation: ArenaSimulation): {
  allocatedBytesPerTick: number;
  heapGrowthBytesPerTick: number;
} {
  const { framesPerSecond, ticksPerFrame } = simulation.match.game;
  const frames = SPAN_SECONDS * framesPerSecond;
  const allocations: number[] = [];
  const growths: number[] = [];
  collectGarbage();
  for (let span = 0; span < SPANS; span++) {
    const before = heapBytes();
    allocations.push(bytesAllocatedBy(() => play(simulation, frames)));
    collectGarbage();
    growths.push(heapBytes() - before);
  }
  return {
    allocatedBytesPerTick: Math.round(median(allocations) / (frames * ticksPerFrame)),
    heapGrowthBytesPerTick: rounded(median(growths) / (frames * ticksPerFrame), 1),
  };
}

function heapBytes(): number {
  return getHeapStatistics().used_heap_size;
}

/** What the heap gained, and what was collected on the way. */
function bytesAllocatedBy(work: () => void): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = heapBytes();
  work();
  let bytes = heapBytes() - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    bytes += beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize;
  }
  return bytes;
}
