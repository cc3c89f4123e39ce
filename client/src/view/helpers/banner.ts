import type { Game } from '@lockstep-arena/shared';
import { element, setText, type View } from '../public.ts';

export interface Announcement {
  /** A player's name, which goes before the title. */
  readonly name?: string;
  readonly title: string;
  readonly detail?: string;
}

/** Shows large words above the player, such as who has won, for as long as `read` gives any. */
export function addBanner<G extends Game>(view: View<G>, read: () => Announcement | undefined): HTMLElement {
  const [name, title, detail] = [element('bdi'), element('span'), element('small')];
  const heading = element('strong', '', name, title);
  const banner = view.hud.appendChild(element('div', 'hud-banner', heading, detail));
  heading.role = 'status';
  view.onDraw(() => {
    const announcement = read();
    banner.toggleAttribute('hidden', !announcement);
    if (!announcement) return;
    setText(name, announcement.name ?? '');
    setText(title, announcement.title);
    setText(detail, announcement.detail ?? '');
  });
  return banner;
}
