// The map is data in the match's settings. Places on it are in whole units, and heights are fixed values.
import { fixed, fx, int, oneOf, setting, type ValuesOf } from '@lockstep-arena/shared';

const MAX_HALF_SIZE = 128;
const whole = int(-MAX_HALF_SIZE, MAX_HALF_SIZE);
const height = { ...fixed, min: 0, max: fx(20) };
const SIDES = ['east', 'south', 'west', 'north'] as const;

/** A solid that stands on the floor. Blocks do not overlap, and nothing passes under one. */
const block = {
  kind: oneOf('platform', 'ramp', 'cover'),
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
const pickupSpot = { ...spot, kind: oneOf('health', 'power', 'nova') };

/** Each item, and its copies a quarter, a half and three quarters of a turn round the centre. */
function fourWays<Item>(turn: (item: Item) => Item, items: NoInfer<Item>[]): Item[] {
  return items.flatMap((item) => [item, turn(item), turn(turn(item)), turn(turn(turn(item)))]);
}

function turnSpot<Spot extends { x: number; z: number }>(item: Spot): Spot {
  return { ...item, x: 0 - item.z, z: item.x };
}

function turnPad(item: ValuesOf<typeof pad>): ValuesOf<typeof pad> {
  return { ...turnSpot(item), toX: 0 - item.toZ, toZ: item.toX };
}

function turnBlock(item: ValuesOf<typeof block>): ValuesOf<typeof block> {
  const rises = SIDES[(SIDES.indexOf(item.rises) + 1) % SIDES.length];
  return { ...item, minX: 0 - item.maxZ, maxX: 0 - item.minZ, minZ: item.minX, maxZ: item.maxX, rises };
}

const flat = { low: 0, rises: 'east' } as const;

const blocks: ValuesOf<typeof block>[] = [
  { kind: 'platform', minX: -6, maxX: 6, minZ: -6, maxZ: 6, top: fx(2), ...flat },
  ...fourWays(turnBlock, [
    { kind: 'ramp', minX: -2, maxX: 2, minZ: 6, maxZ: 12, top: fx(2), low: 0, rises: 'north' },
    // A ramp, a terrace and a second ramp lead up to each corner's tower.
    { kind: 'ramp', minX: -1, maxX: 5, minZ: 22, maxZ: 26, top: fx(2), low: 0, rises: 'east' },
    { kind: 'platform', minX: 5, maxX: 12, minZ: 19, maxZ: 26, top: fx(2), ...flat },
    { kind: 'ramp', minX: 12, maxX: 18, minZ: 22, maxZ: 26, top: fx(4), low: fx(2), rises: 'east' },
    { kind: 'platform', minX: 18, maxX: 26, minZ: 18, maxZ: 26, top: fx(4), ...flat },
    { kind: 'cover', minX: 10, maxX: 14, minZ: 10, maxZ: 11, top: fx('1.5'), ...flat },
    { kind: 'cover', minX: 10, maxX: 11, minZ: 11, maxZ: 14, top: fx('1.5'), ...flat },
    { kind: 'cover', minX: -7, maxX: -5, minZ: 15, maxZ: 17, top: fx(3), ...flat },
    { kind: 'cover', minX: -12, maxX: -7, minZ: 24, maxZ: 25, top: fx('1.5'), ...flat },
  ]),
];

const pads = fourWays(turnPad, [
  { x: 22, z: 12, toX: 23, toZ: 23 },
  { x: 20, z: 20, toX: 3, toZ: 3 },
]);

const spawns = fourWays<ValuesOf<typeof spot>>(turnSpot, [
  { x: 2, z: 17 },
  { x: 14, z: 14 },
  { x: -10, z: 21 },
]);

const camp = fourWays<ValuesOf<typeof spot>>(turnSpot, [
  { x: 2, z: 2 },
  { x: 0, z: 4 },
]);

const pickupSpots: ValuesOf<typeof pickupSpot>[] = [
  { kind: 'power', x: 0, z: 0 },
  ...fourWays<ValuesOf<typeof pickupSpot>>(turnSpot, [
    { kind: 'health', x: 8, z: 22 },
    { kind: 'nova', x: 24, z: 24 },
  ]),
];

export const map = {
  /** The floor runs from minus this to plus this on both axes, and nobody can leave it. */
  halfSize: setting.int(32, 8, MAX_HALF_SIZE),
  blocks: setting.list(block, blocks, 0, 500),
  pads: setting.list(pad, pads, 0, 100),
  spawns: setting.list(spot, spawns, 1, 100),
  /** Where fighters start in a horde. */
  camp: setting.list(spot, camp, 1, 100),
  /** In a deathmatch, a `nova` spot holds health. */
  pickupSpots: setting.list(pickupSpot, pickupSpots, 0, 32),
};
