// What a lobby adds to a game's declaration.
import { array, forCreatedRooms, type CommandOf, flag, int, oneOf, setting } from '@lockstep-arena/shared';
import type { Field, Game, Presence, ReadonlyStateOf, SettingsOf, StateOf } from '@lockstep-arena/shared';
import type { LobbyPlan } from './plan.ts';

/** No seat, or no team. */
export const NOBODY = -1;

export const settings = {
  /** Without it there is no host, and play starts at once. */
  lobby: forCreatedRooms(setting.flag(false), 1),
  countdownTicks: setting.seconds(3, 1, 60),
  /** How long the others wait for a host who is away or idle. */
  hostAwayTicks: setting.seconds(30, 1, 600),
  /** In a room without a lobby, the longest that a result shows. */
  rematchTicks: setting.seconds(15, 1, 600),
};

// The return type is inferred, and `LobbySchema` is made from it.
export function declare({ seats: { length: seats }, teams, choices, hostSettings }: LobbyPlan) {
  const indexIn = (length: number): Field<number> => int(0, Math.max(0, length - 1));
  const optionOf = (lists: readonly { options: readonly unknown[] }[]): Field<number> =>
    indexIn(Math.max(0, ...lists.map(({ options }) => options.length)));
  const tick = int(0);
  return {
    state: {
      /** `results` is `gathering` with the last round's outcome still on show. */
      lobbyPhase: oneOf('gathering', 'countdown', 'playing', 'results'),
      /** When the phase began. */
      lobbySince: tick,
      /** How many rounds have started. */
      lobbyRound: int(0),
      lobbyHost: int(NOBODY, seats - 1),
      lobbyHostAwayTicks: int(0),
      lobbyIsLocked: flag,
      /** For each of the host's settings: which value, or NOBODY for the room's own. */
      lobbySettings: array(Math.max(1, hostSettings.length), int(NOBODY)),
      lobbyWinningTeam: int(NOBODY, Math.max(0, teams.length - 1)),
      lobbyWinningSeat: int(NOBODY, seats - 1),
      /** The winning seat has since been taken or given up, so its name is no longer the winner's. */
      lobbyHasWinnerLeft: flag,
      // By seat.
      lobbyJoinedAt: array(seats, tick),
      lobbyTeams: array(seats, indexIn(teams.length)),
      lobbyIsReady: array(seats, flag),
      lobbyIsWatching: array(seats, flag),
      lobbyIsLockedOut: array(seats, flag),
      lobbyIsRemoved: array(seats, flag),
      /** Every seat's option of the first choice, then of the second, and so on. */
      lobbyChoices: array(Math.max(1, seats * choices.length), optionOf(choices)),
    },
    commands: {
      lobbyReady: { isReady: flag },
      lobbyTeam: { team: indexIn(teams.length) },
      lobbyChoose: { choice: indexIn(choices.length), option: optionOf(choices) },
      // The host's. Two of them name a tick, so that one which arrives late hits no newcomer and no new round.
      lobbySet: { setting: indexIn(hostSettings.length), option: optionOf(hostSettings) },
      lobbyLock: { isLocked: flag },
      lobbyRemove: { target: indexIn(seats), joinedAt: tick },
      lobbyStart: {},
      lobbyStop: { since: tick },
    },
  };
}

/** The part of a game's declaration that is the lobby's. */
export type LobbySchema = ReturnType<typeof declare> & {
  settings: typeof settings;
  input: Record<never, never>;
  events: Record<never, never>;
};
/** Any game with a lobby, as the lobby sees it. */
export type LobbyGame = Omit<Game, keyof LobbySchema> & LobbySchema;
export type LobbyState = StateOf<LobbySchema>;
export type ReadonlyLobbyState = ReadonlyStateOf<LobbySchema>;
export type LobbyCommand = CommandOf<LobbySchema>;
export type LobbyPhase = LobbyState['lobbyPhase'];

/** All that the lobby's commands need to know of a tick. */
export interface Moment {
  readonly number: number;
  readonly seats: readonly Presence[];
  readonly settings: SettingsOf<LobbySchema>;
}

export interface AnyCommand {
  readonly type: string;
  readonly seat: number;
}

/** Any game's tick. */
export interface LobbyTick extends Moment {
  readonly inputs: readonly object[];
  readonly joins: readonly number[];
  readonly leaves: readonly number[];
  readonly commands: readonly AnyCommand[];
  personOf(seat: number): number;
}

export function enterPhase(state: LobbyState, { number }: Pick<Moment, 'number'>, phase: LobbyPhase): void {
  state.lobbyPhase = phase;
  state.lobbySince = number;
}
