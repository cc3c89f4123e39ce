import type { Frame } from '../rules/frame.ts';
import type { Game, GameEvent, ReadonlyStateOf } from '../rules/game.ts';
import { type Match, Simulation } from '../rules/simulation.ts';
import type { Presence } from '../state/layout.ts';
import { type Snapshot, Store } from '../state/store.ts';
import { PastNames } from './past-names.ts';

/** Over two minutes at the highest frame rate. */
const CHECKSUMS_KEPT = 4096;

/** `isMuted` marks an event that is passed over in a hurry: count it if you must, but show no effect. */
export type EventListener = (event: GameEvent, isMuted: boolean) => void;

/** Where a playback gets its frames. */
export interface FrameFeed {
  /** Asked for each frame once, in order, just before it is simulated. */
  take(number: number): Frame;

  onSimulated?(frame: Frame, checksum: number): void;
}

/** A simulation with a playhead. It shows a view two read-only states, and the events between them. */
export class Playback<G extends Game = Game> {
  readonly simulation: Simulation<G>;
  /** The fractional frame on show. It lies between the previous and the current state. */
  playhead = 0;
  /** By seat. A seat that was left keeps its last name. */
  names: string[];
  readonly pastNames = new PastNames();
  /** How many states were loaded. A view that sees it change should drop its trails and the like. */
  loadCount = 0;
  /** Read-only copies of the states on each side of the playhead. */
  previousStore: Store;
  currentStore: Store;
  private readonly onEvent: EventListener;
  private snapshot: Snapshot;
  private readonly waitingEvents: GameEvent[] = [];
  private readonly checksums = new Uint32Array(CHECKSUMS_KEPT);
  private readonly checksumFrames = new Int32Array(CHECKSUMS_KEPT).fill(-1);

  constructor(match: Match<G>, onEvent: EventListener, simulation = new Simulation(match)) {
    this.simulation = simulation;
    this.names = new Array<string>(match.game.seats).fill('');
    this.onEvent = onEvent;
    this.previousStore = new Store(match.game.layout, 'read-only');
    this.currentStore = new Store(match.game.layout, 'read-only');
    this.snapshot = this.simulation.store.snapshot();
    this.showWithoutBlend();
  }

  get match(): Match<G> {
    return this.simulation.match;
  }

  /** The last frame simulated. */
  get frame(): number {
    return this.simulation.frame;
  }

  /** The state after `frame - 1`. Its rows are good for one draw: keep ids, not rows. */
  get previous(): ReadonlyStateOf<G> {
    return this.previousStore.state as ReadonlyStateOf<G>;
  }

  /** The state after `frame`. */
  get current(): ReadonlyStateOf<G> {
    return this.currentStore.state as ReadonlyStateOf<G>;
  }

  /** How far the playhead is from the previous state to the current one, 0 to 1. */
  get blend(): number {
    return this.playhead - this.frame + 1;
  }

  presenceOf(seat: number): Presence {
    return this.currentStore.presenceOf(seat);
  }

  checksumAt(frame: number): number | undefined {
    const index = frame % CHECKSUMS_KEPT;
    return this.checksumFrames[index] === frame ? this.checksums[index] : undefined;
  }

  /**
   * Simulates every frame on the way to `playhead`. Once `hasTime` says no it stops short, though never
   * before the first frame, so that even the slowest device moves on.
   */
  advanceTo(playhead: number, feed: FrameFeed, isMuted: boolean, hasTime: () => boolean): void {
    do {
      if (this.frame < playhead) this.step(feed);
      this.playhead = Math.max(this.playhead, Math.min(playhead, this.frame));
      this.deliverEvents(this.playhead, isMuted);
    } while (this.frame < playhead && hasTime());
  }

  /** Jumps to a state. Throws a SnapshotError, and changes nothing, if it does not fit the game. */
  load(snapshot: Snapshot, names: readonly string[]): void {
    this.deliverEvents(this.frame, true);
    this.simulation.restore(snapshot);
    this.names = this.names.map((_, seat) => names[seat] ?? '');
    this.pastNames.noteLoad(this.frame);
    this.loadCount++;
    this.showWithoutBlend();
  }

  private step(feed: FrameFeed): void {
    const frame = feed.take(this.frame + 1);
    for (const event of this.simulation.step(frame)) this.waitingEvents.push(event);
    this.pastNames.note(frame, this.names);
    for (const { seat, name } of frame.changes) if (name !== undefined) this.names[seat] = name;
    [this.previousStore, this.currentStore] = [this.currentStore, this.previousStore];
    const checksum = this.show();
    feed.onSimulated?.(frame, checksum);
  }

  /** Copies the simulation's state to where the view reads it, and notes its checksum. */
  private show(): number {
    const index = this.frame % CHECKSUMS_KEPT;
    this.snapshot = this.simulation.store.snapshot(this.snapshot);
    this.currentStore.load(this.snapshot);
    this.checksumFrames[index] = this.frame;
    return (this.checksums[index] = this.simulation.checksum());
  }

  private showWithoutBlend(): void {
    this.show();
    this.previousStore.load(this.snapshot);
    this.playhead = this.frame;
  }

  private deliverEvents(playhead: number, isMuted: boolean): void {
    if (this.waitingEvents.length === 0) return;
    const tick = playhead * this.match.game.ticksPerFrame;
    const waiting = this.waitingEvents.findIndex((event) => event.tick > tick);
    const dueCount = waiting < 0 ? this.waitingEvents.length : waiting;
    if (dueCount > 0)
      for (const event of this.waitingEvents.splice(0, dueCount)) this.onEvent(event, isMuted);
  }
}
