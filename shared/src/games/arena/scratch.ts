// What `prepare` makes: constants that follow from the settings, and memory that each tick fills anew.
import type { MovingPoint, Preparation, Tick } from '@lockstep-arena/shared';
import type { Arena, Fighter, Input, Settings } from './declaration.ts';
import { Crowd } from './horde/crowd.ts';
import { Paths } from './paths.ts';
import { Terrain } from './terrain.ts';

export type BotInput = { -readonly [Name in keyof Input]: Input[Name] };

export interface Scratch {
  readonly terrain: Terrain;
  /** Bots ride the jump pads, and monsters do not. */
  readonly botPaths: Paths;
  readonly monsterPaths: Paths;
  readonly crowd: Crowd;
  /** The fighters in this tick's random order. Whoever loops over this favours no seat. */
  readonly roster: Fighter[];
  readonly botInput: BotInput;
  readonly sightLine: MovingPoint;
}

export type ArenaTick = Tick<Arena, Scratch>;

export function prepare(settings: Settings, preparation: Preparation): Scratch {
  const terrain = new Terrain(settings);
  return {
    terrain,
    botPaths: new Paths(terrain, settings.pads, preparation),
    monsterPaths: new Paths(terrain, [], preparation),
    crowd: new Crowd(terrain, settings, preparation),
    roster: [],
    // `think` sets every field on each use. A button that it does not know of is never pressed.
    botInput: {} as BotInput,
    sightLine: { x: 0, y: 0, z: 0, vx: 0, vy: 0, vz: 0 },
  };
}
