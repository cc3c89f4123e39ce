import type { Game } from '@lockstep-arena/shared';
import { Box3, Fog, Vector3 } from 'three';
import type { KnownFields, Place, TableName, View } from '../public.ts';

/** How quickly the camera closes on its target, and a shake dies away: shares of e each second. */
const FOLLOW_RATE = 9;
const SHAKE_DECAY_RATE = 11;
const LARGEST_SHAKE = 0.45;
/** With several players: the share of the picture that they may fill, and the room left round each, in units. */
const FRAME = { share: 0.8, margin: 2.5 };
/** The camera backs away as fast as it follows, and comes nearer at this rate. */
const APPROACH_RATE = 1.5;
const ACROSS = new Vector3(1, 0, 0);

export interface FollowCamera {
  /** Jolts the picture by about this many units, unless the player prefers reduced motion. */
  shake(size: number): void;
}

interface CameraOptions<Table> {
  /** From the camera to the player. */
  readonly distance?: number;
  /** 90 looks straight down. */
  readonly pitchDegrees?: number;
  /** How far above a row's `y` the focus lies. Put it where shots fly, and the cursor aims true. */
  readonly focusHeight?: number;
  /** With several players at the screen, this table's rows stay in sight too, as a ball should. */
  readonly alsoInSight?: Table;
}

/**
 * Looks north and down at the followed seat's row, or at the first row while that seat has none. With several players
 * at the screen, it backs away until it has them all in sight.
 */
export function followCamera<G extends Game>(
  view: View<G>,
  table: TableName<G, { seat: number }>,
  { distance = 26, pitchDegrees = 52, focusHeight = 0, alsoInSight }: CameraOptions<TableName<G>> = {},
): FollowCamera {
  const { camera, focus } = view;
  const pitch = (pitchDegrees * Math.PI) / 180;
  const offset = new Vector3(0, Math.sin(pitch), Math.cos(pitch));
  const target = new Vector3();
  let last = { id: 0, teleports: 0 };
  let shake = 0;
  let extraDistance = 0;
  camera.rotation.set(-pitch, 0, 0);

  /** Whoever is away may have a bot running about for them. */
  function placesToShow(): Vector3[] {
    const present = view.locals.filter(
      ({ seat = 0 }) => seat === view.seat || view.presenceOf(seat) !== 'away',
    );
    const rows = [
      ...present.flatMap((local) => local.followed(table) ?? []),
      ...(alsoInSight ? view.rows(alsoInSight) : []),
    ];
    return (rows as Partial<Place>[]).map(({ x = 0, y = 0, z = 0 }) => new Vector3(x, y + focusHeight, z));
  }

  /** From the focus, for this place to be in the frame. */
  function distanceFor(place: Vector3): number {
    const { x, y, z } = place.sub(focus).applyAxisAngle(ACROSS, pitch);
    const slope = FRAME.share * Math.tan((camera.fov * Math.PI) / 360);
    return z + Math.max((Math.abs(x) + FRAME.margin) / camera.aspect, Math.abs(y) + FRAME.margin) / slope;
  }

  function frameAll(places: Vector3[]): void {
    new Box3().setFromPoints(places).getCenter(focus);
    const gap = Math.max(distance, ...places.map(distanceFor)) - distance - extraDistance;
    const step = gap * (1 - Math.exp(-(gap > 0 ? FOLLOW_RATE : APPROACH_RATE) * view.elapsedSeconds));
    const { fog } = view.scene;
    extraDistance += step;
    // Or the haze would swallow them.
    if (fog instanceof Fog) [fog.near, fog.far] = [fog.near + step, fog.far + 2 * step];
    camera.far += 2 * step;
    camera.updateProjectionMatrix();
  }

  view.onDraw(() => {
    const row = (view.followed(table) ?? view.rows(table).at(0)) as KnownFields | undefined;
    const places = view.locals.length > 1 && placesToShow();
    if (places && places.length > 0) {
      frameAll(places);
    } else if (row) {
      const { id, teleports = 0 } = row;
      focus.set(row.x ?? 0, (row.y ?? 0) + focusHeight, row.z ?? 0);
      if (id !== last.id || teleports !== last.teleports) {
        target.copy(focus);
        last = { id, teleports };
      }
    }
    target.lerp(focus, 1 - Math.exp(-FOLLOW_RATE * view.elapsedSeconds));
    shake *= Math.exp(-SHAKE_DECAY_RATE * view.elapsedSeconds);
    camera.position.copy(target).addScaledVector(offset, distance + extraDistance);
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
