import type { Game } from '@lockstep-arena/shared';
import type { TableName, View } from '@lockstep-arena/client';
import { type LookCamera, lookCamera, type LookCameraOptions } from './look-camera.ts';

/** Looks through the eyes of the followed seat's row, whose own mesh it hides. */
export function firstPersonCamera<G extends Game>(
  view: View<G>,
  table: TableName<G, { seat: number }>,
  options: LookCameraOptions = {},
): LookCamera {
  return lookCamera(view, table, { ...options, restPitch: 0 });
}
