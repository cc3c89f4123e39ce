import { fx } from '../math/fixed.ts';
import { Random, RANDOM_WORDS } from '../math/random.ts';
import { FRAME_WORD, type Presence, PRESENCES, RANDOM_START } from '../state/layout.ts';
import { checkSnapshot } from '../state/snapshot.ts';
import { type Snapshot, Store } from '../state/store.ts';
import type { Frame, SeatChange } from './frame.ts';
import type { Game, GameEvent, InputOf, Schema, SettingsOf, StateOf, Tick } from './game.ts';
import { NEUTRAL, type PackedInput } from './input.ts';
import { resolveSettings, secondsToTicks, type StoredSettings } from './settings.ts';

/** With the frames, this is all that decides a match. */
export interface Match<G extends Game = Game> {
  readonly game: G;
  readonly settings: StoredSettings;
  readonly seed: number;
}

/** A throw in a game's rules. `cause` is what was thrown. */
export class RulesError extends Error {
  override readonly name = 'RulesError';
  readonly frame: number;

  constructor(frame: number, cause: unknown) {
    super(`The rules threw at frame ${frame}: ${cause instanceof Error ? cause.message : String(cause)}`, {
      cause,
    });
    this.frame = frame;
  }
}

const PRESENCE_AFTER: Readonly<Record<SeatChange['kind'], Presence>> = {
  join: 'present',
  back: 'present',
  away: 'away',
  leave: 'empty',
};

/** Runs one game's rules on numbered frames, each once and in order. */
export class Simulation<G extends Game = Game> {
  readonly match: Match<G>;
  readonly settings: SettingsOf<G>;
  readonly store: Store;
  /** Every buffer that `prepare` asked for. */
  readonly buffers: Int32Array[] = [];
  private readonly tick: Tick<Schema, unknown> & {
    number: number;
    seats: Presence[];
    joins: number[];
    leaves: number[];
  };
  /** Where a seat's pulses lie among its input words. */
  private readonly pulseOffsets: number[];
  private events: GameEvent[] = [];

  constructor(match: Match<G>) {
    const { game } = match;
    const ticksPerSecond = game.framesPerSecond * game.ticksPerFrame;
    const settings = resolveSettings(game.settings, match.settings, ticksPerSecond);
    const store = new Store(game.layout, 'writable');
    const buffer = (length: number): Int32Array =>
      this.buffers[this.buffers.push(new Int32Array(length)) - 1];
    const seats = Array.from({ length: game.seats }, (): Presence => 'empty');
    this.match = match;
    this.settings = settings as SettingsOf<G>;
    this.store = store;
    this.pulseOffsets = Object.values(game.input).flatMap(({ kind }, offset) =>
      kind === 'pulse' ? offset : [],
    );
    try {
      this.tick = Object.seal({
        number: 0,
        ticksPerSecond,
        inputs: seats.map(
          (_, seat) =>
            Object.seal(store.handleOn(game.layout.inputs, seat, false)) as object as InputOf<Schema>,
        ),
        seats,
        joins: [],
        leaves: [],
        settings,
        random: Random.fromSeed(match.seed, store.words.subarray(RANDOM_START, RANDOM_START + RANDOM_WORDS)),
        scratch: game.rules.prepare?.(settings, { ticksPerSecond, buffer }),
        ticksIn: (seconds: number | string) => secondsToTicks(fx(seconds), ticksPerSecond),
        emit: (type: string, values: object) =>
          void this.events.push({ type, tick: this.tick.number, ...values }),
      });
      game.rules.setup?.(store.state as StateOf<Schema>, this.tick);
    } catch (cause) {
      throw new RulesError(0, cause);
    }
    store.endTick();
  }

  get state(): StateOf<G> {
    return this.store.state as StateOf<G>;
  }

  /** The last frame simulated; 0 before the first. */
  get frame(): number {
    return this.store.frame;
  }

  /** Runs the next frame's ticks, and returns the events that they emitted. */
  step(frame: Frame): readonly GameEvent[] {
    if (frame.number !== this.frame + 1) {
      throw new Error(
        `Frame ${frame.number} cannot follow frame ${this.frame}: none may be skipped or repeated.`,
      );
    }
    const { store, tick } = this;
    const { rules, ticksPerFrame } = this.match.game;
    this.events = [];
    this.takeIn(frame);
    for (let index = 1; index <= ticksPerFrame; index++) {
      tick.number = (frame.number - 1) * ticksPerFrame + index;
      try {
        rules.step(store.state as StateOf<Schema>, tick);
      } catch (cause) {
        throw new RulesError(frame.number, cause);
      }
      store.endTick();
      if (index === 1) this.clearOneTickSignals();
    }
    store.words[FRAME_WORD] = frame.number;
    return this.events;
  }

  checksum(): number {
    return this.store.checksum();
  }

  snapshot(recycled?: Snapshot): Snapshot {
    return this.store.snapshot(recycled);
  }

  /** Throws a SnapshotError, and changes nothing, unless the snapshot fits this game's declaration. */
  restore(snapshot: Snapshot): void {
    checkSnapshot(this.store.layout, snapshot);
    this.store.load(snapshot);
  }

  private takeIn(frame: Frame): void {
    const { words, layout } = this.store;
    const { seats, joins, leaves } = this.tick;
    for (const { seat, kind } of frame.changes) {
      words[layout.presence.start + seat] = PRESENCES.indexOf(PRESENCE_AFTER[kind]);
      if (kind === 'join') joins.push(seat);
      if (kind === 'leave') leaves.push(seat);
      if (kind !== 'back') this.setInput(seat, NEUTRAL);
    }
    for (const { seat, packed } of frame.inputs) this.setInput(seat, packed);
    for (let seat = 0; seat < seats.length; seat++)
      seats[seat] = PRESENCES[words[layout.presence.start + seat]];
  }

  private setInput(seat: number, packed: PackedInput): void {
    const { start, stride } = this.store.layout.inputs;
    this.match.game.inputCodec.unpackInto(packed, this.store.words, start + seat * stride);
  }

  private clearOneTickSignals(): void {
    const { start, stride, capacity } = this.store.layout.inputs;
    for (const offset of this.pulseOffsets) {
      for (let seat = 0; seat < capacity; seat++) this.store.words[start + seat * stride + offset] = 0;
    }
    this.tick.joins.length = this.tick.leaves.length = 0;
  }
}
