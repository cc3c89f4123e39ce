import type { Fields, Prediction, RowFields } from '@lockstep-arena/shared';
import { RowPredictor as Predictor, type SeatRow } from '../../../shared/src/lockstep/prediction-row.ts';
import { withOwnArrays } from '../../../shared/src/rules/prediction.ts';

/** Runs one row through a forecast, and fades out what it got wrong. Texts and arrays are copied, and not blended. */
export class RowPredictor<Row extends SeatRow, Input, Cue extends string> extends Predictor<Row, Input, Cue> {
  constructor(table: string, fields: RowFields, rules: Prediction<Row, Input, Cue>) {
    super(table, fields as Fields, withOwnArrays(fields, rules));
  }
}
