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
export function passHosting(plan: LobbyPlan, state: LobbyState, tick: LobbyTick): void {
  const host = state.lobbyHost;
  const members = membersOf(plan, state, tick).toSorted(
    (a, b) => state.lobbyJoinedAt[a] - state.lobbyJoinedAt[b] || a - b,
  );
  const others = members.filter((seat) => seat !== host && tick.seats[seat] === 'present');
  const ready = others.filter((seat) => state.lobbyIsReady[seat]);
  const isIdle = !state.lobbyIsReady[host] && !tick.commands.some(({ seat }) => seat === host);
  const areOthersReady = members.length >= plan.minPlayers && 2 * ready.length >= others.length;
  const isAwaited = others.length > 0 && (tick.seats[host] === 'away' || (isIdle && areOthersReady));
  state.lobbyHostAwayTicks = isAwaited ? state.lobbyHostAwayTicks + 1 : 0;
  const hasHost = members.includes(host);
  if (hasHost && state.lobbyHostAwayTicks < tick.settings.hostAwayTicks) return;
  // Those who were kept waiting come first, or hosting might go from one idler to another.
  state.lobbyHost = (hasHost ? ready[0] : undefined) ?? others[0] ?? members[0] ?? NOBODY;
  state.lobbyHostAwayTicks = 0;
}
