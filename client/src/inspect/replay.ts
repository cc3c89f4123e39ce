import type { Game } from '@lockstep-arena/shared';
import { type Changes, earlierOf, type Job, Past, whatChanged } from '@lockstep-arena/shared/inspect';
import type { ReplayPlayer } from '../../../shared/src/replay/replay-player.ts';
import type { Inspected } from '../inspected.ts';
import type { MatchScreen } from '../shell/match/match-screen.ts';
import type { View } from '../view/view.ts';
import { sourceCallers } from './source-callers.ts';

/** A tick's playhead is a fraction, and may be this far off. */
const ROUNDING = 1e-6;

/** The replay bar and the inspector move one playhead. */
export class InspectedReplay implements Inspected {
  readonly callersOf = sourceCallers;
  private readonly screen: MatchScreen;
  private readonly player: ReplayPlayer;
  private readonly recorded: Past;

  constructor(screen: MatchScreen, player: ReplayPlayer) {
    this.screen = screen;
    this.player = player;
    this.recorded = new Past(player.replay, player.viewing.frozen?.Simulation);
  }

  get game(): Game {
    return this.player.playback.match.game;
  }

  get view(): View | undefined {
    return this.screen.view?.view;
  }

  get tick(): number {
    const { position, isPaused } = this.player;
    const { recorded } = this;
    return Math.max(0, Math.ceil(recorded.lastTickOf(isPaused ? position : Math.ceil(position)) - ROUNDING));
  }

  get isPaused(): boolean {
    return this.player.isPaused;
  }

  past(): Past {
    return this.recorded;
  }

  keepPresent(): void {
    if (!this.player.problem) this.recorded.keep(this.player.playback.simulation);
  }

  pause(): void {
    this.pauseAt(this.tick);
  }

  pauseAt(tick: number): void {
    this.player.pauseAt(tick / this.recorded.game.ticksPerFrame);
  }

  play(): void {
    if (this.isPaused) this.player.togglePause();
  }

  whatChanged(): Job<Changes> | undefined {
    const { frozen } = this.player.viewing;
    return frozen && this.compare(frozen.file, frozen.today);
  }

  private *compare(file: Uint8Array, today: Game): Job<Changes> {
    const { recorded } = this;
    const earlier = yield* earlierOf(recorded, recorded.frameOf(recorded.nearestTick(this.tick)), file);
    return yield* whatChanged(earlier, today);
  }
}
