import { seatColor, type View } from '@lockstep-arena/client';
import type { Presence } from '@lockstep-arena/shared';
import { type LobbyGame, type LobbyParts } from '@lockstep-arena/shared/lobby';
import { type ReadonlyLobbyState, resultOf, type RoundResult } from '@lockstep-arena/shared/lobby';
import type { ComponentChild } from 'preact';
import type { LobbyLook } from './look.ts';

export type LobbyView = View<LobbyGame>;

/** The others are the host's. */
const PLAYERS_COMMANDS = ['lobbyReady', 'lobbyTeam', 'lobbyChoose'];

/** The lobby as this player should see it: with their own commands counted before they land. */
export class Model {
  readonly view: LobbyView;
  readonly lobby: LobbyParts;
  readonly look: LobbyLook;
  state: ReadonlyLobbyState;
  members: number[] = [];
  /** The local player's seat, unless they are kept out. */
  seat: number | undefined;
  /** While it shows, in a game that keeps one. */
  result: RoundResult | undefined;
  /** What the other players at this screen can choose, once that has been downloaded. */
  guestRows: (() => ComponentChild) | undefined;
  onChange = (): void => {};

  constructor(view: LobbyView, lobby: LobbyParts, look: LobbyLook) {
    this.view = view;
    this.lobby = lobby;
    this.look = look;
    this.state = view.state;
  }

  /** The host may be a guest at this screen. */
  get host(): LobbyView | undefined {
    return this.view.locals.find(({ seat }) => seat === this.state.lobbyHost);
  }

  get isHost(): boolean {
    return this.host !== undefined;
  }

  get isPlaying(): boolean {
    return this.state.lobbyPhase === 'playing';
  }

  /** Whether the local player may say ready, and change their team or choices. */
  get mayChoose(): boolean {
    return this.seat !== undefined && !this.isPlaying;
  }

  get isReady(): boolean {
    return this.seat !== undefined && this.state.lobbyIsReady[this.seat];
  }

  get hasTeams(): boolean {
    return this.lobby.plan.hasTeams(this.view.settings);
  }

  get lacksRivals(): boolean {
    return (this.view.state as { lobbyLacksRivals?: boolean }).lobbyLacksRivals === true;
  }

  /** A team's own, or else that of the player's first choice that has one, or else the seat's. */
  colorOf(seat: number): string {
    const { lobby, state, look } = this;
    if (this.hasTeams) return this.teamColor(lobby.teamOf(state, seat));
    const colors = lobby.plan.choices.map(({ name }) => look.colors?.[lobby.choiceOf(state, seat, name)]);
    return colors.find(Boolean) ?? seatColor(seat);
  }

  teamColor(team: number): string {
    return this.look.colors?.[this.lobby.plan.teams[team]] ?? seatColor(team);
  }

  teamName(team: number): string {
    const name = this.lobby.plan.teams[team];
    return this.look.teamName?.(name) ?? name;
  }

  isShown(name: string): boolean {
    return this.look.isShown?.(name) ?? true;
  }

  readonly send: LobbyView['send'] = (type, values) => {
    const sender = PLAYERS_COMMANDS.includes(type) ? this.view : this.host;
    sender?.send(type, values);
    this.update();
  };

  update(): void {
    const { view, lobby } = this;
    const { seat = -1, settings } = view;
    const seats: Presence[] = lobby.plan.seats.map((each) => view.presenceOf(each));
    const pending = view.locals.flatMap((local) =>
      local.pendingCommands.map((command) => ({ ...command, seat: local.seat ?? -1 })),
    );
    this.state = lobby.foresee(view.state, { number: Math.floor(view.tick), seats, settings }, pending);
    this.members = lobby.members(this.state, { seats });
    this.seat = this.members.includes(seat) ? seat : undefined;
    this.result = this.state.lobbyPhase === 'results' ? resultOf(lobby, view.state) : undefined;
    this.onChange();
  }
}
