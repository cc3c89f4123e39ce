import type { Game, InputOf, Prediction, RowOf } from '@lockstep-arena/shared';
import { type KnownFields, RowPredictor, type TableName, type View } from '../public.ts';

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
  type Row = RowOf<G, Name> & KnownFields;
  const predicted: Predicted<Cue> = { id: undefined, ticksAhead: 0, cues: [] };
  const predictor = new RowPredictor<Row, InputOf<G>, Cue>(
    table,
    view.fieldsOf(table as TableName<G>),
    rules,
  );
  predictor.onCue = (cue) => predicted.cues.push(cue);

  view.onDraw(() => {
    predicted.cues.length = 0;
    const forecast = view.forecast();
    const row = predictor.predict(view, forecast);
    predicted.id = row?.id;
    if (!forecast || !row) return;
    view.replaceRow(table, row);
    predicted.ticksAhead = Math.ceil(forecast.tick) - forecast.tick;
  }, 'rows');
  return predicted;
}
