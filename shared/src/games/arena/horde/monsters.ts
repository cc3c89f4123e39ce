// A monster's life: rise, chase, wind up, strike, recover, and chase again.
import { angleOf, fx } from '@lockstep-arena/shared';
import { monsterActionLength } from '../actions.ts';
import { FIGHTER_RADIUS } from '../body.ts';
import type { Fighter, Monster, World } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import { canAttack, strike } from './attacks.ts';
import { keepBrutesOffWalls } from './brutes.ts';
import { drift, hopDownTo, moveHorde, steerHorde, STEER_TICKS } from './walking.ts';

/** This many monsters against a fighter slow a run to a wade. */
const WADING_MONSTERS = 3;
const WADING_RADIUS = FIGHTER_RADIUS + fx('0.2');

export function advanceMonsters(world: World, tick: ArenaTick): void {
  const { horde, roster } = tick.scratch;
  for (const fighter of roster) {
    fighter.isWading =
      fighter.isGrounded && horde.query(fighter.x, fighter.z, WADING_RADIUS) >= WADING_MONSTERS;
  }
  if (world.monsters.count === 0) return;
  if (tick.number % STEER_TICKS === 0 && findWaysToPrey(world, tick)) hunt(tick);
  moveHorde(tick);
  keepBrutesOffWalls(tick);
  for (let place = 0; place < horde.busyCount; place++) act(world, tick, horde.busy[place]);
}

/** One search serves the whole horde: each cell learns the way to the nearest fighter on foot. */
function findWaysToPrey(
  world: World,
  { scratch: { horde, monsterPaths, roster, terrain } }: ArenaTick,
): boolean {
  let hasPrey = false;
  monsterPaths.clear();
  // A crowded way counts as longer, so the horde spreads out and flanks instead of queueing.
  for (let index = 0; index < horde.count; index++) {
    monsterPaths.addDelay(terrain.cellAt(horde.grid.x[index], horde.grid.z[index]));
  }
  // In the table's order, so that a monster midway between two fighters does not waver.
  for (const fighter of world.fighters) {
    if (fighter.action === 'dead') continue;
    monsterPaths.addGoal(terrain.cellUnder(fighter), roster.indexOf(fighter));
    hasPrey = true;
  }
  monsterPaths.search();
  return hasPrey;
}

function hunt(tick: ArenaTick): void {
  const { horde, monsterPaths, roster, terrain } = tick.scratch;
  const closeCount = steerHorde(tick);
  for (let place = 0; place < closeCount; place++) {
    const monster = horde.monsters[horde.shortlist[place]];
    const prey = roster[monsterPaths.goalOf(terrain.cellAt(monster.x, monster.z))];
    if (monster.action !== 'chase') continue;
    if (canAttack(tick, monster, horde.traitsOf(monster), prey)) windUp(tick, monster, prey);
    else if (monster.kind !== 'spitter') hopDownTo(monster, prey);
  }
}

/** The aim is fixed from here on, so the telegraph never lies. */
function windUp(tick: ArenaTick, monster: Monster, prey: Fighter): void {
  monster.facing = angleOf(prey.x - monster.x, prey.z - monster.z);
  begin(tick, monster, 'windUp');
}

function act(world: World, tick: ArenaTick, monster: Monster): void {
  const { action } = monster;
  const traits = tick.scratch.horde.traitsOf(monster);
  if (tick.number - monster.actionStart < monsterActionLength(action, traits, tick.settings)) {
    // The dying have left the horde, and only fly back from the blow.
    if (action === 'dying') drift(tick.scratch.terrain, monster, 0, 0);
  } else if (action === 'dying') {
    world.monsters.remove(monster);
    world.lastKillAt = tick.number;
  } else {
    begin(tick, monster, action === 'windUp' ? 'strike' : action === 'strike' ? 'recover' : 'chase');
    if (action === 'windUp') strike(world, tick, monster, traits);
  }
}

function begin(tick: ArenaTick, monster: Monster, action: Monster['action']): void {
  monster.action = action;
  monster.actionStart = tick.number;
}
