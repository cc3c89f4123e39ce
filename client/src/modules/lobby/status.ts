// What the screen says of where things stand.
import { isolated, kitWords as words } from '@lockstep-arena/client';
import { NOBODY } from '@lockstep-arena/shared/lobby';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { headingOf } from './names.ts';

function secondsLeft({ view, state }: Model, ticks: number): number {
  const left = Math.min(ticks, state.lobbySince + ticks - view.tick);
  return Math.max(1, Math.ceil(left / view.ticksPerSecond));
}

/** Returns what gives the heading. It remembers a winner's name, which leaves with them. */
export function headings(model: Model): () => string {
  let winner = { since: -1, name: '' };
  return () => {
    const { view, look, state } = model;
    const { lobbyPhase, lobbySince: since, lobbyWinningTeam: team, lobbyWinningSeat: seat } = state;
    if (lobbyPhase === 'countdown') return words.startingIn(secondsLeft(model, view.settings.countdownTicks));
    if (lobbyPhase !== 'results') return words.lobby();
    if (model.result) return look.resultText?.(model.result) ?? headingOf(view, model.result, look);
    if (seat !== NOBODY && !state.lobbyHasWinnerLeft) winner = { since, name: isolated(view.nameOf(seat)) };
    const seatName = winner.since === since ? winner.name : words.playerWhoLeft();
    const name = team !== NOBODY ? model.teamName(team) : seat !== NOBODY ? seatName : undefined;
    return look.resultText?.(undefined) ?? (name === undefined ? words.draw() : words.wins(name));
  };
}

/** Why the round ended, if the game said. */
export function reasonOf({ result, look }: Model): string | undefined {
  return result && result.reason !== 'finished' ? labelOf(look, 'reason', result.reason) : undefined;
}

/** Why the local player is out of the play, if they are. */
export function exclusionOf({ view: { seat = NOBODY }, state }: Model): string | undefined {
  if (state.lobbyIsRemoved[seat]) return words.removedToWatch();
  if (state.lobbyIsLockedOut[seat]) return words.lockedToWatch();
  return state.lobbyIsWatching[seat] ? words.waitingToPlay() : undefined;
}

export function statusOf(model: Model): string {
  const { view, state, members } = model;
  if (model.isPlaying) return words.roundGoesOn();
  if (model.lacksRivals) return words.oneTeam();
  if (!view.settings.lobby) return words.nextRoundIn(secondsLeft(model, view.settings.rematchTicks));
  const missing = model.lobby.plan.minPlayers - members.length;
  if (missing > 0) return words.waitingForMore(missing);
  const awaited = members.filter((seat) => !state.lobbyIsReady[seat]);
  if (awaited.length === 0) return words.everyoneReady();
  if (members.length === 1 && model.isHost && view.inviteLink) return words.inviteOrStart();
  if (awaited.length > 1) return words.someReady(members.length - awaited.length, members.length);
  return awaited[0] === model.seat
    ? words.waitingForYou()
    : words.waitingFor(isolated(view.nameOf(awaited[0])));
}
