// The map is data in the match's settings. Places on it are in whole units, and heights are fixed values.
import { choosable, fixed, fx, int, oneOf, preset, setting, type ValuesOf } from '@lockstep-arena/shared';
import { type ArenaMap, BLOCK_KINDS, type Group, PICKUP_KINDS, piecesIn, SIDES } from './maps/pieces.ts';
import { SHIPPED_MAPS } from './maps/shipped.ts';

/** A map file has tighter limits, since anyone may send one. */
const MAX_HALF_SIZE = 128;
const whole = int(-MAX_HALF_SIZE, MAX_HALF_SIZE);
const height = { ...fixed, min: 0, max: fx(20) };

/** A solid that stands on the floor. Blocks do not overlap, and nothing passes under one. */
const block = {
  kind: oneOf(...BLOCK_KINDS),
  minX: whole,
  minZ: whole,
  maxX: whole,
  maxZ: whole,
  top: height,
  /** A ramp climbs from `low` to `top`, which is on the side named by `rises`. East is +x; south is +z. */
  low: height,
  rises: oneOf(...SIDES),
};
const spot = { x: whole, z: whole };
/** A jump pad throws a fighter to (toX, toZ). */
const pad = { ...spot, toX: whole, toZ: whole };
const pickupSpot = { ...spot, kind: oneOf(...PICKUP_KINDS) };

type Block = ValuesOf<typeof block>;
type PickupSpot = ValuesOf<typeof pickupSpot>;

export type MapSettings = {
  readonly halfSize: number;
  readonly blocks: readonly Block[];
  readonly pads: readonly ValuesOf<typeof pad>[];
  readonly spawns: readonly ValuesOf<typeof spot>[];
  readonly camp: readonly ValuesOf<typeof spot>[];
  readonly pickupSpots: readonly PickupSpot[];
};

export function settingsOfMap(source: Omit<ArenaMap, 'name'>): MapSettings {
  const spots = (group: Group): MapSettings['spawns'] =>
    piecesIn(source, group).map(({ x, z }) => ({ x, z }));
  const [spawns, camp] = [spots('spawns'), spots('camps')];
  return {
    halfSize: source.halfSize,
    blocks: piecesIn(source, 'blocks').map(
      ({ kind, x, z, toX, toZ, height: top, low, rises }) =>
        ({ kind, minX: x, minZ: z, maxX: toX, maxZ: toZ, top, low, rises }) as Block,
    ),
    pads: piecesIn(source, 'pads').map(({ x, z, toX, toZ }) => ({ x, z, toX, toZ })),
    spawns,
    camp: camp.length > 0 ? camp : spawns,
    pickupSpots: piecesIn(source, 'pickups').map(({ kind, x, z }) => ({ kind, x, z }) as PickupSpot),
  };
}

const shipped = Object.entries(SHIPPED_MAPS).map(([name, each]) => [name, settingsOfMap(each)] as const);
const [[, initial]] = shipped;

export const map = {
  /** Chooses all that follows. The match keeps those values, so a later change to the file breaks no replay. */
  map: choosable(preset(Object.fromEntries(shipped))),
  /** The floor runs from minus this to plus this on both axes, and nobody can leave it. */
  halfSize: setting.int(initial.halfSize, 8, MAX_HALF_SIZE),
  blocks: setting.list(block, initial.blocks, 0, 500),
  pads: setting.list(pad, initial.pads, 0, 100),
  spawns: setting.list(spot, initial.spawns, 1, 100),
  /** Where fighters start in a horde. */
  camp: setting.list(spot, initial.camp, 1, 100),
  /** In a deathmatch, a `nova` spot holds health. */
  pickupSpots: setting.list(pickupSpot, initial.pickupSpots, 0, 32),
};
