// All that a game's rules need. Their tests have testing/index.ts; the rest of this workspace is the kit's own.
export {
  type Angle,
  angleOf,
  cos,
  degrees,
  FULL_TURN,
  HALF_TURN,
  QUARTER_TURN,
  shortestTurn,
  sin,
  turnToward,
  wrapAngle,
} from './math/angle.ts';
export { div, type Fixed, fx, lerp, mul, ONE, sqrt, toFloat } from './math/fixed.ts';
export { approach, clamp, modulo, quotient } from './math/integer.ts';
export { hash, noise } from './math/noise.ts';
export type { Random } from './math/random.ts';
export { distance, dot, length, rescale, setLength, type Vector } from './math/vector.ts';
export {
  type CommandOf,
  type CommandsOf,
  defineGame,
  type EventOf,
  type Game,
  type InputOf,
  type Preparation,
  type ReadonlyStateOf,
  type RowOf,
  type Schema,
  type SettingsOf,
  type StateOf,
  type Tick,
} from './rules/game.ts';
export { list } from './rules/commands.ts';
export type { Migrations, OldSave } from './rules/migrations.ts';
export type { Prediction } from './rules/prediction.ts';
export { seatBits } from './rules/seat-bits.ts';
export { addedLater, choosable, forCreatedRooms, preset, setting } from './rules/settings.ts';
export { SpatialGrid } from './space/grid.ts';
export { type Box, MISS, type MovingPoint, sweepBox, sweepCylinder } from './space/sweep.ts';
export { wordsOf } from './state/array.ts';
export { type Engine, engine } from './state/engine.ts';
export {
  angle,
  fixed,
  flag,
  int,
  oneOf,
  pulse,
  rotation,
  rowId,
  teleports,
  type Field,
  type Fields,
  type RowFields,
  type StateArray,
  type ValuesOf,
} from './state/fields.ts';
export {
  array,
  attachment,
  type Attachment,
  type AttachmentDeclaration,
  type AttachmentHost,
  type LoadedState,
  type Presence,
  type StateDeclaration,
  table,
  type TableDeclaration,
} from './state/layout.ts';
export type { ReadonlyTable, Row, Table } from './state/table.ts';
export { text } from './state/text.ts';
