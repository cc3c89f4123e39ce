import type { Game } from '../rules/game.ts';
import { NEUTRAL, type PackedInput } from '../rules/input.ts';
import type { InputSender, SentInput } from './input-sender.ts';
import type { PredictionClock } from './prediction-clock.ts';

/** The local player's input on each tick: known where frames have arrived, and a guess beyond them. */
export class PredictedInputs {
  private readonly game: Game;
  private readonly sender: InputSender;
  private readonly guessedTicks = new WeakMap<SentInput, number>();

  constructor(game: Game, sender: InputSender) {
    this.game = game;
    this.sender = sender;
  }

  /** Places each newly sent input on the tick that was being drawn when it was made. */
  place(clock: PredictionClock, nowMs: number): void {
    for (const input of this.sender.unconfirmed) {
      if (this.guessedTicks.has(input)) continue;
      const ageTicks = Math.max(0, nowMs - input.sentMs) / clock.tickMs;
      this.guessedTicks.set(input, Math.ceil(clock.tick - ageTicks));
    }
  }

  at(tick: number): PackedInput {
    const { inputCodec, ticksPerFrame } = this.game;
    const { taken, unconfirmed, newestFrame } = this.sender;
    let known: (typeof taken)[number] | undefined;
    for (let at = taken.length - 1; at >= 0 && !known; at--)
      if ((taken[at].frame - 1) * ticksPerFrame < tick) known = taken[at];
    let packed = known?.packed ?? NEUTRAL;
    if (known && tick > (known.frame - 1) * ticksPerFrame + 1) packed = inputCodec.held(packed);
    for (let at = 0; at < unconfirmed.length; at++) {
      const input = unconfirmed[at];
      // An input that is overdue can act no sooner than the next frame.
      const from = Math.max(this.guessedTicks.get(input) ?? 0, newestFrame * ticksPerFrame + 1);
      if (from > tick) break;
      packed = inputCodec.latch(packed, from === tick ? input.packed : inputCodec.held(input.packed));
    }
    return packed;
  }
}
