import { Referee, type RefereeRequest, type Verdict } from '../relay/referee.ts';
import type { Game } from '../rules/game.ts';
import type { FakeClock } from './fake-clock.ts';

/** The production referee on one core of fake time, where each frame of a room costs what the test says. */
export class FakeReferee {
  private readonly referee: Referee;
  private readonly clock: FakeClock;
  private readonly frameCostMs: (roomId: number) => number;
  private readonly onVerdict: (verdict: Verdict) => void;
  private turn: { readonly frameCostMs: number } | undefined;
  private spentMs = 0;

  constructor(
    game: Game,
    clock: FakeClock,
    frameCostMs: (roomId: number) => number,
    onVerdict: (verdict: Verdict) => void,
  ) {
    const step: Game['rules']['step'] = (state, tick) => {
      this.spentMs += (this.turn?.frameCostMs ?? 0) / game.ticksPerFrame;
      game.rules.step(state, tick);
    };
    this.referee = new Referee([{ ...game, rules: { ...game.rules, step } }], () => this.spentMs);
    this.clock = clock;
    this.frameCostMs = frameCostMs;
    this.onVerdict = onVerdict;
  }

  ask(request: RefereeRequest): void {
    this.referee.take(request);
    if (!this.turn) this.work();
  }

  private work(): void {
    this.turn = undefined;
    if (!this.referee.hasWork) return;
    const startMs = this.spentMs;
    const verdict = this.referee.work((roomId) => (this.turn = { frameCostMs: this.frameCostMs(roomId) }));
    this.clock.at(this.clock.nowMs + this.spentMs - startMs, () => {
      if (verdict) this.onVerdict(verdict);
      this.work();
    });
  }
}
