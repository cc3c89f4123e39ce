// A monster's life: rise, chase, wind up, strike, recover, and chase again.
import { angleOf, fx } from '../../../index.ts';
import { monsterActionLength } from '../actions.ts';
import { FIGHTER_RADIUS } from '../body.ts';
import type { Fighter, Monster, World } from '../declaration.ts';
import type { ArenaTick } from '../scratch.ts';
import { canAttack, strike } from './attacks.ts';
import { drift, walk } from './walking.ts';

/** This many monsters against a fighter slow a run to a wade. */
const WADING_CROWD = 3;
const WADING_RADIUS = FIGHTER_RADIUS + fx('0.2');

export function advanceMonsters(world: World, tick: ArenaTick): void {
  const { crowd, roster } = tick.scratch;
  for (const fighter of roster) {
    fighter.isWading = fighter.isGrounded && crowd.query(fighter.x, fighter.z, WADING_RADIUS) >= WADING_CROWD;
  }
  if (world.monsters.count === 0) return;
  const hasPrey = findWaysToPrey(world, tick);
  crowd.grid.separate();
  let index = 0;
  for (const monster of world.monsters) {
    // Those that were already dying when the crowd was gathered have no place in it.
    if (index === crowd.count || crowd.monsters[index] !== monster) fade(world, tick, monster);
    else if (hasPrey && monster.action === 'chase') hunt(tick, monster, index++);
    else act(world, tick, monster, index++);
  }
}

/** One search serves the whole horde: each cell learns the way to the fighter who is the shortest walk off. */
function findWaysToPrey(world: World, { scratch: { monsterPaths, roster, terrain } }: ArenaTick): boolean {
  let hasPrey = false;
  monsterPaths.clear();
  // In the table's order, so that a monster midway between two fighters does not waver.
  for (const fighter of world.fighters) {
    if (fighter.action === 'dead') continue;
    monsterPaths.addGoal(terrain.cellUnder(fighter), roster.indexOf(fighter));
    hasPrey = true;
  }
  monsterPaths.search();
  return hasPrey;
}

function hunt(tick: ArenaTick, monster: Monster, index: number): void {
  const { crowd, monsterPaths, roster, terrain } = tick.scratch;
  const traits = crowd.traitsOf(monster);
  const cell = terrain.cellAt(crowd.grid.x[index], crowd.grid.z[index]);
  const prey = roster[monsterPaths.goalOf(cell)];
  if (canAttack(tick, monster, traits, prey)) windUp(tick, monster, prey);
  else walk(tick, monster, index, traits, cell, prey);
}

/** The aim is fixed from here on, so the telegraph never lies. */
function windUp(tick: ArenaTick, monster: Monster, prey: Fighter): void {
  monster.facing = angleOf(prey.x - monster.x, prey.z - monster.z);
  begin(tick, monster, 'windUp');
}

function act(world: World, tick: ArenaTick, monster: Monster, index: number): void {
  const { crowd } = tick.scratch;
  const { action } = monster;
  drift(tick, monster, crowd.grid.pushX[index], crowd.grid.pushZ[index]);
  if (action === 'chase' || !isDone(tick, monster)) return;
  begin(tick, monster, action === 'windUp' ? 'strike' : action === 'strike' ? 'recover' : 'chase');
  if (action === 'windUp') strike(world, tick, monster, crowd.traitsOf(monster));
}

function fade(world: World, tick: ArenaTick, monster: Monster): void {
  if (isDone(tick, monster)) world.monsters.remove(monster);
  else drift(tick, monster, 0, 0);
}

function isDone({ number, settings, scratch }: ArenaTick, monster: Monster): boolean {
  return (
    number - monster.actionStart >=
    monsterActionLength(monster.action, scratch.crowd.traitsOf(monster), settings)
  );
}

function begin(tick: ArenaTick, monster: Monster, action: Monster['action']): void {
  monster.action = action;
  monster.actionStart = tick.number;
}
