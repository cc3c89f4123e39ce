import { defineGame } from '@lockstep-arena/shared';
import { fireBlasters } from './blaster.ts';
import { declaration, lobby, SEATS } from './declaration.ts';
import { driveFighters } from './fighters.ts';
import { advanceMonsters } from './horde/monsters.ts';
import { reviveFriends } from './horde/revives.ts';
import { runUpgrades } from './horde/upgrades.ts';
import { runWaves } from './horde/waves.ts';
import { settingsOfMap } from './map.ts';
import { hostsMap, takeMap } from './maps/hosting.ts';
import { isInLobby } from './phases.ts';
import { collectPickups } from './pickups.ts';
import { clearArena, judgeRound, openRound } from './rounds.ts';
import { prepare } from './scratch.ts';
import { fillSeats, shuffleRoster } from './seats.ts';
import { advanceShots } from './shots.ts';
import { advanceSlashes } from './slash.ts';
import { respawnTheDead } from './spawning.ts';

export const arena = defineGame({
  id: 'arena',
  seats: SEATS,
  ...declaration,
  prepare,
  settingsFrom(world) {
    const map = hostsMap(world);
    return { ...lobby.settingsFrom(world), ...(map && settingsOfMap(map)) };
  },
  room: lobby.room,
  backend: { results: ['result'] },

  setup(world, tick) {
    lobby.setup(world, tick);
    openRound(world, tick);
  },

  step(world, roomTick) {
    for (const command of roomTick.commands) {
      if (command.type === 'setMap' && lobby.maySet(world, command.seat) && takeMap(world, command))
        lobby.askAgain(world, roomTick);
    }
    const tick = lobby.step(world, roomTick);
    if (isInLobby(world)) return clearArena(world);
    if (tick.startsRound) {
      openRound(world, tick);
      tick.emit('roundStarted', { round: world.lobbyRound });
    }
    const isHorde = tick.settings.mode === 'horde';
    fillSeats(world, tick);
    shuffleRoster(world, tick);
    if (isHorde) tick.scratch.horde.gather(world);
    driveFighters(world, tick);
    fireBlasters(world, tick);
    advanceSlashes(world, tick);
    advanceShots(world, tick);
    collectPickups(world, tick);
    if (isHorde) {
      advanceMonsters(world, tick);
      reviveFriends(tick);
      runUpgrades(world, tick);
      runWaves(world, tick);
    } else {
      respawnTheDead(world, tick);
      judgeRound(world, tick);
    }
  },
});

// What a view needs.
export { fighterActionLength, isFree, monsterActionLength, slashPhase, type SlashPhase } from './actions.ts';
export { aimToAngle, angleToAim } from './aim.ts';
export { surfaceOf } from './blocks.ts';
export * from './body.ts';
export * from './declaration.ts';
export { offersOf } from './horde/upgrades.ts';
export { PERCENT_A_LEVEL, upgraded } from './levels.ts';
export type { MapSettings } from './map.ts';
export { monsterTraits, type Traits, type TraitsByKind } from './monster-traits.ts';
export { isOver, isResting } from './phases.ts';
export { type Cue, fighterPrediction } from './prediction.ts';
export { Terrain } from './terrain.ts';
