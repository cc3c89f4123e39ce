import { clockText } from '@lockstep-arena/client';
import { addLobby, headingOf } from '@lockstep-arena/client/lobby';
import { lobby } from '@lockstep-arena/shared/games/arena/index.ts';
import type { RoundResult } from '@lockstep-arena/shared/lobby';
import type { ArenaView } from '../arena-view.ts';
import { CSS_COLORS } from '../colors.ts';
import { type DownloadPicker, mapRow } from './map-row.ts';

const HIDDEN_IN = { deathmatch: '', teams: 'color', horde: 'roundTime' };

export function scoreLimitOf({ settings }: ArenaView): number {
  return settings.mode === 'teams' ? settings.teamScoreLimit : settings.scoreLimit;
}

export function resultText(view: ArenaView, result: RoundResult | undefined): string | undefined {
  if (view.settings.mode !== 'horde') return result && headingOf(view, result);
  return `${result?.reason === 'idle' ? 'Stopped' : 'Overrun'} on wave ${view.state.wave}`;
}

function reasonText(view: ArenaView, reason: unknown): string | undefined {
  if (reason === 'kills') return `First to ${scoreLimitOf(view)}`;
  if (reason === 'time') return 'Time ran out';
  if (reason === 'overrun') return view.state.lives === 0 ? 'No lives left' : 'Everyone was down';
  return reason === 'idle' ? 'Nobody was playing' : undefined;
}

/** Without a lobby, it shows only the result. */
export function addArenaLobby(view: ArenaView, downloadPicker: DownloadPicker): void {
  addLobby(view, lobby, {
    colors: CSS_COLORS,
    hostRows: view.settings.lobby ? [mapRow(view, downloadPicker)] : [],
    isShown: (name) => name !== HIDDEN_IN[view.settings.mode],
    label(name, value) {
      if (value === undefined) return name === 'color' ? 'Colour' : undefined;
      if (name === 'reason') return reasonText(view, value);
      return name === 'roundTime' ? clockText(Number(value)) : undefined;
    },
    resultText: (result) => resultText(view, result),
  });
}
