import type { Game } from '@lockstep-arena/shared';
import { element, setText, type View } from '../public.ts';

export interface Announcement {
  /** A player's name, which goes before the title. */
  readonly name?: string;
  readonly title: string;
  readonly detail?: string;
  readonly color?: string;
}

/** Shows large words above the player, such as who has won, for as long as `read` gives any. */
export function addBanner<G extends Game>(view: View<G>, read: () => Announcement | undefined): HTMLElement {
  const [name, title, detail] = [element('bdi'), element('span'), element('small')];
  const heading = element('strong', '', name, title);
  const banner = view.hud.appendChild(element('div', 'hud-banner', heading, detail));
  let color: string | undefined;
  heading.role = 'status';
  view.onDraw(() => {
    const announcement = read();
    banner.toggleAttribute('hidden', !announcement);
    if (!announcement) return;
    setText(name, announcement.name ?? '');
    setText(title, announcement.title);
    setText(detail, announcement.detail ?? '');
    if (announcement.color !== color) heading.style.color = (color = announcement.color) ?? '';
  });
  return banner;
}

/**
 * Returns what shows a banner for some seconds. They count only while it is drawn, so that a slow first draw or a hidden
 * tab does not use them up. Whatever `standing` gives comes first.
 */
export function addAnnouncer<G extends Game>(
  view: View<G>,
  standing?: () => Announcement | undefined,
): (news: Announcement, seconds?: number) => void {
  let shown: Announcement | undefined;
  let secondsLeft = 0;
  let loadCount = 0;
  addBanner(view, () => {
    // After a seek, it would tell of another moment.
    if (secondsLeft <= 0 || loadCount !== view.loadCount) shown = undefined;
    secondsLeft -= view.elapsedSeconds;
    return standing?.() ?? shown;
  });
  return (news, seconds = 2.5) => {
    shown = news;
    secondsLeft = seconds;
    loadCount = view.loadCount;
  };
}
