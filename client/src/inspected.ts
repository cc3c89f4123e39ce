// The border between the page and the inspector.
import type { Game } from '@lockstep-arena/shared';
import type { Caller, Changes, Job, Past, Path, Rerun } from '@lockstep-arena/shared/inspect';
import type { View } from './view/view.ts';

/** A match on screen, live or a replay. All of it may change between draws. */
export interface Inspected {
  /** Today's rules, which the view draws. The past may be on frozen ones. */
  readonly game: Game;
  readonly view: View | undefined;
  /** The one on show, or on its way there. */
  readonly tick: number;
  readonly isPaused: boolean;
  /** Call before each look. It gives another object once the match has jumped to another state. */
  past(): Past;
  /** Gives the past the newest state, so that what follows need not be run from the start. */
  keepPresent(): void;
  pause(): void;
  /** In a live match, a tick that is yet to come is waited for. */
  pauseAt(tick: number): void;
  play(): void;
  /** Called on each draw on which a rerun stands at `tick`, for a match that cannot draw its own past. */
  show?(rerun: Rerun): void;
  /** In a live match alone: has every tab go on from `tick`, perhaps with one value as it was typed. */
  goOn?(edit?: { path: Path; text: string }): Job;
  /** Undefined if there are no earlier rules. */
  whatChanged(): Job<Changes> | undefined;
  /** With the lines of the source. A build has none. */
  callersOf(stack: string): Promise<Caller[]>;
}
