import type { Game } from '@lockstep-arena/shared';
import { MathUtils } from 'three';
import type { View } from '../public.ts';

interface FixedCameraOptions {
  /** The size of the ground to keep in sight, along x and along z. Its centre is the origin. */
  readonly width: number;
  readonly depth: number;
  /** 90 looks straight down. */
  readonly pitchDegrees?: number;
}

/** Looks north and down at the whole field, from as near as the shape of the screen allows. */
export function fixedCamera<G extends Game>(
  view: View<G>,
  { width, depth, pitchDegrees = 52 }: FixedCameraOptions,
): void {
  const { camera } = view;
  const pitch = MathUtils.degToRad(pitchDegrees);
  camera.rotation.set(-pitch, 0, 0);
  view.onDraw(() => {
    // The near edge looks the largest, so it is the one to fit.
    const halfSize = Math.max(width / camera.aspect, depth * Math.sin(pitch)) / 2;
    const distance = halfSize / Math.tan(MathUtils.degToRad(camera.fov / 2)) + (depth / 2) * Math.cos(pitch);
    camera.position.set(0, distance * Math.sin(pitch), distance * Math.cos(pitch));
    if (camera.far < 2 * distance) Object.assign(camera, { far: 3 * distance }).updateProjectionMatrix();
    camera.updateMatrixWorld();
  }, 'camera');
}
