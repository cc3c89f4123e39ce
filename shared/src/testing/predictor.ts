import { type Prediction, withOwnArrays } from '../rules/prediction.ts';
import type { Client } from '../lockstep/client.ts';
import type { InputSender } from '../lockstep/input-sender.ts';
import type { Playback } from '../lockstep/playback.ts';
import type { PredictionClock } from '../lockstep/prediction-clock.ts';
import { Forecaster } from '../lockstep/prediction-forecast.ts';
import { RowPredictor, type SeatRow } from '../lockstep/prediction-row.ts';
import type { Fields } from '../state/fields.ts';

export type { SeatRow };

/** Prediction with no view, for a game's tests. It serves one connection: make a new one when `inputs` change. */
export class Predictor<Row extends SeatRow, Input, Cue extends string> {
  /** Called once for each cue, at the draw that first shows it. */
  onCue: ((cue: Cue) => void) | undefined;
  readonly clock: PredictionClock;
  readonly sender: InputSender;
  private readonly playback: Playback;
  private readonly forecaster: Forecaster<Input>;
  private readonly rows: RowPredictor<Row, Input, Cue>;

  constructor(client: Client, table: string, rules: Prediction<Row, Input, Cue>) {
    this.forecaster = new Forecaster(client);
    this.clock = this.forecaster.clock;
    this.sender = this.forecaster.sender;
    this.playback = this.forecaster.playback;
    const section = this.playback.match.game.layout.tables.find(({ name }) => name === table);
    if (!section) throw new Error(`This game's state has no table '${table}' to predict.`);
    this.rows = new RowPredictor(table, section.declared as Fields, withOwnArrays(section.declared, rules));
    this.rows.onCue = (cue) => this.onCue?.(cue);
  }

  /** How far the last draw found the one before it to be wrong, as a fixed distance. */
  get correction(): number {
    return this.rows.correction;
  }

  /** The local player's row for this draw, in the rules' units, or undefined while there is none to run. */
  predict(nowMs: number): Row | undefined {
    const { current, previous, playhead, match } = this.playback;
    const tick = playhead * match.game.ticksPerFrame;
    return this.rows.predict(
      { state: current, previousState: previous, tick, nowMs },
      this.forecaster.at(nowMs),
    );
  }
}
