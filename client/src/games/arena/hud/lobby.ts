import { clockText } from '@lockstep-arena/client';
import { addLobby } from '@lockstep-arena/client/lobby';
import { lobby, TEAMS } from '@lockstep-arena/shared/games/arena/index.ts';
import type { ArenaView } from '../arena-view.ts';
import { CSS_COLORS } from '../colors.ts';
import { type DownloadPicker, mapRow } from './map-row.ts';

const HIDDEN_IN = { deathmatch: '', teams: 'color', horde: 'roundTime' };

export function addArenaLobby(view: ArenaView, downloadPicker: DownloadPicker): void {
  const { mode } = view.settings;
  addLobby(view, lobby, {
    colors: CSS_COLORS,
    hostRows: [mapRow(view, downloadPicker)],
    isShown: (name) => name !== HIDDEN_IN[mode],
    label(name, value) {
      if (name === 'color' && value === undefined) return 'Colour';
      if (name === 'bots' && value !== undefined) return value === 0 ? 'None' : `Fill to ${value}`;
      return name === 'roundTime' && value !== undefined ? clockText(Number(value)) : undefined;
    },
    scoreOf(seat) {
      const score = view.state.fighters.find((fighter) => fighter.seat === seat)?.score ?? 0;
      return `${score} ${score === 1 ? 'kill' : 'kills'}`;
    },
    resultText() {
      const { wave, teamScores, lobbyWinningTeam, lobbyWinningSeat, isWinnerBot } = view.state;
      const team = TEAMS[lobbyWinningTeam];
      if (mode === 'horde') return `Overrun on wave ${wave}`;
      if (isWinnerBot) return `Bot ${lobbyWinningSeat + 1} wins`;
      return team && `${team} wins ${teamScores.toSorted((a, b) => b - a).join('–')}`;
    },
  });
}
