import { seatBits } from '@lockstep-arena/shared';
import { NOBODY } from '@lockstep-arena/shared/lobby';
import type { World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';

/** Emits all that a backend needs to record the round that has just ended. */
export function tellResult(world: World, tick: ArenaTick): void {
  const { mode } = tick.settings;
  const { lobbyWinningSeat: winningSeat, lobbyWinningTeam: winningTeam } = world;
  const fighters = [...world.fighters];
  const players = fighters.filter(({ driver }) => driver !== 'bot');
  const scores = {
    deathmatch: fighters.map(({ score }) => score),
    teams: world.teamScores,
    horde: [world.wave],
  }[mode];
  tick.emit('result', {
    round: world.lobbyRound,
    outcome: mode === 'horde' ? 'overrun' : outcomeOf(world),
    playerSeats: seatBits(players),
    winnerSeats: seatBits(players.filter(({ seat, team }) => seat === winningSeat || team === winningTeam)),
    winningTeam,
    score: Math.max(0, ...scores),
  });
}

function outcomeOf({ lobbyWinningSeat, lobbyWinningTeam }: World): 'win' | 'teamWin' | 'draw' {
  if (lobbyWinningSeat !== NOBODY) return 'win';
  return lobbyWinningTeam === NOBODY ? 'draw' : 'teamWin';
}
