// A result outlasts its players, and their seats may have changed hands since.
import type { View } from '@lockstep-arena/client';
import { NOBODY, type ParticipantResult, type ReadonlyLobbyState } from '@lockstep-arena/shared/lobby';
import type { RoundResult } from '@lockstep-arena/shared/lobby';

type Namer = Pick<View, 'presenceOf' | 'nameOf' | 'pastNameOf'> & { readonly state: ReadonlyLobbyState };

/** Sets a name apart, so that one written from right to left does not reorder the words round it. */
export function isolated(name: string): string {
  return `\u2068${name}\u2069`;
}

/** Whether the person in that seat now is the one who played. */
export function isStillSeated(view: Namer, { seat, isBot, fromTick }: ParticipantResult): boolean {
  return !isBot && view.presenceOf(seat) !== 'empty' && view.state.lobbyJoinedAt[seat] <= fromTick;
}

export function nameIn(view: Namer, participant: ParticipantResult): string {
  const { seat, isBot, toTick } = participant;
  if (isBot) return `Bot ${seat + 1}`;
  if (isStillSeated(view, participant)) return view.nameOf(seat);
  return view.pastNameOf(seat, toTick) ?? 'A player who has left';
}

/** Such as "Sam wins", "Blue wins 2–0" or "A draw". */
export function headingOf(view: Namer, { teams, winningTeam, participants }: RoundResult): string {
  const scores = teams.flatMap(({ score }) => score ?? []).sort((a, b) => b - a);
  const score = scores.length > 0 ? ` ${scores.join('–')}` : '';
  const winner = participants.find(({ outcome }) => outcome === 'won');
  if (winningTeam !== null) return `${teams[winningTeam].name} wins${score}`;
  if (winner)
    return view.state.lobbyWinningSeat === NOBODY ? 'Victory' : `${isolated(nameIn(view, winner))} wins`;
  return participants.some(({ outcome }) => outcome === 'draw') ? `A draw${score}` : 'Defeat';
}
