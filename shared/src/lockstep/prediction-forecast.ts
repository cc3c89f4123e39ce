import type { Client } from './client.ts';
import type { InputSender } from './input-sender.ts';
import type { Playback } from './playback.ts';
import { PredictionClock } from './prediction-clock.ts';
import { PredictedInputs } from './prediction-inputs.ts';
import type { Forecast } from './prediction-row.ts';

/** With more than this still to play, the player is drawn where the match has them. */
const LONGEST_BACKLOG_SECONDS = 1.5;

/** Works out when the local player's inputs will land. It serves one connection, that of its `sender`. */
export class Forecaster<Input> {
  readonly clock: PredictionClock;
  readonly sender: InputSender;
  readonly playback: Playback;
  private readonly client: Client;
  private readonly inputs: PredictedInputs;
  private readonly forecast: { -readonly [Name in keyof Forecast<Input>]: Forecast<Input>[Name] };
  private unpacked = { packed: -1, input: {} as Input };
  private lastMs: number | undefined;

  /** The player is the client's own, or a guest at its screen. */
  constructor(client: Client, { inputs, seat }: Pick<Client, 'inputs' | 'seat'> = client) {
    const { playback } = client;
    if (!playback || !inputs || seat === undefined)
      throw new Error('Only a seated, connected client can predict.');
    const { game } = playback.match;
    this.client = client;
    this.playback = playback;
    this.sender = inputs;
    this.clock = new PredictionClock(game);
    this.inputs = new PredictedInputs(game, inputs);
    this.forecast = {
      seat,
      tick: 0,
      stateTick: 0,
      ticksPerFrame: game.ticksPerFrame,
      held: this.unpack(inputs.held),
      inputAt: (tick) => this.unpack(this.inputs.at(tick)),
    };
  }

  /** The same object at each draw, or undefined while the match is paused, or too far behind to be run ahead. */
  at(nowMs: number): Forecast<Input> | undefined {
    const { client, playback, sender, clock, forecast } = this;
    const backlog = sender.newestFrame - playback.frame;
    const isBehind = backlog > LONGEST_BACKLOG_SECONDS * playback.match.game.framesPerSecond;
    if (isBehind || client.isPaused || client.status !== 'playing') return undefined;
    const matchMs = client.matchClock.at(nowMs);
    if (nowMs !== this.lastMs)
      clock.advance(matchMs, sender, client.reporter.roundTripMs * client.pace.speed);
    this.lastMs = nowMs;
    this.inputs.place(clock, matchMs);
    forecast.tick = clock.tick;
    forecast.stateTick = playback.frame * forecast.ticksPerFrame;
    forecast.held = this.unpack(sender.held);
    return forecast;
  }

  private unpack(packed: number): Input {
    if (packed !== this.unpacked.packed) {
      this.unpacked = { packed, input: this.playback.match.game.inputCodec.unpack(packed) as Input };
    }
    return this.unpacked.input;
  }
}
