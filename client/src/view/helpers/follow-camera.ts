import type { Game } from '@lockstep-arena/shared';
import { Vector3 } from 'three';
import type { KnownFields, TableName, View } from '../public.ts';

/** How quickly the camera closes on its target, and a shake dies away: shares of e each second. */
const FOLLOW_RATE = 9;
const SHAKE_DECAY_RATE = 11;
const LARGEST_SHAKE = 0.45;

export interface FollowCamera {
  /** Jolts the picture by about this many units, unless the player prefers reduced motion. */
  shake(size: number): void;
}

interface CameraOptions {
  /** From the camera to the player. */
  readonly distance?: number;
  /** 90 looks straight down. */
  readonly pitchDegrees?: number;
  /** How far above a row's `y` the focus lies. Put it where shots fly, and the cursor aims true. */
  readonly focusHeight?: number;
}

/** Looks north and down at the followed seat's row, or at the first row while that seat has none. */
export function followCamera<G extends Game>(
  view: View<G>,
  table: TableName<G, { seat: number }>,
  { distance = 26, pitchDegrees = 52, focusHeight = 0 }: CameraOptions = {},
): FollowCamera {
  const { camera, focus } = view;
  const pitch = (pitchDegrees * Math.PI) / 180;
  const offset = new Vector3(0, Math.sin(pitch), Math.cos(pitch)).multiplyScalar(distance);
  const target = new Vector3();
  let last = { id: 0, teleports: 0 };
  let shake = 0;
  camera.rotation.set(-pitch, 0, 0);

  view.onDraw(() => {
    const row = (view.followed(table) ?? view.rows(table).at(0)) as KnownFields | undefined;
    if (row) {
      const { id, teleports = 0 } = row;
      focus.set(row.x ?? 0, (row.y ?? 0) + focusHeight, row.z ?? 0);
      if (id !== last.id || teleports !== last.teleports) {
        target.copy(focus);
        last = { id, teleports };
      }
    }
    target.lerp(focus, 1 - Math.exp(-FOLLOW_RATE * view.elapsedSeconds));
    shake *= Math.exp(-SHAKE_DECAY_RATE * view.elapsedSeconds);
    camera.position.copy(target).add(offset);
    camera.position.x += Math.sin(view.nowMs * 0.071) * shake;
    camera.position.y += Math.sin(view.nowMs * 0.093) * shake;
    camera.updateMatrixWorld();
  }, 'camera');

  return {
    shake(size) {
      if (!view.prefersReducedMotion) shake = Math.min(LARGEST_SHAKE, Math.max(shake, size));
    },
  };
}
