import type { Random } from '../math/random.ts';
import type { Fields, ValuesOf } from '../state/fields.ts';
import { Layout, type Presence, type StateDeclaration } from '../state/layout.ts';
import type { ReadonlyState, State } from '../state/store.ts';
import type { ReadonlyTable } from '../state/table.ts';
import { CommandCodec } from './command-codec.ts';
import type { CommandsDeclaration, CommandValues } from './commands.ts';
import { checkEvents, type EventsDeclaration } from './events.ts';
import { InputCodec } from './input.ts';
import type { Migrations } from './migrations.ts';
import { type Choice, resolveSettings, type Settings, type SettingsDeclaration } from './settings.ts';

export const MAX_SEATS = 32;

/** What a game declares. Every type below is inferred from it, or from the game itself. */
export interface Schema {
  readonly input: Fields;
  readonly state: StateDeclaration;
  readonly settings: SettingsDeclaration;
  readonly events: EventsDeclaration;
  readonly commands?: CommandsDeclaration;
}

export type StateOf<S extends Schema> = State<S['state']>;
export type ReadonlyStateOf<S extends Schema> = ReadonlyState<S['state']>;
export type InputOf<S extends Schema> = Readonly<ValuesOf<S['input']>>;
export type SettingsOf<S extends Schema> = Settings<S['settings']>;
export type RowOf<S extends Schema, Name extends keyof S['state']> =
  StateOf<S>[Name] extends ReadonlyTable<infer R> ? R : never;
export type EventOf<S extends Schema> = {
  [Type in keyof S['events']]: Readonly<{ type: Type; tick: number } & ValuesOf<S['events'][Type]>>;
}[keyof S['events']];
export type CommandsOf<S extends Schema> = S extends { commands: infer K extends CommandsDeclaration }
  ? K
  : Nothing;
/** Any of a game's commands, or the one of that type. */
export type CommandOf<S extends Schema, Type extends keyof CommandsOf<S> = keyof CommandsOf<S>> = {
  [Each in Type]: Readonly<{ type: Each; seat: number } & CommandValues<CommandsOf<S>[Each]>>;
}[Type];

export type { GameEvent } from './events.ts';

/** All that the rules may know besides the state. To read `scratch`, give what `prepare` returns as `Scratch`. */
export interface Tick<S extends Schema, Scratch = unknown> {
  /** Counts from 1; it is 0 during `setup`. */
  readonly number: number;
  readonly ticksPerSecond: number;
  /** By seat. An empty or silent seat's input is neutral. */
  readonly inputs: readonly InputOf<S>[];
  /** By seat. */
  readonly seats: readonly Presence[];
  /** Seats given up on this tick. A seat is never in both `leaves` and `joins`. */
  readonly leaves: readonly number[];
  /** Seats taken on this tick. */
  readonly joins: readonly number[];
  /** On a frame's first tick. Each seat's are in the order sent, and no seat always comes first. */
  readonly commands: readonly CommandOf<S>[];
  readonly settings: SettingsOf<S>;
  readonly random: Random;
  /** What `prepare` returned. */
  readonly scratch: Scratch;
  /** Who has the seat, present or away: the same number in any seat and after any absence. 0 if it is empty. */
  personOf(seat: number): number;
  /** Converts a duration that is not a setting: `tick.ticksIn(5)`, or `tick.ticksIn('0.5')`. */
  ticksIn(seconds: number | string): number;
  /** Tells the view that something happened. The rules never hear of it again. */
  emit<Type extends keyof S['events']>(type: Type, values: ValuesOf<S['events'][Type]>): void;
}

export interface Preparation {
  readonly ticksPerSecond: number;
  /** Working memory that carries nothing between ticks. The sync test fills it with noise to make sure. */
  buffer(length: number): Int32Array;
}

export interface Rules<S extends Schema, Scratch> {
  /** Makes constants and buffers from the settings, once for each simulation, and again if they change. */
  prepare?(settings: SettingsOf<S>, preparation: Preparation): Scratch;
  /** Makes the state that a match starts from. */
  setup?(state: StateOf<S>, tick: Tick<S, Scratch>): void;
  step(state: StateOf<S>, tick: Tick<S, Scratch>): void;
  /** Overrides settings from the next frame on, in the units that they are declared in. It reads only the state. */
  settingsFrom?(state: NoInfer<ReadonlyStateOf<S>>): Readonly<Record<string, Choice>>;
  /** Whom the relay should keep out, and who hears a team's chat. It reads only its arguments. */
  room?(state: NoInfer<ReadonlyStateOf<S>>, settings: NoInfer<SettingsOf<S>>): RoomRules;
  /** Which events leave the referee. Results go to the webhook, and both kinds to the server's hooks. */
  readonly backend?: {
    readonly results?: readonly NoInfer<keyof S['events']>[];
    readonly events?: readonly NoInfer<keyof S['events']>[];
    /** Goes with each result. It is also asked whenever someone leaves, to learn whom it may yet name. */
    record?(state: NoInfer<ReadonlyStateOf<S>>): ResultRecord | undefined;
  };
  /** Bring saves of earlier rules up to date. Add to the end, and never rename or remove one. */
  readonly migrations?: Migrations;
  /** Whether a relay stores each private room, so that its link wakes it on any later day. */
  readonly lasts?: boolean;
  /** Whether up to four may play at one screen. A relay lets a page bring guests only then. */
  readonly sharesScreen?: boolean;
  /** Tables and events that a module adds and tests. The sync test does not insist on reaching all of them. */
  readonly testedByModule?: readonly string[];
}

/** Any JSON. The relay adds `id` and `name` to each participant: whoever had that seat on that tick. */
export interface ResultRecord {
  readonly participants: readonly {
    readonly seat: number;
    readonly fromTick: number;
    /** 0 or left out for whoever still plays. */
    readonly toTick?: number;
    readonly isBot: boolean;
  }[];
}

export interface RoomRules {
  readonly isLocked?: boolean;
  readonly removedSeats?: readonly number[];
  /** The seat that may pause a private room. By default, whoever has had a seat longest. */
  readonly host?: number | undefined;
  /** By seat, and undefined for a seat that is on none. Leave it out while there are no teams. */
  readonly teams?: readonly (number | undefined)[];
}

export interface GameFacts {
  /** Names the game in links and replays: lower-case letters, digits and hyphens. */
  readonly id: string;
  readonly seats: number;
  /** From 10 to 30; 15 if left out. */
  readonly framesPerSecond: number;
  /** From 1 to 6; 2 if left out. */
  readonly ticksPerFrame: number;
}

export interface Game extends GameFacts, Schema {
  readonly commands: CommandsDeclaration;
  readonly layout: Layout;
  readonly inputCodec: InputCodec;
  readonly commandCodec: CommandCodec;
  /** With its types erased, so that the kit can hold any game. */
  readonly rules: Rules<Schema, unknown>;
}

type Nothing = Record<never, never>;

export function defineGame<
  I extends Fields,
  D extends StateDeclaration,
  C extends SettingsDeclaration = Nothing,
  E extends EventsDeclaration = Nothing,
  Scratch = undefined,
  K extends CommandsDeclaration = Nothing,
>(
  definition: Pick<GameFacts, 'id' | 'seats'> &
    Partial<GameFacts> & { input: I; state: D; settings?: C; events?: E; commands?: K } & Rules<
      { input: I; state: D; settings: C; events: E; commands: K },
      Scratch
    >,
): Omit<Game, keyof Schema> & { input: I; state: D; settings: C; events: E; commands: K } {
  const { id, seats, framesPerSecond = 15, ticksPerFrame = 2, input, state } = definition;
  const { settings = {} as C, events = {} as E, commands = {} as K } = definition;
  if (!/^[a-z][a-z0-9-]{0,31}$/.test(id)) {
    throw new Error(`'${id}' cannot be a game's id. Use up to 32 lower-case letters, digits and hyphens.`);
  }
  checkCount(`${id}: seats`, seats, 1, MAX_SEATS);
  checkCount(`${id}: framesPerSecond`, framesPerSecond, 10, 30);
  checkCount(`${id}: ticksPerFrame`, ticksPerFrame, 1, 6);
  checkEvents(id, events);
  // Checks the defaults now, rather than when the first room opens.
  resolveSettings(settings, {}, framesPerSecond * ticksPerFrame);
  return {
    id,
    seats,
    framesPerSecond,
    ticksPerFrame,
    input,
    state,
    settings,
    events,
    commands,
    layout: new Layout({ seats, input, state }),
    inputCodec: new InputCodec(input),
    commandCodec: new CommandCodec(commands),
    rules: definition as unknown as Rules<Schema, unknown>,
  };
}

function checkCount(name: string, count: number, min: number, max: number): void {
  if (!Number.isInteger(count) || count < min || count > max) {
    throw new RangeError(`${name} is ${count}. It must be a whole number from ${min} to ${max}.`);
  }
}
