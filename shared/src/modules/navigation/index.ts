// Crowds that find their way on a grid of tiles. docs/navigation.md describes it.
export { gapBetween, type Point, TileGrid, type TileGridOptions } from './tile-grid.ts';
export { halt, sendTo, type Walker, walker } from './walker.ts';
