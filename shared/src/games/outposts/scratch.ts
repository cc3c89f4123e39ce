import type { Preparation, SettingsOf } from '@lockstep-arena/shared';
import type { BotTick, RoundTick } from '@lockstep-arena/shared/lobby';
import { Crowd, Targets } from '@lockstep-arena/shared/navigation';
import { type Building, declaration, type Outposts, type Unit, type World } from './declaration.ts';
import { MAP as map } from './map.ts';
import { SEATS, UNIT_RADIUS } from './tuning.ts';

export type GameTick = RoundTick<Outposts, Scratch>;
export type BotTurn = BotTick<Outposts, Scratch>;

interface Scratch {
  readonly crowd: Crowd;
  readonly units: Targets<Unit>;
  readonly buildings: Targets<Building>;
  /** Those that were brought down on this tick. */
  readonly fallen: Unit[];
  /** By seat. */
  readonly teams: Int32Array;
  readonly teamOf: (row: Unit | Building) => number;
}

export function prepare({ armies, unitLimit }: SettingsOf<Outposts>, preparation: Preparation): Scratch {
  const capacity = armies + SEATS * unitLimit;
  const teams = preparation.buffer(SEATS);
  return {
    crowd: new Crowd(preparation, { map, capacity, radius: UNIT_RADIUS }),
    units: new Targets(preparation, { map, capacity }),
    buildings: new Targets(preparation, { map, capacity: declaration.state.buildings.capacity }),
    fallen: [],
    teams,
    teamOf: ({ seat }) => teams[seat],
  };
}

/** Notes who stands where, for the bots and then for the rules. */
export function survey(world: World, tick: GameTick): void {
  const { units, buildings, teams, teamOf } = tick.scratch;
  for (const { seat, team } of world.sides) teams[seat] = team;
  units.gather(world.units, teamOf);
  buildings.gather(world.buildings, teamOf);
}
