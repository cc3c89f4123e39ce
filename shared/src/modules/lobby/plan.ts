// What a game says about its lobby, checked once and put in the form that the lobby's rules read.
import { clamp, type Field, type Fields, type Game, quotient, type SettingsOf } from '@lockstep-arena/shared';

export type GameSettings = Game['settings'];
export type Choices = Readonly<Record<string, readonly string[]>>;
/** A setting's value, in the units that it is declared in. */
export type SettingValue = string | number | boolean;

type Resolved<S extends GameSettings> = SettingsOf<{
  input: Fields;
  state: Fields;
  events: never;
  settings: S;
}>;

export interface LobbyOptions<S extends GameSettings, C extends Choices, I extends Fields = Fields> {
  readonly seats: number;
  /** The game's own, so that whoever is out of the play can be given a neutral one. */
  readonly input: I;
  /** The game's own. */
  readonly settings?: S;
  /** The settings that the host may change, each with the values on offer. */
  readonly hostSets?: { readonly [Name in keyof S]?: readonly SettingValue[] };
  /** Their names. The rules know a team by its place in this list. */
  readonly teams?: readonly string[];
  /** For a game that has teams in only some of its modes. */
  hasTeams?(settings: Resolved<S>): boolean;
  /** What each player picks one of, such as `{ hero: ['knight', 'witch'] }`. */
  readonly choices?: C;
  /** The choices in which no two seats may have the same. */
  readonly unique?: readonly (keyof C & string)[];
  /** The countdown waits for this many; 1 if left out. */
  readonly minPlayers?: number;
}

export interface PlayerChoice {
  readonly name: string;
  readonly options: readonly string[];
  readonly isUnique: boolean;
}

export interface HostSetting {
  readonly name: string;
  readonly options: readonly SettingValue[];
  /** What the rules read when the setting has this value. */
  resolve(value: SettingValue, ticksPerSecond: number): unknown;
}

export interface LobbyPlan {
  /** Every seat's number. */
  readonly seats: readonly number[];
  readonly minPlayers: number;
  readonly teams: readonly string[];
  /** The most players in one team. */
  readonly teamSize: number;
  readonly choices: readonly PlayerChoice[];
  readonly hostSettings: readonly HostSetting[];
  /** The game's own declarations. */
  readonly input: Fields;
  readonly settings: GameSettings;
  readonly neutralInput: object;
  hasTeams(settings: object): boolean;
}

export function planOf<S extends GameSettings, C extends Choices>(lobby: LobbyOptions<S, C>): LobbyPlan {
  const { seats, teams = [], minPlayers = 1, unique = [] } = lobby;
  if (teams.length === 1) refuse('give two teams or more, or none.');
  if (!Number.isInteger(minPlayers) || minPlayers < 1 || minPlayers > seats)
    refuse(`minPlayers is ${minPlayers}. It must be a whole number from 1 to the ${seats} seats.`);
  const choices = Object.entries<readonly string[]>(lobby.choices ?? {}).map(([name, options]) => {
    const isUnique = unique.includes(name);
    if (options.length === 0) refuse(`the choice '${name}' has no options.`);
    if (isUnique && options.length < seats)
      refuse(`the choice '${name}' is unique, so it needs an option for each of the ${seats} seats.`);
    return { name, options, isUnique };
  });
  return {
    seats: Array.from({ length: seats }, (_, seat) => seat),
    minPlayers,
    teams,
    teamSize: quotient(seats + teams.length - 1, teams.length || 1),
    choices,
    hostSettings: Object.entries(lobby.hostSets ?? {}).map(([name, options = []]) =>
      hostSetting(name, options, lobby.settings ?? {}),
    ),
    input: lobby.input,
    settings: lobby.settings ?? {},
    neutralInput: Object.freeze(
      Object.fromEntries(Object.entries(lobby.input).map(([name, field]) => [name, neutralOf(field)])),
    ),
    hasTeams: (settings) => teams.length > 0 && (lobby.hasTeams?.(settings as Resolved<S>) ?? true),
  };
}

export function hostSetting(
  name: string,
  options: readonly SettingValue[],
  settings: GameSettings,
): HostSetting {
  if (!Object.hasOwn(settings, name)) refuse(`hostSets names '${name}', which is not among its settings.`);
  if (options.length === 0) refuse(`hostSets.${name} has no values.`);
  const { parse, resolve } = settings[name];
  // Found now, since a wrong one would end the match of the host who picked it.
  for (const value of options) {
    try {
      parse(String(value));
    } catch (error) {
      refuse(`hostSets.${name} offers ${value}, but ${(error as Error).message}`);
    }
  }
  return { name, options, resolve: (value, rate) => resolve(parse(String(value)), rate) };
}

function neutralOf({ kind, options, min, max }: Field): SettingValue {
  return options?.[0] ?? (kind === 'flag' || kind === 'pulse' ? false : clamp(0, min, max));
}

function refuse(reason: string): never {
  throw new RangeError(`defineLobby(): ${reason}`);
}
