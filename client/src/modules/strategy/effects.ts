import type { Place } from '@lockstep-arena/client';
import { addEffects, type Particle } from '@lockstep-arena/client/effects';
import type { Game } from '@lockstep-arena/shared';
import { BoxGeometry, type Color } from 'three';
import type { Board } from './board.ts';

export interface BoardEffects {
  /** An arrow, on an arc. */
  shoot(from: Place, to: Place, color: Color): void;
  /** Chips that fly about `size` world units. */
  burst(at: Place, color: Color, size?: number): void;
}

const CAPACITY = 1024;
const ARROW_SECONDS = 0.28;

/** Short-lived things in flight. What is out of sight is not drawn at all. */
export function addBoardEffects<G extends Game>({ view, camera }: Board<G>): BoardEffects {
  const pool = addEffects(view, {
    capacity: CAPACITY,
    shapes: {
      arrow: { geometry: new BoxGeometry(1.1, 0.09, 0.09), look: 'solid' },
      chip: { geometry: new BoxGeometry(), look: 'solid' },
    },
  });

  /** Its arc is `rise` above the straight way, at the middle. */
  function launch(
    shape: 'arrow' | 'chip',
    from: Place,
    to: Place,
    color: Color,
    seconds: number,
    rise: number,
  ): Particle {
    const flight = pool.emit(shape, from, color, seconds);
    flight.vx = (to.x - from.x) / seconds;
    flight.vy = (to.y - from.y + 4 * rise) / seconds;
    flight.vz = (to.z - from.z) / seconds;
    flight.gravity = (8 * rise) / seconds ** 2;
    flight.facing = Math.atan2(flight.vz, flight.vx);
    return flight;
  }

  return {
    shoot(from, to, color) {
      if (!camera.sees(from) && !camera.sees(to)) return;
      const arrow = launch('arrow', from, to, color, ARROW_SECONDS, 1);
      arrow.lean = -0.5;
      arrow.tumble = 1 / ARROW_SECONDS;
    },
    burst(at, color, size = 1) {
      for (let left = camera.sees(at) ? 5 * size : 0; left > 0; left--) {
        const [turn, reach] = [Math.random() * 2 * Math.PI, (0.5 + Math.random()) * size];
        const to = { x: at.x + Math.cos(turn) * reach, y: 0, z: at.z + Math.sin(turn) * reach };
        const chip = launch('chip', at, to, color, 0.45 + 0.1 * size, reach);
        chip.fromRadius = 0.3 * Math.sqrt(size);
        chip.toRadius = 0;
        chip.tumble = 10;
      }
    },
  };
}
