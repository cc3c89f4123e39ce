import { wordsOf } from '@lockstep-arena/shared';
import { enterPhase, type LobbyState, type LobbyTick, type Moment, NOBODY } from './declaration.ts';
import { membersOf } from './members.ts';
import type { LobbyPlan } from './plan.ts';

/** Most ticks of a round: nobody comes, goes, says anything or is out of the play, and nobody waits for the host. */
export function isUneventful(state: LobbyState, { seats, joins, leaves, commands }: LobbyTick): boolean {
  if (state.lobbyPhase !== 'playing' || joins.length + leaves.length + commands.length > 0) return false;
  const host = state.lobbyHost;
  if ((host !== NOBODY && seats[host] === 'away') || state.lobbyHostAwayTicks > 0) return false;
  return !hasAny(state.lobbyIsWatching) && !hasAny(state.lobbyIsRemoved) && !hasAny(state.lobbyIsLockedOut);
}

function hasAny(flags: readonly boolean[]): boolean {
  const words = wordsOf(flags);
  for (let index = 0; index < words.length; index++) if (words[index] !== 0) return true;
  return false;
}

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
