import {
  addBanner,
  addHeadline,
  type Announcement,
  clockText,
  element,
  setText,
} from '@lockstep-arena/client';
import { isOver, isResting, lobby, TEAMS } from '@lockstep-arena/shared/games/arena/index.ts';
import { resultOf } from '@lockstep-arena/shared/lobby';
import type { ArenaView } from '../arena-view.ts';
import { CSS_COLORS } from '../colors.ts';
import { resultText, scoreLimitOf } from './lobby.ts';

const URGENT_SECONDS = 10;

function secondsIn(view: ArenaView, ticks: number): number {
  return Math.max(0, Math.ceil(ticks / view.ticksPerSecond));
}

function livesOf({ state: { lives } }: ArenaView): string {
  return `${lives} ${lives === 1 ? 'life' : 'lives'}`;
}

/** A leader who has left can still win, and is on no scoreboard. */
function goalOf(view: ArenaView): string {
  const [{ score }] = view.state.lobbyRounds;
  const hasLeaderLeft =
    view.settings.mode === 'deathmatch' &&
    score > 0 &&
    !view.state.fighters.find((each) => each.score >= score);
  return hasLeaderLeft ? `${score} to beat` : `First to ${scoreLimitOf(view)}`;
}

/** The round's time left, with each team's score, or the wave and when it starts or what is left of it. */
export function addClock(view: ArenaView): void {
  const clock = addHeadline(view, () => {
    const { ticksLeft, wave, monsters, monstersToCome } = view.state;
    if (view.settings.mode === 'horde') {
      const left = `${monsters.count + monstersToCome} left · ${livesOf(view)}`;
      return {
        title: `Wave ${wave}`,
        detail: isResting(view.state) ? `Starts in ${secondsIn(view, ticksLeft)}` : left,
      };
    }
    const seconds = isOver(view.state) ? 0 : secondsIn(view, ticksLeft);
    clock.classList.toggle('is-urgent', seconds <= URGENT_SECONDS);
    return { title: clockText(seconds), detail: goalOf(view) };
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

function hordeAnnouncement(view: ArenaView): Announcement | undefined {
  const { ticksLeft, wave, idleTicks, arePeopleDown } = view.state;
  const idleSecondsLeft = secondsIn(view, view.settings.idleTicks - idleTicks);
  if (view.followed('fighters')?.action === 'dead') {
    const detail = 'A friend who stands close by can revive you';
    return { title: arePeopleDown ? `${livesOf(view)} left` : 'Down', detail };
  }
  if (idleSecondsLeft <= URGENT_SECONDS && idleTicks > view.settings.idleTicks / 2)
    return { title: 'Still there?', detail: `Move, or the run ends in ${idleSecondsLeft}` };
  if (!isResting(view.state)) return undefined;
  return { title: `Wave ${wave}`, detail: `Starts in ${secondsIn(view, ticksLeft)}` };
}

function announcementOf(view: ArenaView): Announcement | undefined {
  if (isOver(view.state)) {
    const title = resultText(view, resultOf(lobby, view.state));
    return title === undefined ? undefined : { title };
  }
  if (view.settings.mode === 'horde') return hordeAnnouncement(view);
  const fighter = view.followed('fighters');
  if (fighter?.action !== 'dead') return undefined;
  return {
    title: 'Down',
    detail: `Back in ${secondsIn(view, view.settings.respawnTicks - fighter.actionTicks)}`,
  };
}

export function addAnnouncements(view: ArenaView): void {
  addBanner(view, () => announcementOf(view));
}
