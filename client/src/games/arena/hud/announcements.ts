import { addHeadline, clockText, element, setText } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';

const URGENT_SECONDS = 10;

function secondsIn(view: ArenaView, ticks: number): number {
  return Math.max(0, Math.ceil(ticks / view.ticksPerSecond));
}

/** The round's time left, or the wave and what is left of it. */
export function addClock(view: ArenaView): void {
  const clock = addHeadline(view, () => {
    const { phase, ticksLeft, wave, monsters, monstersToCome } = view.state;
    const { mode, scoreLimit } = view.settings;
    if (mode === 'horde') return { title: `Wave ${wave}`, detail: `${monsters.count + monstersToCome} left` };
    const seconds = phase === 'playing' ? secondsIn(view, ticksLeft) : 0;
    clock.classList.toggle('is-urgent', seconds <= URGENT_SECONDS);
    return { title: clockText(seconds), detail: `First to ${scoreLimit}` };
  });
}

interface Announcement {
  readonly name?: string;
  readonly title: string;
  readonly detail: string;
}

function announcementOf(view: ArenaView): Announcement | undefined {
  const { phase, ticksLeft, wave, winner, fighters } = view.state;
  const isHorde = view.settings.mode === 'horde';
  const seconds = secondsIn(view, ticksLeft);
  if (phase === 'rest') return { title: `Wave ${wave}`, detail: `Starts in ${seconds}` };
  if (phase === 'over') {
    const seat = fighters.get(winner)?.seat;
    const detail = `Next round in ${seconds}`;
    if (isHorde) return { title: `Overrun on wave ${wave}`, detail };
    return seat === undefined
      ? { title: 'A draw', detail }
      : { name: view.nameOf(seat), title: ' wins', detail };
  }
  const fighter = view.followed('fighters');
  if (fighter?.action !== 'dead') return undefined;
  if (isHorde) return { title: 'Down', detail: 'A friend who stands close by can revive you' };
  return {
    title: 'Down',
    detail: `Back in ${secondsIn(view, view.settings.respawnTicks - fighter.actionTicks)}`,
  };
}

export function addBanner(view: ArenaView): void {
  const [name, title, detail] = [element('bdi'), element('span'), element('small')];
  const heading = element('strong', '', name, title);
  const banner = view.hud.appendChild(element('div', 'arena-banner', heading, detail));
  heading.role = 'status';
  view.onDraw(() => {
    const announcement = announcementOf(view);
    banner.toggleAttribute('hidden', !announcement);
    if (!announcement) return;
    setText(name, announcement.name ?? '');
    setText(title, announcement.title);
    setText(detail, announcement.detail);
  });
}
