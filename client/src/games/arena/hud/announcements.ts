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
const BRIEFING_SECONDS = 2.5;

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
  if (!isResting(view.state) || wave === view.settings.wave) return undefined;
  return { title: `Wave ${wave - 1} cleared`, detail: `The next starts in ${secondsIn(view, ticksLeft)}` };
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

function briefingOf(view: ArenaView, team: (typeof TEAMS)[number]): Announcement {
  const { mode } = view.settings;
  if (mode === 'horde') return { title: 'Survive together', detail: `You share ${livesOf(view)}` };
  if (mode === 'teams')
    return { title: `You are ${team}`, detail: 'The team with most kills wins', color: CSS_COLORS[team] };
  return { title: 'Free for all', detail: 'Most kills wins' };
}

/** Returns what tells a player their task as they enter a round. Its time counts only while it is drawn. */
function briefings(view: ArenaView): () => Announcement | undefined {
  let briefedId = 0;
  let secondsLeft = 0;
  return () => {
    const fighter = view.followed('fighters');
    if (!fighter || fighter.seat !== view.seat) return undefined;
    if (fighter.id !== briefedId) [briefedId, secondsLeft] = [fighter.id, BRIEFING_SECONDS];
    secondsLeft -= view.elapsedSeconds;
    return secondsLeft > 0 ? briefingOf(view, TEAMS[fighter.team]) : undefined;
  };
}

export function addAnnouncements(view: ArenaView): void {
  const briefingNow = briefings(view);
  addBanner(view, () => {
    const briefing = briefingNow();
    return announcementOf(view) ?? briefing;
  });
}
