// All that the helpers are written on. `@lockstep-arena/client` exports it whole, so a game has it too.
export type { Forecast } from '../../../shared/src/lockstep/prediction-row.ts';
export { clockText } from '../clock-text.ts';
export { element, isolated, penOf, setText } from '../dom.ts';
export type { Device } from '../input/controller.ts';
export type { Button, Controls, GamepadPress, Intent, Look } from '../input/controls.ts';
export type { BoundKey } from '../input/keymap.ts';
export { textOf, type Wording } from '../words/catalogue.ts';
export { words as kitWords } from '../words/index.ts';
export { type ClientGame, defineClient } from './define-client.ts';
export { forEachRow } from './for-each-row.ts';
export type { Quality } from './host.ts';
export { Recycler } from './recycler.ts';
export { RowPredictor } from './row-predictor.ts';
export { seatColor } from './seat-color.ts';
export type {
  DrawnRow,
  DrawPass,
  KnownFields,
  MenuOption,
  Place,
  RowSearch,
  ScreenPoint,
  SentCommand,
  TableName,
  View,
} from './view.ts';
