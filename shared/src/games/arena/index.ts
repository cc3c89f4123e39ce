import { fireBlasters } from './blaster.ts';
import { think } from './bots/think.ts';
import { declaration, lobby } from './declaration.ts';
import { addFighter, driveFighters, removeFighter, shuffleRoster } from './fighters.ts';
import { advanceMonsters } from './horde/monsters.ts';
import { reviveFriends } from './horde/revives.ts';
import { runUpgrades } from './horde/upgrades.ts';
import { runWaves } from './horde/waves.ts';
import { settingsOfMap } from './map.ts';
import { hostsMap, takeMap } from './maps/hosting.ts';
import { isOver } from './phases.ts';
import { collectPickups } from './pickups.ts';
import { clearArena, judgeRound, startRound } from './rounds.ts';
import { prepare } from './scratch.ts';
import { advanceShots } from './shots.ts';
import { advanceSlashes } from './slash.ts';
import { respawnTheDead } from './spawning.ts';

export const arena = lobby.game({
  id: 'arena',
  sharesScreen: true,
  ...declaration,
  prepare,
  settingsFrom(world) {
    const map = hostsMap(world);
    return map ? settingsOfMap(map) : {};
  },
  startRound,
  addPlayer: addFighter,
  removePlayer: removeFighter,

  beforeBots(world, tick) {
    shuffleRoster(world, tick);
    if (tick.settings.mode === 'horde') tick.scratch.horde.gather(world);
  },
  bot: think,

  playRound(world, tick) {
    driveFighters(tick);
    fireBlasters(world, tick);
    advanceSlashes(world, tick);
    advanceShots(world, tick);
    collectPickups(world, tick);
    if (tick.settings.mode === 'horde') {
      advanceMonsters(world, tick);
      reviveFriends(tick);
      runUpgrades(world, tick);
      runWaves(world, tick);
    } else {
      respawnTheDead(world, tick);
    }
    judgeRound(world, tick);
  },

  // While the result shows, everyone still moves, but nobody is hurt.
  afterRound(world, tick) {
    driveFighters(tick);
    fireBlasters(world, tick);
    advanceShots(world, tick);
    if (tick.settings.mode !== 'horde') respawnTheDead(world, tick);
    else if (tick.number - world.lobbySince < tick.settings.rematchTicks) advanceMonsters(world, tick);
    // A lobby waits for its players to ask for a rematch, and a horde need not stay for that.
    else world.monsters.clear();
  },

  betweenRounds(world, tick) {
    for (const command of tick.commands) {
      if (command.type === 'setMap' && lobby.maySet(world, command.seat) && takeMap(world, command))
        lobby.askAgain(world, tick);
    }
    if (!isOver(world)) clearArena(world);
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
