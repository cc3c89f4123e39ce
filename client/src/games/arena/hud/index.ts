import { addScoreboard } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';
import { addBanner, addClock } from './announcements.ts';
import './hud.css';
import { addKillFeed } from './kill-feed.ts';
import { addRadar } from './radar.ts';
import { addVitals } from './vitals.ts';

export function addHud(view: ArenaView): void {
  addVitals(view);
  addClock(view);
  addBanner(view);
  addKillFeed(view);
  addRadar(view);
  addScoreboard(view, 'fighters', { score: 'Kills', deaths: 'Deaths' });
}
