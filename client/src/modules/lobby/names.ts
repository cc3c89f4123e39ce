// A result outlasts its players, and their seats may have changed hands since.
import { isolated, kitWords as words, type View } from '@lockstep-arena/client';
import { NOBODY, type ParticipantResult, type ReadonlyLobbyState } from '@lockstep-arena/shared/lobby';
import type { RoundResult } from '@lockstep-arena/shared/lobby';
import type { LobbyLook } from './look.ts';

type Namer = Pick<View, 'presenceOf' | 'nameOf' | 'pastNameOf'> & { readonly state: ReadonlyLobbyState };

/** Whether the person in that seat now is the one who played. */
export function isStillSeated(view: Namer, { seat, isBot, fromTick }: ParticipantResult): boolean {
  return !isBot && view.presenceOf(seat) !== 'empty' && view.state.lobbyJoinedAt[seat] <= fromTick;
}

export function nameIn(view: Namer, participant: ParticipantResult): string {
  const { seat, isBot, toTick } = participant;
  if (isBot) return words.bot(seat + 1);
  if (isStillSeated(view, participant)) return view.nameOf(seat);
  return view.pastNameOf(seat, toTick) ?? words.playerWhoLeft();
}

/** Such as "Sam wins", "Blue wins 2–0" or "A draw". */
export function headingOf(
  view: Namer,
  { teams, winningTeam, participants }: RoundResult,
  look: LobbyLook = {},
): string {
  const scores = teams.flatMap(({ score }) => score ?? []).sort((a, b) => b - a);
  const scored = (heading: string): string =>
    scores.length > 0 ? words.withScore(heading, scores.join('–')) : heading;
  const winner = participants.find(({ outcome }) => outcome === 'won');
  if (winningTeam !== null) {
    const { name } = teams[winningTeam];
    return scored(words.wins(look.teamName?.(name) ?? name));
  }
  if (winner)
    return view.state.lobbyWinningSeat === NOBODY
      ? words.victory()
      : words.wins(isolated(nameIn(view, winner)));
  return participants.some(({ outcome }) => outcome === 'draw') ? scored(words.draw()) : words.defeat();
}
