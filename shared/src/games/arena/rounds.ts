// How a round starts, and how a deathmatch or a match of teams is won. A horde's run ends in horde/runs.ts.
import { NOBODY } from '@lockstep-arena/shared/lobby';
import type { World } from './declaration.ts';
import { judgeRun } from './horde/runs.ts';
import { placePickups } from './pickups.ts';
import type { ArenaTick } from './scratch.ts';
import { leadingTeam, scoreForTeams } from './teams.ts';

/** Fighters come and go with their players. */
export function clearArena(world: World): void {
  for (const rows of [world.shots, world.monsters, world.pickups]) rows.clear();
  world.monstersToCome = 0;
}

export function startRound(world: World, tick: ArenaTick): void {
  const { mode, wave, roundTime, lives } = tick.settings;
  clearArena(world);
  placePickups(world, tick);
  world.teamScores.fill(0);
  world.wave = mode === 'horde' ? wave : 0;
  world.lives = lives;
  world.idleTicks = 0;
  // A horde's first wave comes after the shortest of rests, so that it starts like every other.
  world.ticksLeft = mode === 'horde' ? 1 : roundTime;
}

/** The best score wins, when the time is up or the limit is reached. A shared best is a draw. */
export function judgeRound(world: World, tick: ArenaTick): void {
  const { mode } = tick.settings;
  noteFigures(tick);
  if (mode === 'horde') return judgeRun(world, tick);
  world.ticksLeft -= 1;
  if (mode === 'teams') judgeTeams(world, tick);
  else judgeDeathmatch(world, tick);
}

/** A fighter goes when their player leaves, but their figures stay in the result. */
function noteFigures({ players, scratch }: ArenaTick): void {
  for (const { seat, figures } of players) {
    const { score, deaths } = scratch.fighterIn[seat];
    figures.kills = score;
    figures.deaths = deaths;
  }
}

/** The best may have left, so nobody wins by outstaying them or by removing them. */
function judgeDeathmatch(world: World, tick: ArenaTick): void {
  const { figures } = tick;
  for (const { score } of tick.scratch.roster) if (score > figures.score) figures.score = score;
  const reason = reasonToEnd(world, tick, tick.settings.scoreLimit);
  if (!reason) return;
  const player = figures.score > 0 ? tick.leaderBy('kills') : undefined;
  figures.outcome = player ? 'win' : 'draw';
  tick.finish({ player, reason });
}

function judgeTeams(world: World, tick: ArenaTick): void {
  scoreForTeams(world, tick);
  const reason = reasonToEnd(world, tick, tick.settings.teamScoreLimit);
  if (!reason) return;
  const team = leadingTeam(world);
  tick.figures.outcome = team === NOBODY ? 'draw' : 'teamWin';
  tick.finish({ team, scores: world.teamScores, reason });
}

function reasonToEnd(world: World, { figures }: ArenaTick, scoreLimit: number): 'kills' | 'time' | undefined {
  if (figures.score >= scoreLimit) return 'kills';
  return world.ticksLeft === 0 ? 'time' : undefined;
}
