// Crowds that find their way on a grid of tiles. docs/navigation.md describes it.
export { Crowd, type CrowdOptions } from './crowd.ts';
export { GoalSearch, type GoalSearchOptions, type Jump } from './goal-search.ts';
export { GroundCache, type Tiles } from './ground-cache.ts';
export type { Ground } from './ground.ts';
export type { Detour } from './steering.ts';
export { Targets, type TargetsOptions } from './targets.ts';
export { gapBetween, type Point, TileGrid, type TileGridOptions } from './tile-grid.ts';
export { halt, sendTo, type Walker, walker } from './walker.ts';
