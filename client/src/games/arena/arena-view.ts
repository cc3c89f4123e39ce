import type { DrawnRow, View } from '@lockstep-arena/client';
import type { arena } from '@lockstep-arena/shared/games/arena/index.ts';

export type ArenaView = View<typeof arena>;
export type DrawnFighter = DrawnRow<typeof arena, 'fighters'>;
export type DrawnMonster = DrawnRow<typeof arena, 'monsters'>;

/** The height of the ground at a point, in world units. */
export type Ground = (x: number, z: number) => number;

export const CAMERA_PITCH_DEGREES = 52;
