// The last round as it ended: everyone who took part, whatever has happened in the room since.
import { clockText, element } from '@lockstep-arena/client';
import { NOBODY, type ParticipantResult, type RoundResult } from '@lockstep-arena/shared/lobby';
import { show } from './buttons.ts';
import { labelOf } from './look.ts';
import type { Model } from './model.ts';
import { isStillSeated, nameIn } from './names.ts';

const OUTCOMES = { won: 'Won', draw: 'Drew', lost: 'Lost', none: '–' };
const LEAVINGS = {
  stayed: '',
  away: 'Away',
  quit: 'Left',
  timedOut: 'Lost the connection',
  removed: 'Removed',
  replaced: 'Replaced',
};

export function resultsTable(model: Model): HTMLElement {
  const table = element('table', 'lobby-results');
  let shown = '';
  table.ariaLabel = 'Results';
  model.onPaint(() => {
    const { result } = model;
    show(table, result !== undefined);
    if (!result) return;
    const names = result.participants.map((each) => nameIn(model.view, each));
    const wanted = JSON.stringify([result.round, names]);
    if (wanted !== shown) table.replaceChildren(headOf(model, result), bodyOf(model, result));
    shown = wanted;
  });
  return table;
}

function figureNames({ look }: Model, { participants }: RoundResult): string[] {
  return Object.keys(participants[0]?.figures ?? {}).filter((name) => look.isShown?.(name) ?? true);
}

function headOf(model: Model, result: RoundResult): HTMLElement {
  const figures = figureNames(model, result).map((name) => labelOf(model.look, name));
  const cells = ['Player', ...figures, 'Time', 'Result'].map((title) => element('th', '', title));
  return element('thead', '', element('tr', '', ...cells));
}

/** Winners come first, each team stays together, and the first figure ranks the rest. */
function bodyOf(model: Model, result: RoundResult): HTMLElement {
  const figures = figureNames(model, result);
  const isOnTop = ({ team, outcome }: ParticipantResult): number =>
    Number(team === null ? outcome === 'won' : team === result.winningTeam);
  const rankOf = (each: ParticipantResult): number => Number(each.figures[figures[0]]) || 0;
  const ranked = result.participants.toSorted(
    (a, b) => isOnTop(b) - isOnTop(a) || (a.team ?? NOBODY) - (b.team ?? NOBODY) || rankOf(b) - rankOf(a),
  );
  return element('tbody', '', ...ranked.map((each) => lineOf(model, each, figures)));
}

function lineOf(model: Model, participant: ParticipantResult, figures: readonly string[]): HTMLElement {
  const { seat, team, level, outcome, leaving, playedSeconds } = participant;
  const isMine = isStillSeated(model.view, participant) && seat === model.view.seat;
  const notes = [isMine && 'You', level && labelOf(model.look, 'botLevel', level), LEAVINGS[leaving]];
  const name = element('bdi', '', nameIn(model.view, participant));
  const texts = [
    ...figures.map((figure) => labelOf(model.look, figure, participant.figures[figure])),
    clockText(playedSeconds),
    OUTCOMES[outcome],
  ];
  const line = element(
    'tr',
    `is-${outcome}`,
    element('td', '', name, ' ', element('small', '', notes.filter(Boolean).join(' · '))),
    ...texts.map((text) => element('td', '', text)),
  );
  line.classList.toggle('is-mine', isMine);
  line.style.setProperty('--color', team === null ? model.colorOf(seat) : model.teamColor(team));
  return line;
}
