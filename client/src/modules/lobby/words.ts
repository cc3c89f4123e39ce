// What the screen says of where things stand.
import { NOBODY } from '@lockstep-arena/shared/lobby';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { headingOf, isolated } from './names.ts';

function secondsLeft({ view, state }: Model, ticks: number): number {
  const left = Math.min(ticks, state.lobbySince + ticks - view.tick);
  return Math.max(1, Math.ceil(left / view.ticksPerSecond));
}

/** Returns what gives the heading. It remembers a winner's name, which leaves with them. */
export function headings(model: Model): () => string {
  let winner = { since: -1, name: '' };
  return () => {
    const { view, lobby, look, state } = model;
    const { lobbyPhase, lobbySince: since, lobbyWinningTeam: team, lobbyWinningSeat: seat } = state;
    if (lobbyPhase === 'countdown') return `Starting in ${secondsLeft(model, view.settings.countdownTicks)}`;
    if (lobbyPhase !== 'results') return 'Lobby';
    if (model.result) return look.resultText?.(model.result) ?? headingOf(view, model.result);
    if (seat !== NOBODY && !state.lobbyHasWinnerLeft) winner = { since, name: isolated(view.nameOf(seat)) };
    const seatName = winner.since === since ? winner.name : 'A player who has left';
    const name = team !== NOBODY ? lobby.plan.teams[team] : seat !== NOBODY ? seatName : undefined;
    return look.resultText?.(undefined) ?? (name === undefined ? 'A draw' : `${name} wins`);
  };
}

/** Why the round ended, if the game said. */
export function reasonOf({ result, look }: Model): string | undefined {
  return result && result.reason !== 'finished' ? labelOf(look, 'reason', result.reason) : undefined;
}

/** Why the local player is out of the play, if they are. */
export function exclusionOf({ view: { seat = NOBODY }, state }: Model): string | undefined {
  if (state.lobbyIsRemoved[seat]) return 'The host has removed you. You can only watch.';
  if (state.lobbyIsLockedOut[seat]) return 'This room is locked. You can watch until the host opens it.';
  return state.lobbyIsWatching[seat]
    ? 'You are watching until a place is free, or the round ends.'
    : undefined;
}

export function statusOf(model: Model): string {
  const { view, state, members } = model;
  if (model.isPlaying) return 'The round goes on meanwhile.';
  if (model.lacksRivals) return 'Everyone is on one team. Waiting for someone to play against';
  if (!view.settings.lobby) return `Next round in ${secondsLeft(model, view.settings.rematchTicks)}`;
  const missing = model.lobby.plan.minPlayers - members.length;
  if (missing > 0) return `Waiting for ${missing} more ${missing === 1 ? 'player' : 'players'}`;
  const awaited = members.filter((seat) => !state.lobbyIsReady[seat]);
  if (awaited.length === 0) return 'Everyone is ready';
  if (members.length === 1 && model.isHost && view.inviteLink) return 'Invite your friends, or start alone';
  if (awaited.length > 1) return `${members.length - awaited.length} of ${members.length} are ready`;
  return `Waiting for ${awaited[0] === model.seat ? 'you' : isolated(view.nameOf(awaited[0]))}`;
}
