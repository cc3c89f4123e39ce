import { declare, enterPhase, NOBODY, settings } from './declaration.ts';
import type {
  AnyCommand,
  LobbyCommand,
  LobbySchema,
  LobbyState,
  LobbyTick,
  Moment,
  ReadonlyLobbyState,
} from './declaration.ts';
import { isKeptOut, letIn, membersOf, noteArrivals, passHosting } from './members.ts';
import { askAgain, obey } from './obey.ts';
import { advancePhase, isUneventful, startRound } from './phases.ts';
import type { Choices, LobbyPlan, SettingValue } from './plan.ts';

/** A lobby's rules, to wire into a game by hand. All that changes is in the game's state. */
export class LobbyParts<C extends Choices = Choices> {
  readonly plan: LobbyPlan;
  // Spread these three into the game's own.
  readonly state: LobbySchema['state'];
  readonly commands: LobbySchema['commands'];
  readonly settings = settings;

  constructor(plan: LobbyPlan) {
    const { state, commands } = declare(plan);
    this.plan = plan;
    this.state = state;
    this.commands = commands;
  }

  /** Give it to `defineGame`, and the host's choices become the match's settings. */
  readonly settingsFrom = (state: ReadonlyLobbyState): Record<string, SettingValue> => {
    const chosen: Record<string, SettingValue> = {};
    this.plan.hostSettings.forEach(({ name, options }, index) => {
      if (state.lobbySettings[index] !== NOBODY) chosen[name] = options[state.lobbySettings[index]];
    });
    return chosen;
  };

  /** Give it to `defineGame`, and the relay keeps out those whom the host does, and the page knows the teams for chat. */
  readonly room = (
    state: ReadonlyLobbyState,
    gameSettings: object,
  ): { isLocked: boolean; removedSeats: number[]; host?: number; teams?: (number | undefined)[] } => ({
    isLocked: state.lobbyIsLocked,
    removedSeats: this.plan.seats.filter((seat) => state.lobbyIsRemoved[seat]),
    ...(state.lobbyHost !== NOBODY && { host: state.lobbyHost }),
    ...(this.plan.hasTeams(gameSettings) && {
      teams: state.lobbyTeams.map((team, seat) => (isKeptOut(state, seat) ? undefined : team)),
    }),
  });

  setup(state: LobbyState, tick: Moment): void {
    const { seats, choices } = this.plan;
    state.lobbyHost = state.lobbyWinningSeat = state.lobbyWinningTeam = NOBODY;
    state.lobbySettings.fill(NOBODY);
    choices.forEach(({ options }, choice) => {
      for (const seat of seats) state.lobbyChoices[choice * seats.length + seat] = seat % options.length;
    });
    if (!tick.settings.lobby) startRound(state, tick);
  }

  /**
   * Runs the lobby, and returns the tick for the game's own rules. In it, the seat of whoever is out of
   * the play is empty and silent: a removed player leaves, and a watcher joins once there is a place.
   */
  step<T extends LobbyTick>(
    state: LobbyState,
    tick: T,
    hasPlaceFor: (seat: number) => boolean = () => true,
    mayStart: () => boolean = () => true,
  ): T & { readonly startsRound: boolean } {
    const { plan } = this;
    if (isUneventful(state, tick)) return { ...tick, startsRound: false };
    const wasOut = plan.seats.map((seat) => this.isOut(state, seat));
    noteArrivals(state, tick);
    letIn(plan, state, tick);
    if (tick.settings.lobby) passHosting(plan, state, tick);
    for (const command of tick.commands) if (this.owns(command)) obey(plan, state, tick, command);
    const startsRound = advancePhase(plan, state, tick, mayStart);
    for (const seat of plan.seats) {
      if (state.lobbyIsWatching[seat] && (state.lobbyPhase !== 'playing' || hasPlaceFor(seat)))
        state.lobbyIsWatching[seat] = false;
    }

    const isOut = plan.seats.map((seat) => this.isOut(state, seat));
    const wasTaken = (seat: number): boolean =>
      tick.leaves.includes(seat) || (tick.seats[seat] !== 'empty' && !tick.joins.includes(seat));
    const played = (seat: number): boolean => wasTaken(seat) && !wasOut[seat];
    const plays = (seat: number): boolean => tick.seats[seat] !== 'empty' && !isOut[seat];
    return {
      ...tick,
      startsRound,
      seats: tick.seats.map((presence, seat) => (isOut[seat] ? 'empty' : presence)),
      personOf: (seat: number) => (isOut[seat] ? 0 : tick.personOf(seat)),
      inputs: tick.inputs.map((input, seat) => (isOut[seat] ? plan.neutralInput : input)),
      joins: [...new Set([...tick.joins, ...plan.seats])].filter((seat) => plays(seat) && !played(seat)),
      leaves: [...new Set([...tick.leaves, ...plan.seats])].filter((seat) => played(seat) && !plays(seat)),
      commands: tick.commands.filter((command) => !isOut[command.seat] && !this.owns(command)),
    };
  }

  /** Ends the round. Name the team or the seat that won, or neither. */
  finish(state: LobbyState, tick: Moment, winner: { team?: number; seat?: number } = {}): void {
    if (state.lobbyPhase !== 'playing') return;
    enterPhase(state, tick, 'results');
    state.lobbyWinningTeam = winner.team ?? NOBODY;
    state.lobbyWinningSeat = winner.seat ?? NOBODY;
    state.lobbyHasWinnerLeft = false;
  }

  /** For a host's command of the game's own: whether that seat may change what is to be played. */
  maySet(state: ReadonlyLobbyState, seat: number): boolean {
    return seat === state.lobbyHost && state.lobbyPhase !== 'playing';
  }

  /** Call it after such a change. It stops a countdown, and everyone must say ready again. */
  askAgain(state: LobbyState, tick: Moment): void {
    askAgain(state, tick);
  }

  /** A player's team, as its place in `teams`. `lobby.game` gives bots theirs. */
  teamOf(state: ReadonlyLobbyState, seat: number): number {
    return state.lobbyTeams[seat];
  }

  /** An empty seat has one too, for its bot. */
  choiceOf<Name extends keyof C & string>(
    state: ReadonlyLobbyState,
    seat: number,
    name: Name,
  ): C[Name][number] {
    const { choices, seats } = this.plan;
    const choice = choices.findIndex((each) => each.name === name);
    return choices[choice].options[state.lobbyChoices[choice * seats.length + seat]];
  }

  /** Whether someone sits there who is watching, was removed, or came while the room was locked. */
  isOut(state: ReadonlyLobbyState, seat: number): boolean {
    return state.lobbyIsWatching[seat] || isKeptOut(state, seat);
  }

  /** The seats of those who count for ready: the players and the watchers. */
  members(state: ReadonlyLobbyState, tick: Pick<Moment, 'seats'>): number[] {
    return membersOf(this.plan, state, tick);
  }

  /** For a screen: a copy of the lobby's state as it will be once these commands have landed. */
  foresee(state: ReadonlyLobbyState, moment: Moment, commands: readonly AnyCommand[]): ReadonlyLobbyState {
    const entries = Object.keys(this.state).map((name) => {
      const value = state[name as keyof LobbyState];
      return [name, Array.isArray(value) ? [...value] : value];
    });
    const copy = Object.fromEntries(entries) as LobbyState;
    for (const command of commands) if (this.owns(command)) obey(this.plan, copy, moment, command);
    return copy;
  }

  private owns(command: AnyCommand): command is LobbyCommand {
    return Object.hasOwn(this.commands, command.type);
  }
}
