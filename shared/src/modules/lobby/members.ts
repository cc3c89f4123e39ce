// Who is in the lobby, in which team, and who hosts it.
import {
  type LobbyState,
  type LobbyTick,
  type Moment,
  NOBODY,
  type ReadonlyLobbyState,
} from './declaration.ts';
import type { LobbyPlan } from './plan.ts';

export function isKeptOut(state: ReadonlyLobbyState, seat: number): boolean {
  return state.lobbyIsRemoved[seat] || state.lobbyIsLockedOut[seat];
}

export function isMember(state: ReadonlyLobbyState, { seats }: Pick<Moment, 'seats'>, seat: number): boolean {
  return seats[seat] !== 'empty' && !isKeptOut(state, seat);
}

export function membersOf(plan: LobbyPlan, state: ReadonlyLobbyState, tick: Pick<Moment, 'seats'>): number[] {
  return plan.seats.filter((seat) => isMember(state, tick, seat));
}

export function sizeOfTeam(plan: LobbyPlan, state: ReadonlyLobbyState, tick: Moment, team: number): number {
  return membersOf(plan, state, tick).filter((seat) => state.lobbyTeams[seat] === team).length;
}

/** Everyone arrives locked out, and `letIn` decides. */
export function noteArrivals(state: LobbyState, tick: LobbyTick): void {
  for (const seat of [...tick.leaves, ...tick.joins]) {
    state.lobbyIsReady[seat] = state.lobbyIsWatching[seat] = state.lobbyIsRemoved[seat] = false;
    state.lobbyIsLockedOut[seat] = tick.joins.includes(seat);
    state.lobbyJoinedAt[seat] = tick.number;
    if (seat === state.lobbyWinningSeat) state.lobbyHasWinnerLeft = true;
  }
}

/** A lock lasts only while someone is inside who could open it. */
export function letIn(plan: LobbyPlan, state: LobbyState, tick: Moment): void {
  state.lobbyIsLocked &&= membersOf(plan, state, tick).length > 0;
  if (state.lobbyIsLocked) return;
  for (const seat of plan.seats) {
    if (!state.lobbyIsLockedOut[seat]) continue;
    const sizes = plan.teams.map((_, team) => sizeOfTeam(plan, state, tick, team));
    state.lobbyTeams[seat] = Math.max(0, sizes.indexOf(Math.min(...sizes)));
    state.lobbyIsLockedOut[seat] = false;
    state.lobbyIsWatching[seat] = true;
  }
}

/** Hosting goes to whoever has been here longest, if the host has left or has kept the others waiting. */
export function passHosting(plan: LobbyPlan, state: LobbyState, tick: Moment): void {
  const host = state.lobbyHost;
  const members = membersOf(plan, state, tick).toSorted(
    (a, b) => state.lobbyJoinedAt[a] - state.lobbyJoinedAt[b] || a - b,
  );
  const heir = members.find((seat) => tick.seats[seat] === 'present');
  const isAwaited = tick.seats[host] === 'away' && heir !== undefined;
  state.lobbyHostAwayTicks = isAwaited ? state.lobbyHostAwayTicks + 1 : 0;
  if (members.includes(host) && state.lobbyHostAwayTicks < tick.settings.hostAwayTicks) return;
  state.lobbyHost = heir ?? members[0] ?? NOBODY;
  state.lobbyHostAwayTicks = 0;
}
