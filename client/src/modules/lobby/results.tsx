// The last round as it ended: everyone who took part, whatever has happened in the room since.
import { clockText, kitWords as words } from '@lockstep-arena/client';
import { NOBODY, type ParticipantResult, type RoundResult } from '@lockstep-arena/shared/lobby';
import type { JSX } from 'preact';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { isStillSeated, nameIn } from './names.ts';

const OUTCOMES = { won: words.won, draw: words.drew, lost: words.lost, none: () => '–' };
const LEAVINGS = {
  stayed: () => '',
  away: words.wasAway,
  quit: words.hasLeft,
  timedOut: words.timedOut,
  removed: words.wasRemoved,
  replaced: words.wasReplaced,
};

/** Winners come first, each team stays together, and the first figure ranks the rest. */
export function Results({ model, result }: { model: Model; result: RoundResult }): JSX.Element {
  const { participants, winningTeam } = result;
  const figures = Object.keys(participants[0]?.figures ?? {}).filter((name) => model.isShown(name));
  const isOnTop = ({ team, outcome }: ParticipantResult): number =>
    Number(team === null ? outcome === 'won' : team === winningTeam);
  const rankOf = (each: ParticipantResult): number => Number(each.figures[figures[0]]) || 0;
  const ranked = participants.toSorted(
    (a, b) => isOnTop(b) - isOnTop(a) || (a.team ?? NOBODY) - (b.team ?? NOBODY) || rankOf(b) - rankOf(a),
  );
  const titles = [
    words.player(),
    ...figures.map((name) => labelOf(model.look, name)),
    words.time(),
    words.result(),
  ];
  return (
    <table class="lobby-results" aria-label={words.results()}>
      <thead>
        <tr>
          {titles.map((title) => (
            <th>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>{ranked.map((each) => lineOf(model, each, figures))}</tbody>
    </table>
  );
}

function lineOf(model: Model, participant: ParticipantResult, figures: readonly string[]): JSX.Element {
  const { view, look } = model;
  const { seat, team, level, outcome, leaving, playedSeconds } = participant;
  const isMine = isStillSeated(view, participant) && seat === view.seat;
  const notes = [isMine && words.you(), level && labelOf(look, 'botLevel', level), LEAVINGS[leaving]()];
  return (
    <tr
      class={isMine ? `is-${outcome} is-mine` : `is-${outcome}`}
      style={{ '--color': team === null ? model.colorOf(seat) : model.teamColor(team) }}
    >
      <td>
        <bdi>{nameIn(view, participant)}</bdi> <small>{notes.filter(Boolean).join(' · ')}</small>
      </td>
      {figures.map((figure) => (
        <td>{labelOf(look, figure, participant.figures[figure])}</td>
      ))}
      <td>{clockText(playedSeconds)}</td>
      <td>{OUTCOMES[outcome]()}</td>
    </tr>
  );
}
