// A round runs until someone wins it or the horde does, shows its result, and starts again.
import { NOBODY } from '@lockstep-arena/shared/lobby';
import { lobby, type World } from './declaration.ts';
import { forgetUpgrades } from './horde/upgrades.ts';
import { placePickups } from './pickups.ts';
import { tellResult } from './result.ts';
import type { ArenaTick } from './scratch.ts';
import { spawn } from './spawning.ts';
import { leadingTeam, scoreForTeams } from './teams.ts';

/** Sets the clock or the first wave. */
export function openRound(world: World, { settings }: ArenaTick): void {
  const isHorde = settings.mode === 'horde';
  world.winner = world.winningBot = 0;
  world.teamScores.fill(0);
  world.wave = isHorde ? settings.wave : 0;
  // A horde's first wave comes after the shortest of rests, so that it starts like every other.
  world.phase = isHorde ? 'rest' : 'playing';
  world.ticksLeft = isHorde ? 1 : settings.roundTime;
}

/** `winner` is a fighter's id, or 0. */
export function endRound(world: World, tick: ArenaTick, winner: number, winningTeam = NOBODY): void {
  world.phase = 'over';
  world.ticksLeft = tick.settings.resultTicks;
  world.winner = winner;
  const fighter = world.fighters.get(winner);
  world.winningBot = fighter?.driver === 'bot' ? fighter.seat + 1 : 0;
  tick.emit('roundEnded', { winner });
  tellResult(world, tick, winningTeam);
  if (tick.settings.lobby) lobby.finish(world, tick, { seat: fighter?.seat, team: winningTeam });
}

export function runClock(world: World, tick: ArenaTick): void {
  if (world.ticksLeft > 0) world.ticksLeft -= 1;
  if (world.phase !== 'over' || world.ticksLeft > 0) return;
  // A lobby waits for its players to ask for a rematch, and the horde need not stay for that.
  if (tick.settings.lobby) world.monsters.clear();
  else startNextRound(world, tick);
}

/** The best score wins, when the time is up or the limit is reached. A shared best is a draw. */
export function judgeDeathmatch(world: World, tick: ArenaTick): void {
  if (world.phase !== 'playing') return;
  let best = 0;
  let winner = 0;
  for (const { id, score } of tick.scratch.roster) {
    if (score >= best) winner = score > best ? id : 0;
    best = Math.max(best, score);
  }
  if (world.ticksLeft === 0 || best >= tick.settings.scoreLimit) endRound(world, tick, winner);
}

export function judgeTeams(world: World, tick: ArenaTick): void {
  if (world.phase !== 'playing') return;
  scoreForTeams(world);
  const best = Math.max(...world.teamScores);
  if (world.ticksLeft > 0 && best < tick.settings.teamScoreLimit) return;
  endRound(world, tick, 0, leadingTeam(world));
}

/** While players gather, the arena stands empty. */
export function isInLobby({ lobbyPhase }: Pick<World, 'lobbyPhase'>): boolean {
  return lobbyPhase === 'gathering' || lobbyPhase === 'countdown';
}

export function clearArena(world: World): void {
  for (const rows of [world.fighters, world.shots, world.monsters, world.pickups]) rows.clear();
  world.monstersToCome = 0;
}

/** The fighters follow, since `fillSeats` finds them all missing. */
export function startFromLobby(world: World, tick: ArenaTick): void {
  world.round = world.lobbyRound;
  placePickups(world, tick);
  openRound(world, tick);
  tick.emit('roundStarted', { round: world.round });
}

function startNextRound(world: World, tick: ArenaTick): void {
  world.round += 1;
  world.shots.clear();
  world.monsters.clear();
  world.monstersToCome = 0;
  for (const pickup of world.pickups) pickup.waitTicks = 0;
  // With no health, those who have yet to move do not count as standing in anyone's way.
  for (const fighter of world.fighters) fighter.score = fighter.deaths = fighter.health = 0;
  for (const fighter of world.fighters) forgetUpgrades(fighter);
  for (const fighter of tick.scratch.roster) spawn(world, tick, fighter);
  openRound(world, tick);
  tick.emit('roundStarted', { round: world.round });
}
