import { addScoreboard } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';
import { cssColorOf } from '../colors.ts';
import { words } from '../words.ts';
import { addAnnouncements, addClock } from './announcements.ts';
import './hud.css';
import { addKillFeed } from './kill-feed.ts';
import { addArenaLobby } from './lobby.ts';
import type { DownloadPicker } from './map-row.ts';
import { addRadar } from './radar.ts';
import { addUpgrades } from './upgrades.ts';
import { addVitals } from './vitals.ts';

export function addHud(view: ArenaView, downloadPicker: DownloadPicker): void {
  addVitals(view);
  addClock(view);
  addAnnouncements(view);
  addKillFeed(view);
  addRadar(view);
  addScoreboard(
    view,
    'fighters',
    { score: words.kills(), deaths: words.deaths() },
    { color: (fighter) => cssColorOf(view, fighter) },
  );
  if (view.settings.mode === 'horde') addUpgrades(view);
  addArenaLobby(view, downloadPicker);
}
