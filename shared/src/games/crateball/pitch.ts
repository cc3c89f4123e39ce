// What the rules take from the pitch, which is modelled in Blender. See docs/levels.md.
import { angle, fixed, fx, int } from '@lockstep-arena/shared';
import { markersOf, sensorsOf } from '@lockstep-arena/shared/level';
import { level } from './pitch.level.ts';

export const GOALS = sensorsOf(level, 'Goal', { scorers: int(0, 1) });
export const SPAWNS = markersOf(level, 'Spawn', { team: int(0, 1) });
export const SPINNERS = markersOf(level, 'Spinner', { width: fixed, turnEachSecond: angle });
export const TOWERS = markersOf(level, 'Tower');
export const [BALL_DROP] = markersOf(level, 'Ball');

/** The goal line. A ball counts once it is well past that. */
export const GOAL_X = Math.abs(GOALS[0].x) - fx(3);
