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

/** That of the page's own player, and the way to its guests'. */
export interface Predictions<Cue> extends Predicted<Cue> {
  /** One for each of `view.locals`. */
  readonly locals: readonly Readonly<Predicted<Cue>>[];
  /** Undefined unless the row with this id is being drawn ahead. */
  of(id: number): Readonly<Predicted<Cue>> | undefined;
}

/** Draws each local player's row ahead of the match, so that the controls answer at once. */
export function predict<G extends Game, Name extends TableName<G, { seat: number }>, Cue extends string>(
  view: View<G>,
  table: Name,
  rules: Prediction<RowOf<G, Name>, InputOf<G>, Cue>,
): Readonly<Predictions<Cue>> {
  const locals = view.locals.map((local) => predictOne(local, table, rules));
  return Object.assign(locals[0], { locals, of: (id: number) => locals.find((each) => each.id === id) });
}

function predictOne<G extends Game, Name extends TableName<G, { seat: number }>, Cue extends string>(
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
