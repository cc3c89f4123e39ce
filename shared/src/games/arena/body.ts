// Sizes that the rules and the view share. Bodies are upright cylinders.
import { fx } from '@lockstep-arena/shared';

export const FIGHTER_RADIUS = fx('0.45');
export const FIGHTER_HEIGHT = fx('1.8');
/** Shots leave this far above the feet. */
export const GUN_HEIGHT = fx('1.1');
/** The highest ledge that is walked over without a jump. */
export const STEP_HEIGHT = fx('0.55');
/** How near any monster's middle comes to a wall. Under half a cell, so that every path fits them all. */
export const MONSTER_FOOTPRINT = fx('0.45');
export const SHOT_RADIUS = fx('0.25');
export const PAD_RADIUS = fx('1.1');
export const PICKUP_RADIUS = fx('1.4');
