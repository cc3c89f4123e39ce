import type { Game, InputOf, Prediction, RowOf } from '@lockstep-arena/shared';
import { Predictor, type SeatRow } from '@lockstep-arena/shared/lockstep/prediction.ts';
import { driverOf } from './view-driver.ts';
import type { TableName, View } from './view.ts';

export interface Predicted<Cue> {
  /** The row that is being drawn ahead, if any. Its own events come late: its cues stand in for them. */
  id: number | undefined;
  /** Like the view's `ticksAhead`, for that row. */
  ticksAhead: number;
  /** Those that start at this draw. */
  readonly cues: Cue[];
}

/** Draws the local player's row ahead of the match, so that the controls answer at once. */
export function predict<G extends Game, Name extends TableName<G, { seat: number }>, Cue extends string>(
  view: View<G>,
  table: Name,
  rules: Prediction<RowOf<G, Name>, InputOf<G>, Cue>,
): Readonly<Predicted<Cue>> {
  type Row = RowOf<G, Name> & SeatRow;
  const predicted: Predicted<Cue> = { id: undefined, ticksAhead: 0, cues: [] };
  let predictor: Predictor<Row, InputOf<G>, Cue> | undefined;

  const driver = driverOf(view);
  driver.onDraw(() => {
    const { client, isPredictionOn } = driver.host;
    predicted.id = undefined;
    predicted.cues.length = 0;
    if (!isPredictionOn || !client?.inputs) return;
    if (predictor?.sender !== client.inputs) {
      predictor = new Predictor<Row, InputOf<G>, Cue>(client, table, rules);
      predictor.onCue = (cue) => predicted.cues.push(cue);
    }
    const row = predictor.predict(view.nowMs);
    if (!row) return;
    driver.table(table).replace(row);
    predicted.id = row.id;
    predicted.ticksAhead = Math.ceil(predictor.clock.tick) - predictor.clock.tick;
  }, 'prediction');
  return predicted;
}
