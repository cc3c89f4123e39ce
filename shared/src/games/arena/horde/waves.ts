// A wave rises all over the map at once, away from the fighters. Clearing it heals everyone.
import { angleOf, type Fixed, fx, ONE } from '@lockstep-arena/shared';
import { isAlive, isDead } from '../actions.ts';
import { MONSTER_FOOTPRINT } from '../body.ts';
import type { Monster, Settings, World } from '../declaration.ts';
import { isResting } from '../phases.ts';
import type { ArenaTick } from '../scratch.ts';
import { revive } from './revives.ts';

const SAFE_RADIUS = fx(10);
/** Cells tried on each tick for monsters that found no room at the start of their wave. */
const LATE_TRIES = 32;
const AMBUSH_SIZE = 24;
/** A prime above any map's width, so that stepping by it visits every cell once, in a scattered order. */
const CELL_STRIDE = 2531;
/** Keeps risen monsters from standing in rows. */
const SCATTER = fx('0.14');

/** Of each thousand monsters, from the wave named on. The rest are swarmers. */
const SPITTERS = { fromWave: 2, share: 40 };
const BRUTES = { fromWave: 3, share: 15 };

function waveSize(wave: number, { waveBase, waveStep, waveCurve }: Settings): number {
  return waveBase + waveStep * wave + waveCurve * wave * wave;
}

export function runWaves(world: World, tick: ArenaTick): void {
  if (isResting(world)) {
    world.ticksLeft -= 1;
    if (world.ticksLeft === 0) startWave(world, tick);
  } else if (world.monstersToCome + world.monsters.count === 0) {
    clearWave(world, tick);
  } else {
    if (world.monstersToCome > 0) raiseMonsters(world, tick, LATE_TRIES);
    if (tick.number - world.lastKillAt >= tick.settings.lullTicks) ambush(world, tick);
  }
}

function startWave(world: World, tick: ArenaTick): void {
  world.monstersToCome = waveSize(world.wave, tick.settings);
  world.lastKillAt = tick.number;
  tick.emit('waveStarted', { wave: world.wave });
  raiseMonsters(world, tick, tick.scratch.terrain.heights.length);
}

/** A map may leave monsters no way to the fighters, or no room to rise. So after a lull some come up underfoot. */
function ambush(world: World, tick: ArenaTick): void {
  const living = tick.scratch.roster.filter(isAlive);
  const chasers = [...world.monsters].filter(({ action }) => action === 'chase');
  world.lastKillAt = tick.number;
  for (let count = 0; count < AMBUSH_SIZE && living.length > 0; count++) {
    const { x, z } = living[count % living.length];
    const chaser = chasers.at(count);
    const kind = chaser?.kind;
    if (chaser) {
      world.monsters.remove(chaser);
      world.monstersToCome += 1;
    }
    if (mayRaise(world, tick)) raise(world, tick, x, z, kind);
  }
}

function clearWave(world: World, tick: ArenaTick): void {
  const { maxHealth, restTicks, upgrades, pickTicks } = tick.settings;
  tick.emit('waveCleared', { wave: world.wave });
  world.wave += 1;
  world.ticksLeft = restTicks + (upgrades ? pickTicks : 0);
  for (const fighter of tick.scratch.roster) {
    if (isDead(fighter)) revive(tick, fighter, maxHealth);
    else fighter.health = maxHealth;
  }
}

function raiseMonsters(world: World, tick: ArenaTick, tries: number): void {
  const { isLair, terrain } = tick.scratch;
  let cell = tick.random.between(0, terrain.heights.length - 1);
  for (let tried = 0; tried < tries && mayRaise(world, tick); tried++) {
    cell = (cell + CELL_STRIDE) % terrain.heights.length;
    const x = terrain.centreX(cell);
    const z = terrain.centreZ(cell);
    if (isLair[cell] && isFree(tick, x, z)) raise(world, tick, x, z);
  }
}

function mayRaise({ monstersToCome, monsters }: World, { settings }: ArenaTick): boolean {
  return monstersToCome > 0 && monsters.count < Math.min(settings.maxMonsters, monsters.capacity);
}

function raise(world: World, tick: ArenaTick, x: Fixed, z: Fixed, oldKind?: Monster['kind']): void {
  const { random } = tick;
  const { horde, terrain } = tick.scratch;
  const kind = oldKind ?? pickKind(world.wave, random.between(0, 999));
  const y = terrain.floorUnder(x, z, MONSTER_FOOTPRINT);
  const { health } = horde.traits[kind];
  const facing = angleOf(-x, -z);
  const monster = world.monsters.add({ kind, actionStart: tick.number, x, y, z, facing, health });
  if (!monster) return;
  const [dx, dz] = [random.between(-SCATTER, SCATTER), random.between(-SCATTER, SCATTER)];
  terrain.slide(monster, dx, dz, MONSTER_FOOTPRINT);
  world.monstersToCome -= 1;
}

function isFree({ scratch: { horde, roster } }: ArenaTick, x: Fixed, z: Fixed): boolean {
  for (const fighter of roster) {
    const dx = fighter.x - x;
    const dz = fighter.z - z;
    if (dx * dx + dz * dz < SAFE_RADIUS * SAFE_RADIUS) return false;
  }
  return horde.query(x, z, ONE >> 1) === 0;
}

function pickKind(wave: number, roll: number): Monster['kind'] {
  if (roll < SPITTERS.share) return wave >= SPITTERS.fromWave ? 'spitter' : 'swarmer';
  return roll < SPITTERS.share + BRUTES.share && wave >= BRUTES.fromWave ? 'brute' : 'swarmer';
}
