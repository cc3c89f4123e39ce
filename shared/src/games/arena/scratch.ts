// What `prepare` makes: constants that follow from the settings, and memory that each tick fills anew.
import { type MovingPoint, ONE, type Preparation } from '@lockstep-arena/shared';
import type { RoundTick } from '@lockstep-arena/shared/lobby';
import type { Arena, Fighter, Input, Settings } from './declaration.ts';
import { Horde } from './horde/horde.ts';
import { Paths } from './paths.ts';
import { Terrain } from './terrain.ts';

export type BotInput = { -readonly [Name in keyof Input]: Input[Name] };

export interface Scratch {
  readonly terrain: Terrain;
  /** Bots ride the jump pads, and monsters do not. */
  readonly botPaths: Paths;
  readonly monsterPaths: Paths;
  /** By cell, in a horde: 1 where monsters may rise, which is wherever they can walk to the camp. */
  readonly isLair: Uint8Array;
  readonly horde: Horde;
  /** The fighters in this tick's random order. Whoever loops over this favours no seat. */
  readonly roster: Fighter[];
  /** By seat, for each of `tick.players`. */
  readonly fighterIn: Fighter[];
  readonly botInput: BotInput;
  readonly sightLine: MovingPoint;
}

export type ArenaTick = RoundTick<Arena, Scratch>;

export function prepare(settings: Settings, preparation: Preparation): Scratch {
  const terrain = new Terrain(settings);
  const monsterPaths = new Paths(terrain, [], preparation);
  return {
    terrain,
    botPaths: new Paths(terrain, settings.pads, preparation),
    monsterPaths,
    isLair: lairsOf(terrain, monsterPaths, settings),
    horde: new Horde(terrain, settings, preparation),
    roster: [],
    fighterIn: [],
    // `think` sets every field on each use. A button that it does not know of is never pressed.
    botInput: {} as BotInput,
    sightLine: { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0 },
  };
}

function lairsOf(terrain: Terrain, paths: Paths, { mode, camp }: Settings): Uint8Array {
  const isLair = new Uint8Array(terrain.heights.length);
  if (mode !== 'horde') return isLair;
  paths.clear();
  for (const { x, z } of camp) paths.addGoal(terrain.cellAt(x * ONE, z * ONE));
  paths.search();
  for (let cell = 0; cell < isLair.length; cell++) {
    isLair[cell] = Number(paths.leadsToGoal(cell) && terrain.blockIn(cell)?.kind !== 'cover');
  }
  return isLair;
}
