import { element, setText } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';

const URGENT_SECONDS = 10;

function secondsIn(view: ArenaView, ticks: number): number {
  return Math.max(0, Math.ceil(ticks / view.ticksPerSecond));
}

/** The round's time left, or the wave and what is left of it. */
export function addClock(view: ArenaView): void {
  const main = element('strong');
  const detail = element('small');
  const clock = view.hud.appendChild(element('div', 'arena-clock', main, detail));
  view.onDraw(() => {
    const { phase, ticksLeft, wave, monsters, monstersToCome } = view.state;
    if (view.settings.mode === 'horde') {
      setText(main, `Wave ${wave}`);
      setText(detail, `${monsters.count + monstersToCome} left`);
      return;
    }
    const seconds = phase === 'playing' ? secondsIn(view, ticksLeft) : 0;
    setText(main, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`);
    setText(detail, `First to ${view.settings.scoreLimit}`);
    clock.classList.toggle('is-urgent', seconds <= URGENT_SECONDS);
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
