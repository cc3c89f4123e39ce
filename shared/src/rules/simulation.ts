import { fx } from '../math/fixed.ts';
import { hashWords } from '../math/hash.ts';
import { Random, RANDOM_WORDS } from '../math/random.ts';
import type { WriteWatcher } from '../state/access.ts';
import { attachedIn, withAttached } from '../state/attachment.ts';
import { FRAME_WORD, type LoadedState, type Presence, PRESENCES, RANDOM_START } from '../state/layout.ts';
import type { Handle } from '../state/record.ts';
import { checkSnapshot, SnapshotError } from '../state/snapshot.ts';
import { type Snapshot, Store } from '../state/store.ts';
import type { Command } from './commands.ts';
import { eventFrom, type GameEvent, type OnAltered } from './events.ts';
import type { Frame, SeatChange } from './frame.ts';
import type { Game, InputOf, ReadonlyStateOf, Schema, SettingsOf, StateOf, Tick } from './game.ts';
import { NEUTRAL, type PackedInput } from './input.ts';
import {
  type Choice,
  resolveSettings,
  secondsToTicks,
  storedChoices,
  type StoredSettings,
} from './settings.ts';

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

  /** Frozen rules throw a copy of this class. */
  static override [Symbol.hasInstance](error: unknown): boolean {
    return error instanceof Error && error.name === 'RulesError';
  }
}

const PRESENCE_AFTER: Readonly<Record<SeatChange['kind'], Presence>> = {
  join: 'present',
  back: 'present',
  away: 'away',
  leave: 'empty',
};

/** A slip that does the state no harm, such as a wrong value in an event, stops the rules only if `strict`. */
export type Strictness = 'strict' | 'lenient';

// Vite sets this in a build. Both ways give the same state for as long as the rules run.
// oxlint-disable-next-line lockstep/no-host-global
const IS_BUILT = (import.meta as { env?: { PROD?: boolean } }).env?.PROD === true;

/** Runs one game's rules on numbered frames, each once and in order. */
export class Simulation<G extends Game = Game> {
  readonly match: Match<G>;
  readonly store: Store;
  /** Every buffer that `prepare` asked for. */
  readonly buffers: Int32Array[] = [];
  /** Of the last frame's events, those that a lenient simulation has altered, and why. They are fit only to show. */
  readonly alteredEvents = new Map<GameEvent, string>();
  private readonly tick: Omit<Tick<Schema, unknown>, 'commands' | 'settings' | 'scratch'> & {
    settings: SettingsOf<Schema>;
    scratch: unknown;
    number: number;
    commands: Command[];
    seats: Presence[];
    joins: number[];
    leaves: number[];
  };
  /** Where a seat's pulses lie among its input words. */
  private readonly pulseOffsets: number[];
  private readonly isStrict: boolean;
  /** They are handed out with those of frame 1. */
  private readonly setupEvents: readonly GameEvent[];
  private events: GameEvent[] = [];
  /** What `settingsFrom` last chose, as JSON. */
  private choices = '{}';

  /** `start` is a checked snapshot to go on from, which spares the work of `setup`. `watcher` hears of each write. */
  constructor(
    match: Match<G>,
    strictness: Strictness = IS_BUILT ? 'lenient' : 'strict',
    start?: Snapshot,
    watcher?: WriteWatcher,
  ) {
    const { game } = match;
    const ticksPerSecond = game.framesPerSecond * game.ticksPerFrame;
    const settings = resolveSettings(game.settings, match.settings, ticksPerSecond);
    const store = new Store(game.layout, 'writable', watcher);
    const seats = Array.from({ length: game.seats }, (): Presence => 'empty');
    this.match = match;
    this.store = store;
    this.isStrict = strictness === 'strict';
    this.pulseOffsets = Object.values(game.input).flatMap(({ kind }, offset) =>
      kind === 'pulse' ? offset : [],
    );
    const onAltered: OnAltered | undefined = this.isStrict
      ? undefined
      : (event, reason) => this.alteredEvents.set(event, reason);
    try {
      const { state, words } = store;
      const startOf = (row: object): number => (row as Handle).$at;
      const host = {
        declaration: game.state,
        state,
        settings: () => this.settings,
        ticksPerSecond,
        words,
        startOf,
      };
      for (const [name, { open }] of Object.entries(game.layout.attachments))
        if (open) store.attachments.set(name, open(host));
      this.tick = Object.seal({
        number: 0,
        ticksPerSecond,
        inputs: Object.freeze(
          seats.map(
            (_, seat) =>
              Object.seal(store.handleOn(game.layout.inputs, seat, false)) as object as InputOf<Schema>,
          ),
        ),
        seats,
        joins: [],
        leaves: [],
        commands: [],
        settings,
        random: Random.fromSeed(match.seed, store.words.subarray(RANDOM_START, RANDOM_START + RANDOM_WORDS)),
        scratch: this.prepare(settings, ticksPerSecond),
        personOf: (seat: number) => store.personOf(seat),
        ticksIn: (seconds: number | string) => secondsToTicks(fx(seconds), ticksPerSecond),
        emit: (type: string, values: object) => {
          const event = eventFrom(game.events, type, this.tick.number, values, onAltered);
          if (event) this.events.push(event);
        },
      });
      // Before frame 1, its events are still to be handed out.
      if (!start?.[FRAME_WORD]) this.run('setup');
      if (start) this.load(start);
    } catch (cause) {
      this.dispose();
      throw new RulesError(0, cause);
    }
    store.endTick();
    this.setupEvents = this.events;
    this.followChoices();
  }

  /** A new object whenever the game's `settingsFrom` changes them. */
  get settings(): SettingsOf<G> {
    return this.tick.settings as SettingsOf<G>;
  }

  get state(): StateOf<G> {
    return this.store.state as StateOf<G>;
  }

  /** The last frame simulated; 0 before the first. */
  get frame(): number {
    return this.store.frame;
  }

  /** Runs the next frame's ticks, and returns the events that they emitted. */
  step(frame: Frame, afterTick?: () => void): readonly GameEvent[] {
    if (frame.number !== this.frame + 1) {
      throw new Error(
        `Frame ${frame.number} cannot follow frame ${this.frame}: none may be skipped or repeated.`,
      );
    }
    const { store, tick } = this;
    const { ticksPerFrame } = this.match.game;
    this.events = frame.number === 1 ? [...this.setupEvents] : [];
    if (frame.number > 1 && this.alteredEvents.size > 0) this.alteredEvents.clear();
    this.takeIn(frame);
    for (let index = 1; index <= ticksPerFrame; index++) {
      tick.number = (frame.number - 1) * ticksPerFrame + index;
      try {
        this.run('step');
      } catch (cause) {
        throw new RulesError(frame.number, cause);
      }
      store.endTick();
      afterTick?.();
      if (index === 1) this.clearOneTickSignals();
    }
    store.words[FRAME_WORD] = frame.number;
    this.followChoices();
    return this.events;
  }

  checksum(): number {
    return this.store.checksum();
  }

  /** The whole state. Attachments make it dear, so for each frame take `store.snapshot()`, which has none. */
  snapshot(recycled?: Snapshot): Snapshot {
    const { store } = this;
    try {
      const attached = new Map([...store.attachments].map(([name, each]) => [name, each.save()]));
      return withAttached(store.layout, store.snapshot(recycled), attached);
    } catch (cause) {
      throw new RulesError(this.frame, cause);
    }
  }

  /** Throws a SnapshotError, and changes nothing, unless the snapshot fits this game's declaration. */
  restore(snapshot: Snapshot): void {
    checkSnapshot(this.store.layout, snapshot);
    this.load(snapshot);
  }

  /** Like `restore`, but quicker, for a snapshot whose array needs no check. */
  load(snapshot: Snapshot): void {
    const attached = attachedIn(this.store.layout, snapshot);
    for (const [name, each] of this.store.attachments) {
      try {
        each.load(attached.get(name), () => this.preview(snapshot));
      } catch (cause) {
        throw new SnapshotError(`The state is damaged: state.${name} cannot be loaded. ${String(cause)}`, {
          cause,
        });
      }
    }
    this.store.load(snapshot);
    this.followChoices();
  }

  /** Frees the attachments. The array can still be read, but no more frames can be run. */
  dispose(): void {
    for (const each of this.store.attachments.values()) each.dispose();
    this.store.attachments.clear();
  }

  private prepare(settings: SettingsOf<Schema>, ticksPerSecond: number): unknown {
    const { buffers } = this;
    const buffer = (length: number): Int32Array => buffers[buffers.push(new Int32Array(length)) - 1];
    buffers.length = 0;
    return this.match.game.rules.prepare?.(settings, { ticksPerSecond, buffer });
  }

  private preview(snapshot: Snapshot): LoadedState {
    const store = new Store(this.store.layout, 'read-only');
    store.load(snapshot);
    const choices = this.match.game.rules.settingsFrom?.(store.state as ReadonlyStateOf<Schema>);
    return { state: store.state, settings: choices ? this.settingsWith(choices) : this.settings };
  }

  private settingsWith(choices: Record<string, Choice>): SettingsOf<Schema> {
    const { game, settings } = this.match;
    const stored = { ...settings, ...storedChoices(game.settings, choices) };
    return resolveSettings(game.settings, stored, this.tick.ticksPerSecond);
  }

  private followChoices(): void {
    const { tick } = this;
    const { rules } = this.match.game;
    if (!rules.settingsFrom) return;
    try {
      const choices: Record<string, Choice> = rules.settingsFrom(this.store.state as ReadonlyStateOf<Schema>);
      const text = JSON.stringify(choices);
      if (text === this.choices) return;
      tick.settings = this.settingsWith(choices);
      tick.scratch = this.prepare(tick.settings, tick.ticksPerSecond);
      this.choices = text;
    } catch (cause) {
      throw new RulesError(this.frame, cause);
    }
  }

  private run(hook: 'setup' | 'step'): void {
    const { state } = this.store;
    const tick = this.tick as object as Tick<Schema, unknown>;
    const result: unknown = this.match.game.rules[hook]?.(state as StateOf<Schema>, tick);
    if (!this.isStrict || typeof result !== 'object' || result === null) return;
    if ('then' in result)
      throw new TypeError(`${hook} is async. A tick cannot wait: count ticks in the state.`);
    if (result.constructor === Object && Object.keys(result).some((name) => name in state))
      throw new TypeError(
        `${hook} returned a new state, which is never used. Change the one that it is given.`,
      );
  }

  private takeIn(frame: Frame): void {
    const { words, layout } = this.store;
    const { seats, joins, leaves } = this.tick;
    for (const { seat, kind, person = 0 } of frame.changes) {
      words[layout.presence.start + seat] = PRESENCES.indexOf(PRESENCE_AFTER[kind]);
      if (kind === 'join' || kind === 'leave') words[layout.people.start + seat] = person;
      words[layout.lastPersonWord] = Math.max(words[layout.lastPersonWord], person);
      if (kind === 'join') joins.push(seat);
      if (kind === 'leave') leaves.push(seat);
      if (kind !== 'back') this.setInput(seat, NEUTRAL);
    }
    for (const { seat, packed } of frame.inputs) this.setInput(seat, packed);
    if (frame.commands) this.tick.commands = this.commandsOf(frame);
    for (let seat = 0; seat < seats.length; seat++)
      seats[seat] = PRESENCES[words[layout.presence.start + seat]];
  }

  /** The seats take turns in an order that is shuffled for each frame. */
  private commandsOf({ number, commands = [] }: Frame): Command[] {
    const turnOf = (seat: number): number => hashWords(Int32Array.of(number, seat), 0, 2, 0);
    return commands
      .toSorted((a, b) => turnOf(a.seat) - turnOf(b.seat))
      .map(({ seat, packed }) => ({ ...this.match.game.commandCodec.unpack(packed), seat }));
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
    this.tick.joins.length = this.tick.leaves.length = this.tick.commands.length = 0;
  }
}
