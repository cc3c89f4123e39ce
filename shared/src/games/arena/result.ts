import { seatBits } from '@lockstep-arena/shared';
import { NOBODY } from '@lockstep-arena/shared/lobby';
import type { World } from './declaration.ts';
import type { ArenaTick } from './scratch.ts';

/** Emits all that a backend needs to record the round that has just ended. */
export function tellResult(world: World, tick: ArenaTick, winningTeam: number): void {
  const { mode } = tick.settings;
  const fighters = [...world.fighters];
  const players = fighters.filter(({ driver }) => driver !== 'bot');
  const scores = {
    deathmatch: fighters.map(({ score }) => score),
    teams: world.teamScores,
    horde: [world.wave],
  }[mode];
  const outcome = world.winner !== 0 ? 'win' : winningTeam !== NOBODY ? 'teamWin' : 'draw';
  tick.emit('result', {
    round: world.round,
    outcome: mode === 'horde' ? 'overrun' : outcome,
    playerSeats: seatBits(players),
    winnerSeats: seatBits(players.filter(({ id, team }) => id === world.winner || team === winningTeam)),
    winningTeam,
    score: Math.max(0, ...scores),
  });
}
