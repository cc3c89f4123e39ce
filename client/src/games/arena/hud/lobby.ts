import { clockText } from '@lockstep-arena/client';
import { addLobby, headingOf } from '@lockstep-arena/client/lobby';
import { lobby } from '@lockstep-arena/shared/games/arena/index.ts';
import type { RoundResult } from '@lockstep-arena/shared/lobby';
import type { ArenaView } from '../arena-view.ts';
import { CSS_COLORS } from '../colors.ts';
import { teamName, wordFor } from '../names.ts';
import { words } from '../words.ts';
import { type DownloadPicker, mapRow } from './map-row.ts';

const HIDDEN_IN = { deathmatch: '', teams: 'color', horde: 'roundTime' };

export function scoreLimitOf({ settings }: ArenaView): number {
  return settings.mode === 'teams' ? settings.teamScoreLimit : settings.scoreLimit;
}

export function resultText(view: ArenaView, result: RoundResult | undefined): string | undefined {
  if (view.settings.mode !== 'horde') return result && headingOf(view, result, { teamName });
  return (result?.reason === 'idle' ? words.stoppedOn : words.overrunOn)(view.state.wave);
}

function reasonText(view: ArenaView, reason: unknown): string | undefined {
  if (reason === 'kills') return words.firstTo(scoreLimitOf(view));
  if (reason === 'time') return words.timeRanOut();
  if (reason === 'overrun') return view.state.lives === 0 ? words.noLives() : words.allDown();
  return reason === 'idle' ? words.nobodyPlayed() : undefined;
}

/** Without a lobby, it shows only the result. */
export function addArenaLobby(view: ArenaView, downloadPicker: DownloadPicker): void {
  addLobby(view, lobby, {
    colors: CSS_COLORS,
    teamName,
    hostRows: view.settings.lobby ? [mapRow(view, downloadPicker)] : [],
    isShown: (name) => name !== HIDDEN_IN[view.settings.mode],
    label(name, value) {
      if (value === undefined) return wordFor(name);
      if (name === 'reason') return reasonText(view, value);
      return name === 'roundTime' ? clockText(Number(value)) : wordFor(String(value));
    },
    resultText: (result) => resultText(view, result),
  });
}
