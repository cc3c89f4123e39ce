// The least game that has a crowd, for this module's tests.
import { array, defineGame, fx, int, oneOf, table } from '@lockstep-arena/shared';
import { Crowd, TileGrid, walker } from './index.ts';

export const RADIUS = fx('0.45');
export const SPEED = fx('0.2');
export const MAP = new TileGrid({ columns: 25, rows: 21, cellSize: fx(2) });
const CAPACITY = 600;

export const testField = defineGame({
  id: 'field',
  seats: 1,
  input: {},
  state: {
    tiles: array(MAP.cellCount, oneOf('open', 'wall')),
    units: table(CAPACITY, { ...walker, seat: int(0, 3) }),
  },
  prepare: (_, preparation) => new Crowd(preparation, { map: MAP, capacity: CAPACITY, radius: RADIUS }),
  step: (state, tick) => tick.scratch.walk(state.units, state.tiles, tick.number),
});
