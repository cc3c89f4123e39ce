import { addScoreboard, element, setText } from '@lockstep-arena/client';
import type { ArenaView } from '../arena-view.ts';
import { cssColorOf } from '../colors.ts';
import { words } from '../words.ts';
import { addAnnouncements, addClock } from './announcements.ts';
import './hud.css';
import { addKillFeed } from './kill-feed.ts';
import { addArenaLobby } from './lobby.ts';
import type { DownloadPicker } from './map-row.ts';
import './locals.css';
import { addRadar } from './radar.ts';
import { addUpgrades } from './upgrades.ts';
import { addVitals } from './vitals.ts';

/** Where a player's own part of the HUD goes. Several at one screen get a column each, under their name. */
function panelOf(local: ArenaView): HTMLElement {
  const { hud, locals } = local;
  if (locals.length === 1) return hud;
  const name = element('bdi');
  const panel = hud.appendChild(element('div', 'arena-local', name));
  panel.style.setProperty('--place', String(locals.indexOf(local)));
  panel.style.setProperty('--count', String(locals.length));
  local.onDraw(() => {
    const fighter = local.followed('fighters');
    setText(name, fighter ? local.nameOf(fighter.seat) : '');
    if (fighter) name.style.color = cssColorOf(local, fighter);
  });
  return panel;
}

export function addHud(view: ArenaView, downloadPicker: DownloadPicker): void {
  const panels = view.locals.map(panelOf);
  view.locals.forEach((local, at) => addVitals(local, panels[at]));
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
  if (view.settings.mode === 'horde') view.locals.forEach((local, at) => addUpgrades(local, panels[at]));
  addArenaLobby(view, downloadPicker);
}
