// What each of the lobby's commands does. One that makes no sense, or is not the sender's to give, does nothing.
import { enterPhase, type LobbyCommand, type LobbyState, type Moment } from './declaration.ts';
import { isMember, membersOf, sizeOfTeam } from './members.ts';
import type { LobbyPlan } from './plan.ts';

export function obey(plan: LobbyPlan, state: LobbyState, tick: Moment, command: LobbyCommand): void {
  const { seat } = command;
  if (!isMember(state, tick, seat)) return;
  if (seat === state.lobbyHost) obeyHost(plan, state, tick, command);
  if (state.lobbyPhase === 'playing') return;
  if (command.type === 'lobbyReady') state.lobbyIsReady[seat] = command.isReady;
  if (command.type === 'lobbyChoose') choose(plan, state, tick, command);
  if (command.type === 'lobbyTeam') changeTeam(plan, state, tick, command);
}

function changeTeam(
  plan: LobbyPlan,
  state: LobbyState,
  tick: Moment,
  { seat, team }: Extract<LobbyCommand, { type: 'lobbyTeam' }>,
): void {
  if (team === state.lobbyTeams[seat] || sizeOfTeam(plan, state, tick, team) >= plan.teamSize) return;
  state.lobbyTeams[seat] = team;
  // The countdown starts over, so that nobody is surprised by the teams.
  if (state.lobbyPhase === 'countdown') enterPhase(state, tick, 'countdown');
}

function obeyHost(plan: LobbyPlan, state: LobbyState, tick: Moment, command: LobbyCommand): void {
  const isPlaying = state.lobbyPhase === 'playing';
  switch (command.type) {
    case 'lobbyLock':
      state.lobbyIsLocked = command.isLocked;
      break;
    case 'lobbyRemove': {
      const { target, seat, joinedAt } = command;
      if (target === seat || tick.seats[target] === 'empty' || joinedAt !== state.lobbyJoinedAt[target])
        break;
      state.lobbyIsRemoved[target] = true;
      state.lobbyIsReady[target] = state.lobbyIsLockedOut[target] = state.lobbyIsWatching[target] = false;
      break;
    }
    case 'lobbySet': {
      const { setting, option } = command;
      if (isPlaying || plan.hostSettings[setting]?.options[option] === undefined) break;
      state.lobbySettings[setting] = option;
      askAgain(state, tick);
      break;
    }
    case 'lobbyStart':
      if (!isPlaying) for (const seat of membersOf(plan, state, tick)) state.lobbyIsReady[seat] = true;
      break;
    case 'lobbyStop':
      if (isPlaying && command.since === state.lobbySince) enterPhase(state, tick, 'gathering');
      break;
  }
}

/** What they agreed to is no longer on offer. */
export function askAgain(state: LobbyState, tick: Moment): void {
  state.lobbyIsReady.fill(false);
  enterPhase(state, tick, 'gathering');
}

/** An empty seat has an option too, for its bot. Taking that one swaps the two, so unique ones stay unique. */
function choose(
  plan: LobbyPlan,
  state: LobbyState,
  tick: Moment,
  { seat, choice, option }: Extract<LobbyCommand, { type: 'lobbyChoose' }>,
): void {
  if (plan.choices[choice]?.options[option] === undefined) return;
  const first = choice * plan.seats.length;
  const holder = plan.seats.find((other) => state.lobbyChoices[first + other] === option);
  if (plan.choices[choice].isUnique && holder !== undefined) {
    if (isMember(state, tick, holder)) return;
    state.lobbyChoices[first + holder] = state.lobbyChoices[first + seat];
  }
  state.lobbyChoices[first + seat] = option;
}
