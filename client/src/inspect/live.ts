import type { Game } from '@lockstep-arena/shared';
import {
  type Changes,
  earlierOf,
  type Job,
  Past,
  type Path,
  type Rerun,
  whatChanged,
} from '@lockstep-arena/shared/inspect';
import type { Client } from '../../../shared/src/lockstep/client.ts';
import { Playback } from '../../../shared/src/lockstep/playback.ts';
import type { Recording } from '../../../shared/src/lockstep/recorder.ts';
import { NEUTRAL } from '../../../shared/src/rules/input.ts';
import type { Inspected } from '../inspected.ts';
import type { MatchScreen } from '../shell/match/match-screen.ts';
import type { View } from '../view/view.ts';
import { editing } from './editing.ts';
import { saveOfMoment } from './rewrite.ts';
import { sourceCallers } from './source-callers.ts';

/** Only in dev. It pauses the room if this player may, and otherwise looks at the past while the room plays on. */
export class InspectedLive implements Inspected {
  readonly callersOf = sourceCallers;
  private readonly screen: MatchScreen;
  private readonly client: Client;
  private readonly playback: Playback;
  private recorded: { readonly past: Past; readonly loadCount: number } | undefined;
  /** Undefined while it follows the match. */
  private heldTick: number | undefined;
  /** Whether it has asked for the pause that the room is in, or soon will be. */
  private hasPaused = false;
  /** What the view draws while a tick is held. */
  private scene: Playback | undefined;
  private sceneTick: number | undefined;

  constructor(screen: MatchScreen, client: Client, playback: Playback, signal: AbortSignal) {
    this.screen = screen;
    this.client = client;
    this.playback = playback;
    const stopListening = client.events.on('pace', ({ pausedBy }) => {
      if (pausedBy !== undefined && !client.isPaused && !this.isWaiting) this.release();
    });
    signal.addEventListener('abort', () => {
      stopListening();
      if (this.hasPaused) this.askPause(false);
      this.release();
    });
  }

  get game(): Game {
    return this.playback.match.game;
  }

  get view(): View | undefined {
    return this.screen.view?.view;
  }

  get tick(): number {
    return Math.min(this.heldTick ?? Infinity, this.presentTick);
  }

  get isPaused(): boolean {
    return this.heldTick !== undefined || this.client.isPaused;
  }

  past(): Past {
    const { frame, loadCount } = this.playback;
    if (this.recorded?.loadCount !== loadCount) {
      this.recorded = { past: new Past(this.recording()), loadCount };
      this.release();
    }
    const { past } = this.recorded;
    if (past.lastFrame < frame) past.extend(this.recording().frames);
    if (this.heldTick !== undefined && !this.isWaiting && !this.hasPaused) this.askPause(true);
    return past;
  }

  keepPresent(): void {
    if (this.client.status !== 'stopped') this.recorded?.past.keep(this.playback.simulation);
  }

  pause(): void {
    if (this.client.pace.maySet) this.askPause(true);
    else this.pauseAt(this.tick);
  }

  pauseAt(tick: number): void {
    this.heldTick = tick;
    if (this.isWaiting) this.askPause(false);
  }

  play(): void {
    this.askPause(false);
    this.release();
  }

  show({ simulation, tick }: Rerun): void {
    if (this.heldTick === undefined || tick === this.sceneTick) return;
    this.sceneTick = tick;
    if (!this.scene) {
      this.scene = new Playback(this.playback.match, () => {});
      this.screen.showPast(this.scene);
      // The controls have gone with the view, and would never let go.
      this.client.setInput(NEUTRAL, performance.now());
    }
    this.scene.load(simulation.snapshot(), this.playback.names);
  }

  *goOn(edit?: { path: Path; text: string }): Job {
    editing.goOnFrom?.(yield* saveOfMoment(this.past(), this.tick, edit), !edit);
  }

  whatChanged(): Job<Changes> | undefined {
    const { earlier } = editing;
    return earlier?.match.game.id === this.game.id ? this.compare(earlier) : undefined;
  }

  private *compare(played: Recording): Job<Changes> {
    const { game, settings } = this.playback.match;
    return yield* whatChanged(yield* earlierOf(new Past(played)), game, settings);
  }

  private get presentTick(): number {
    return this.playback.frame * this.game.ticksPerFrame;
  }

  /** For a tick that the room has yet to play. */
  private get isWaiting(): boolean {
    return (this.heldTick ?? 0) > this.presentTick;
  }

  /** A client that has a playback has a recording. */
  private recording(): Recording {
    return this.client.recording() as Recording;
  }

  private askPause(isPaused: boolean): void {
    const { speed, maySet } = this.client.pace;
    this.hasPaused = isPaused;
    if (maySet) this.client.askPace(speed, isPaused);
  }

  private release(): void {
    if (this.scene) this.screen.showPast(undefined);
    this.scene?.simulation.dispose();
    this.scene = this.sceneTick = this.heldTick = undefined;
    this.hasPaused = false;
  }
}
