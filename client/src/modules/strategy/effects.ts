import { addCrowd, type Place } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { BoxGeometry, type Color, MeshBasicMaterial, Vector3 } from 'three';
import type { Board } from './board.ts';

export interface Effects {
  /** An arrow, on an arc. */
  shoot(from: Place, to: Place, color: Color): void;
  /** Chips that fly about `size` world units. */
  burst(at: Place, color: Color, size?: number): void;
}

/** When there are more, the oldest give way. */
const CAPACITY = 1024;

/** Short-lived things in flight, all in one draw call. What is out of sight is not drawn at all. */
export function addEffects<G extends Game>({ view, camera }: Board<G>): Effects {
  const crowd = addCrowd(view, new BoxGeometry(), new MeshBasicMaterial(), CAPACITY);
  const flights = Array.from({ length: CAPACITY }, () => ({
    from: new Vector3(),
    way: new Vector3(),
    color: undefined as Color | undefined,
    startMs: -Infinity,
    durationMs: 1,
    rise: 0.5,
    /** 0 for an arrow. */
    chipSize: 0.5,
  }));
  let launched = 0;

  function launch(
    from: Place,
    to: Place,
    color: Color,
    durationMs: number,
    rise: number,
    chipSize: number,
  ): void {
    const flight = flights[launched++ % CAPACITY];
    flight.from.copy(from);
    flight.way.copy(to).sub(from);
    Object.assign(flight, { color, startMs: view.nowMs, durationMs, rise, chipSize });
  }

  view.onDraw(() => {
    const { next } = crowd;
    const { nowMs } = view;
    for (let index = 0; index < CAPACITY; index++) {
      const { from, way, color, startMs, durationMs, rise, chipSize } = flights[index];
      const share = (nowMs - startMs) / durationMs;
      if (share >= 1) continue;
      next.x = from.x + way.x * share;
      next.y = from.y + way.y * share + 4 * rise * share * (1 - share);
      next.z = from.z + way.z * share;
      next.facing = Math.atan2(way.z, way.x);
      next.lean = chipSize ? 6 * share : share - 0.5;
      next.height = next.width = chipSize ? chipSize * (1 - share * share) : 0.09;
      next.length = chipSize ? next.width : 1.1;
      crowd.add(color);
    }
  });

  return {
    shoot(from, to, color) {
      if (camera.sees(from) || camera.sees(to)) launch(from, to, color, 280, 1, 0);
    },
    burst(at, color, size = 1) {
      for (let chip = camera.sees(at) ? 5 * size : 0; chip > 0; chip--) {
        const [turn, reach] = [Math.random() * 2 * Math.PI, (0.5 + Math.random()) * size];
        const to = { x: at.x + Math.cos(turn) * reach, y: 0, z: at.z + Math.sin(turn) * reach };
        launch(at, to, color, 450 + 100 * size, reach, 0.3 * Math.sqrt(size));
      }
    },
  };
}
