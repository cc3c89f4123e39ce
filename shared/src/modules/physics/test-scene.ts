// A game for the module's tests, in which each row picks its traits from a list.
import { defineGame, fixed, fx, int, quotient, setting } from '@lockstep-arena/shared';
import type { Fixed } from '@lockstep-arena/shared';
import { bodies, type BodyTraits, box, type Contact, joints, type JointTraits, physics } from './index.ts';

export const TICKS_PER_SECOND = 30;
export const FLOOR: BodyTraits = { type: 'fixed', shape: box(fx(200), fx(2), fx(200)) };
export const CRATE: BodyTraits = { shape: box(fx(1), fx(1), fx(1)) };

/** From units a second. */
export function speed(value: number | string): Fixed {
  return quotient(fx(value), TICKS_PER_SECOND);
}

// The return type is inferred from the declaration.
export function makeSandbox(
  kinds: readonly BodyTraits[],
  jointKinds: readonly JointTraits<'pace'>[] = [],
  onContact?: (contact: Contact) => void,
  ticksPerSecond = TICKS_PER_SECOND,
) {
  return defineGame({
    id: 'sandbox',
    seats: 4,
    framesPerSecond: ticksPerSecond,
    ticksPerFrame: 1,
    input: { move: int(-1, 1) },
    settings: { gravity: setting.acceleration(10, 0, 100) },
    state: {
      /** Added to the gravity. */
      pull: fixed,
      things: bodies(600, { kind: int(0) }, ({ kind }) => kinds[kind]),
      links: joints(20, { kind: int(0), pace: int() }, ({ kind }) => jointKinds[kind]),
      world: physics(),
    },
    step(state, { settings }) {
      for (const contact of state.world.step(settings.gravity + state.pull)) onContact?.(contact);
    },
  });
}
