// A round runs until someone wins it or the horde does. The lobby then shows the result, and starts the next.
import { NOBODY } from '@lockstep-arena/shared/lobby';
import { type Fighter, lobby, type World } from './declaration.ts';
import { isOver } from './phases.ts';
import { placePickups } from './pickups.ts';
import { tellResult } from './result.ts';
import type { ArenaTick } from './scratch.ts';
import { leadingTeam, scoreForTeams } from './teams.ts';

export function clearArena(world: World): void {
  for (const rows of [world.fighters, world.shots, world.monsters, world.pickups]) rows.clear();
  world.monstersToCome = 0;
}

/** The fighters follow, since `fillSeats` finds them all missing. */
export function openRound(world: World, tick: ArenaTick): void {
  const { mode, wave, roundTime } = tick.settings;
  clearArena(world);
  placePickups(world, tick);
  world.isWinnerBot = false;
  world.teamScores.fill(0);
  world.wave = mode === 'horde' ? wave : 0;
  // A horde's first wave comes after the shortest of rests, so that it starts like every other.
  world.ticksLeft = mode === 'horde' ? 1 : roundTime;
}

/** Runs the clock of a deathmatch or of teams, and ends the round when it or the score says so. */
export function judgeRound(world: World, tick: ArenaTick): void {
  if (isOver(world)) return;
  world.ticksLeft -= 1;
  if (tick.settings.mode === 'teams') judgeTeams(world, tick);
  else judgeDeathmatch(world, tick);
}

/** The best score wins, when the time is up or the limit is reached. A shared best is a draw. */
function judgeDeathmatch(world: World, tick: ArenaTick): void {
  let best = 0;
  let leader: Fighter | undefined;
  for (const fighter of tick.scratch.roster) {
    if (fighter.score >= best) leader = fighter.score > best ? fighter : undefined;
    best = Math.max(best, fighter.score);
  }
  if (world.ticksLeft === 0 || best >= tick.settings.scoreLimit) endRound(world, tick, leader);
}

function judgeTeams(world: World, tick: ArenaTick): void {
  scoreForTeams(world);
  const best = Math.max(...world.teamScores);
  if (world.ticksLeft === 0 || best >= tick.settings.teamScoreLimit)
    endRound(world, tick, undefined, leadingTeam(world));
}

export function endRound(world: World, tick: ArenaTick, winner?: Fighter, team = NOBODY): void {
  lobby.finish(world, tick, { seat: winner?.seat, team });
  world.isWinnerBot = winner?.driver === 'bot';
  tellResult(world, tick);
}
