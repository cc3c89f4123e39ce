// What turns the player's head: a locked mouse, a drag, or the right stick.
import type { View } from '@lockstep-arena/client';
import { addLookOptions } from './look-options.ts';
import { keepPointerLocked } from './pointer-lock.ts';

/** In radians for each pixel. A drag has little room, so it turns further. */
const LOCKED_RATE = 0.0025;
const DRAG_RATE = 0.007;
/** In radians a second, at full tilt. */
const STICK_YAW_RATE = 3.5;
const STICK_PITCH_RATE = 2;

interface Turning {
  /** Hears at once of each change of yaw and pitch, in radians. While there is none, the cursor is free. */
  onTurn: ((yaw: number, pitch: number) => void) | undefined;
}

const turnings = new WeakMap<View, Turning>();

/** A view's cameras share one, so that the player can change between them and keep the lock. */
export function turningOf(view: View): Turning {
  const turning = turnings.get(view) ?? listenForTurns(view);
  turnings.set(view, turning);
  return turning;
}

function listenForTurns(view: View): Turning {
  const turning: Turning = { onTurn: undefined };
  const { hud, signal } = view;
  const surface = hud.parentElement as HTMLElement;
  const scaled = addLookOptions(view);
  /** The last event of each pointer that is dragging. */
  const drags = new Map<number, PointerEvent>();

  function turn(right: number, down: number): void {
    if (right !== 0 || down !== 0) turning.onTurn?.(...scaled(right, down));
  }

  /** A drag may begin on a touch button, so that one thumb can fire and aim. */
  function onDown(event: PointerEvent): void {
    const isTaken = event.target instanceof Element && event.target.closest('.game-hud, .touch-zone');
    if (!isTaken) drags.set(event.pointerId, event);
  }

  function onMove(event: PointerEvent): void {
    const last = drags.get(event.pointerId);
    if (last) drags.set(event.pointerId, event);
    if (event.pointerType === 'mouse' && document.pointerLockElement === surface)
      turn(event.movementX * LOCKED_RATE, event.movementY * LOCKED_RATE);
    else if (last && event.buttons !== 0)
      turn((event.x - last.x) * DRAG_RATE, (event.y - last.y) * DRAG_RATE);
  }

  surface.addEventListener('pointerdown', onDown, { signal });
  surface.addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const)
    window.addEventListener(type, ({ pointerId }) => drags.delete(pointerId), { signal });
  view.onDraw(() => {
    const { x, z } = view.intent.aimStick;
    // A slight tilt is slower still, for fine aim.
    const seconds = view.elapsedSeconds * Math.hypot(x, z);
    turn(x * STICK_YAW_RATE * seconds, z * STICK_PITCH_RATE * seconds);
  }, 'rows');
  keepPointerLocked(view, surface, () => turning.onTurn !== undefined);
  return turning;
}
