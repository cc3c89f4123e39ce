import type { Preparation, SettingsOf, Tick } from '@lockstep-arena/shared';
import { Crowd, Targets } from '@lockstep-arena/shared/navigation';
import { type Building, declaration, type Unit } from './declaration.ts';
import { MAP as map } from './map.ts';
import { SEATS, UNIT_RADIUS } from './tuning.ts';

export type GameTick = Tick<typeof declaration, Scratch>;

interface Scratch {
  readonly crowd: Crowd;
  readonly units: Targets<Unit>;
  readonly buildings: Targets<Building>;
  /** Those that were brought down on this tick. */
  readonly fallen: Unit[];
  /** By seat. */
  readonly teams: Int32Array;
}

export function prepare(
  { armies, unitLimit }: SettingsOf<typeof declaration>,
  preparation: Preparation,
): Scratch {
  const capacity = armies + SEATS * unitLimit;
  return {
    crowd: new Crowd(preparation, { map, capacity, radius: UNIT_RADIUS }),
    units: new Targets(preparation, { map, capacity }),
    buildings: new Targets(preparation, { map, capacity: declaration.state.buildings.capacity }),
    fallen: [],
    teams: preparation.buffer(SEATS),
  };
}
