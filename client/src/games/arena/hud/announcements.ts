import {
  addAnnouncer,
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
import { teamName } from '../names.ts';
import { words } from '../words.ts';
import { resultText, scoreLimitOf } from './lobby.ts';

const URGENT_SECONDS = 10;

function secondsIn(view: ArenaView, ticks: number): number {
  return Math.max(0, Math.ceil(ticks / view.ticksPerSecond));
}

function livesOf({ state: { lives } }: ArenaView): string {
  return words.lives(lives);
}

/** A leader who has left can still win, and is on no scoreboard. */
function goalOf(view: ArenaView): string {
  const [{ score }] = view.state.lobbyRounds;
  const hasLeaderLeft =
    view.settings.mode === 'deathmatch' &&
    score > 0 &&
    !view.state.fighters.find((each) => each.score >= score);
  return hasLeaderLeft ? words.toBeat(score) : words.firstTo(scoreLimitOf(view));
}

/** The round's time left, with each team's score, or the wave and when it starts or what is left of it. */
export function addClock(view: ArenaView): void {
  const clock = addHeadline(view, () => {
    const { ticksLeft, wave, monsters, monstersToCome } = view.state;
    if (view.settings.mode === 'horde') {
      const left = `${words.left(String(monsters.count + monstersToCome))} · ${livesOf(view)}`;
      return {
        title: words.wave(wave),
        detail: isResting(view.state) ? words.startsIn(secondsIn(view, ticksLeft)) : left,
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
    score.title = teamName(name);
    score.style.color = CSS_COLORS[name];
    view.onDraw(() => setText(score, view.state.teamScores[team]));
  });
}

function hordeAnnouncement(view: ArenaView): Announcement | undefined {
  const { ticksLeft, wave, idleTicks, arePeopleDown } = view.state;
  const idleSecondsLeft = secondsIn(view, view.settings.idleTicks - idleTicks);
  if (view.followed('fighters')?.action === 'dead') {
    return { title: arePeopleDown ? words.left(livesOf(view)) : words.down(), detail: words.revive() };
  }
  if (idleSecondsLeft <= URGENT_SECONDS && idleTicks > view.settings.idleTicks / 2)
    return { title: words.stillThere(), detail: words.moveOrEnd(idleSecondsLeft) };
  if (!isResting(view.state) || wave === view.settings.wave) return undefined;
  return { title: words.cleared(wave - 1), detail: words.nextStartsIn(secondsIn(view, ticksLeft)) };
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
    title: words.down(),
    detail: words.backIn(secondsIn(view, view.settings.respawnTicks - fighter.actionTicks)),
  };
}

function briefingOf(view: ArenaView, team: (typeof TEAMS)[number]): Announcement {
  const { mode } = view.settings;
  if (mode === 'horde') return { title: words.survive(), detail: words.youShare(livesOf(view)) };
  if (mode === 'teams')
    return { title: words.youAre(teamName(team)), detail: words.teamTask(), color: CSS_COLORS[team] };
  return { title: words.freeForAll(), detail: words.task() };
}

/** A player is told their task as they enter a round. */
export function addAnnouncements(view: ArenaView): void {
  const announce = addAnnouncer(view, () => announcementOf(view));
  let briefedId = 0;
  view.onDraw(() => {
    const fighter = view.followed('fighters');
    if (!fighter || fighter.seat !== view.seat || fighter.id === briefedId) return;
    briefedId = fighter.id;
    announce(briefingOf(view, TEAMS[fighter.team]));
  }, 'rows');
}
