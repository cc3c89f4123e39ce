import type { Game } from '@lockstep-arena/shared';
import { type Object3D, Vector3 } from 'three';
import type { TableName, View } from '@lockstep-arena/client';
import { clearWay } from './clear-way.ts';
import { type LookCamera, lookCamera, type LookCameraOptions } from './look-camera.ts';

const REST_PITCH = -0.25;
/** How quickly the camera backs away again once a wall has gone: shares of e each second. */
const RETURN_RATE = 5;

interface ShoulderOptions extends LookCameraOptions {
  /** The meshes, and groups of them, that the camera keeps out of. The ground is one. It is asked at each draw. */
  walls(): readonly Object3D[];
  /** Behind the head. */
  readonly distance?: number;
  /** To the right of the head. */
  readonly side?: number;
}

/** Looks over the shoulder of the followed seat's row, and comes nearer when a wall is in the way. */
export function shoulderCamera<G extends Game>(
  view: View<G>,
  table: TableName<G, { seat: number }>,
  { walls, distance = 5, side = 0.8, ...options }: ShoulderOptions,
): LookCamera {
  const wanted = new Vector3();
  let share = 1;
  return lookCamera(view, table, {
    ...options,
    restPitch: REST_PITCH,
    place({ position, quaternion }) {
      wanted.set(side, 0, distance).applyQuaternion(quaternion).add(position);
      const eased = 1 - (1 - share) * Math.exp(-RETURN_RATE * view.elapsedSeconds);
      share = Math.min(eased, clearWay(position, wanted, walls()));
      position.lerp(wanted, share);
    },
  });
}
