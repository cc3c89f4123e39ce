import {
  addBanner,
  addHeadline,
  type Announcement,
  clockText,
  element,
  setText,
} from '@lockstep-arena/client';
import { isOver, isResting, TEAMS } from '@lockstep-arena/shared/games/arena/index.ts';
import type { ArenaView } from '../arena-view.ts';
import { CSS_COLORS } from '../colors.ts';
import { winnerNames } from './winner.ts';

const URGENT_SECONDS = 10;

function secondsIn(view: ArenaView, ticks: number): number {
  return Math.max(0, Math.ceil(ticks / view.ticksPerSecond));
}

/** The round's time left, with each team's score, or the wave and when it starts or what is left of it. */
export function addClock(view: ArenaView): void {
  const clock = addHeadline(view, () => {
    const { ticksLeft, wave, monsters, monstersToCome } = view.state;
    const { mode, scoreLimit, teamScoreLimit } = view.settings;
    if (mode === 'horde') {
      const left = `${monsters.count + monstersToCome} left`;
      return {
        title: `Wave ${wave}`,
        detail: isResting(view.state) ? `Starts in ${secondsIn(view, ticksLeft)}` : left,
      };
    }
    const seconds = isOver(view.state) ? 0 : secondsIn(view, ticksLeft);
    clock.classList.toggle('is-urgent', seconds <= URGENT_SECONDS);
    return {
      title: clockText(seconds),
      detail: `First to ${mode === 'teams' ? teamScoreLimit : scoreLimit}`,
    };
  });
  if (view.settings.mode !== 'teams') return;
  clock.classList.add('has-teams');
  TEAMS.forEach((name, team) => {
    const score = clock.appendChild(element('b'));
    score.title = name;
    score.style.color = CSS_COLORS[name];
    view.onDraw(() => setText(score, view.state.teamScores[team]));
  });
}

function announcementOf(view: ArenaView, winner: string | undefined): Announcement | undefined {
  const { ticksLeft, wave, lobbySince, lobbyWinningTeam } = view.state;
  const isHorde = view.settings.mode === 'horde';
  if (isResting(view.state))
    return { title: `Wave ${wave}`, detail: `Starts in ${secondsIn(view, ticksLeft)}` };
  if (isOver(view.state)) {
    const seconds = secondsIn(
      view,
      lobbySince + view.settings.rematchTicks - Math.round(view.tick + view.ticksAhead),
    );
    const detail = view.settings.lobby ? '' : `Next round in ${seconds}`;
    const team = TEAMS[lobbyWinningTeam];
    if (isHorde) return { title: `Overrun on wave ${wave}`, detail };
    if (team) return { title: `${team} wins`, detail };
    return winner === undefined ? { title: 'A draw', detail } : { name: winner, title: ' wins', detail };
  }
  const fighter = view.followed('fighters');
  if (fighter?.action !== 'dead') return undefined;
  if (isHorde) return { title: 'Down', detail: 'A friend who stands close by can revive you' };
  return {
    title: 'Down',
    detail: `Back in ${secondsIn(view, view.settings.respawnTicks - fighter.actionTicks)}`,
  };
}

export function addAnnouncements(view: ArenaView): void {
  const winnerName = winnerNames(view);
  addBanner(view, () => announcementOf(view, winnerName()));
}
