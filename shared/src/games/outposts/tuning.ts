// The numbers of the game. Speeds are in units a second, and reloads in tenths of a second.
import { fx } from '@lockstep-arena/shared';

export const SEATS = 4;
/** The `seat` of a post that nobody holds. */
export const NOBODY = -1;

export const UNIT_KINDS = ['pike', 'archer', 'rider'] as const;
export const UNIT_RADIUS = fx('0.45');
/** Units are raised in squads, and `cost` is that of a squad. */
export const SQUAD_SIZE = 5;
/** A blow counts double against the kind that it `beats`. */
export const UNITS = {
  pike: { cost: 40, health: 100, speed: fx(6), range: fx('1.4'), damage: 10, reload: 8, beats: 'rider' },
  archer: { cost: 50, health: 60, speed: fx(6), range: fx(8), damage: 10, reload: 10, beats: 'pike' },
  rider: { cost: 60, health: 130, speed: fx(9), range: fx('1.4'), damage: 13, reload: 8, beats: 'archer' },
} as const;

/** `halfSize` is half of the side of its square. */
export const BUILDINGS = {
  wall: { cost: 10, health: 800, halfSize: fx('1.5'), range: 0, damage: 0, reload: 0 },
  tower: { cost: 100, health: 900, halfSize: fx('1.5'), range: fx(11), damage: 25, reload: 6 },
  base: { cost: 0, health: 4000, halfSize: fx('4.5'), range: fx(13), damage: 25, reload: 4 },
} as const;
export const BUILDINGS_A_SIDE = 100;
/** How far from its base, or from a post that it holds, a side may build. */
export const BUILD_RANGE = fx(20);

/** Units this near to a post take it, unless an enemy is as near. Nothing can be built there. */
export const POST_RADIUS = fx(5);
/** A post changes hands when its `progress` gets here. It gains one on each tick. */
export const CAPTURE_TICKS = 120;
/** Gold a second. */
export const BASE_INCOME = 5;
export const POST_INCOME = 5;
/** The gold for razing a base. Without it, an attack would mostly serve the sides that stayed out. */
export const PLUNDER = 400;
