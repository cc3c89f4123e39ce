import { enterPhase, type LobbyState, type Moment, NOBODY } from './declaration.ts';
import { membersOf } from './members.ts';
import type { LobbyPlan } from './plan.ts';

/** Returns whether a round starts on this tick. */
export function advancePhase(
  plan: LobbyPlan,
  state: LobbyState,
  tick: Moment,
  mayStart: () => boolean,
): boolean {
  const { lobby, countdownTicks, rematchTicks } = tick.settings;
  const phase = state.lobbyPhase;
  const members = membersOf(plan, state, tick);
  // Whoever comes to a deserted room finds its lobby, and not the rest of someone else's round.
  if (lobby && members.length === 0 && phase !== 'gathering') enterPhase(state, tick, 'gathering');
  if (phase === 'playing') return false;

  const ticks = tick.number - state.lobbySince;
  const isPossible = mayStart();
  const areAllReady =
    isPossible && members.length >= plan.minPlayers && members.every((seat) => state.lobbyIsReady[seat]);
  const isTime = lobby
    ? areAllReady && phase === 'countdown' && ticks >= countdownTicks
    : areAllReady || (isPossible && ticks >= rematchTicks);
  if (isTime) startRound(state, tick);
  else if (areAllReady !== (phase === 'countdown'))
    enterPhase(state, tick, areAllReady ? 'countdown' : 'gathering');
  return isTime;
}

export function startRound(state: LobbyState, tick: Moment): void {
  enterPhase(state, tick, 'playing');
  state.lobbyRound += 1;
  state.lobbyIsReady.fill(false);
  state.lobbyIsWatching.fill(false);
  state.lobbyWinningSeat = state.lobbyWinningTeam = NOBODY;
}
