import { NETWORK_PROFILES, type NetworkProfileName } from '../lockstep/network-profiles.ts';
import type { Playback } from '../lockstep/playback.ts';
import type { SeatRow } from '../lockstep/prediction-row.ts';
import type { Game, GameEvent, InputOf, SettingsOf } from '../rules/game.ts';
import type { Prediction } from '../rules/prediction.ts';
import { FakeNetwork, type FakeTab } from './fake-network.ts';
import { Predictor } from './predictor.ts';

/** One player on a simulated network, whose row is predicted 60 times a second as a view would. */
export class PredictedMatch<G extends Game> {
  readonly settings: SettingsOf<G>;
  /** Every event that the player has seen. */
  readonly events: readonly GameEvent[];
  private readonly network: FakeNetwork<G>;
  private readonly tab: FakeTab<G>;

  /** `choices` are settings as a link gives them. */
  constructor(game: G, profile: NetworkProfileName, choices: Readonly<Record<string, string>> = {}) {
    this.network = new FakeNetwork(game);
    this.tab = this.network.join({ profile: NETWORK_PROFILES[profile], choices });
    this.settings = (this.tab.client.playback as Playback<G>).simulation.settings;
    this.events = this.tab.events;
  }

  /** Returns a list that grows by each draw from now on. `correction` is how wrong the draw before was. */
  predict<Row extends SeatRow, Cue extends string>(table: string, rules: Prediction<Row, InputOf<G>, Cue>) {
    const predictor = new Predictor(this.tab.client, table, rules);
    const draws: { row: Row; correction: number; cues: Cue[] }[] = [];
    const cues: Cue[] = [];
    predictor.onCue = (cue) => cues.push(cue);
    this.tab.onDraw = () => {
      const row = predictor.predict(this.network.clock.nowMs);
      if (row) draws.push({ row: { ...row }, correction: predictor.correction, cues: cues.splice(0) });
    };
    return draws;
  }

  /** Holds an input while the fake clock runs. Fields left out are neutral. */
  hold(input: Partial<InputOf<G>>, durationMs: number): void {
    this.tab.input(input);
    this.network.clock.pass(durationMs);
  }
}
