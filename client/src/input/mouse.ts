import type { Controller, Tilt } from './controller.ts';
import { type PageEvents, POINTER_TYPES } from './page-events.ts';

/** Bits of `PointerEvent.buttons`. */
const MOUSE_BITS = { left: 1, right: 2 } as const;

/** Turns a point of the page into the way there from the player, over the ground. */
export type CursorAim = (cursor: PointerEvent) => Tilt | undefined;

/** Returns a function that aims again, for when the world has moved under a cursor that has not. */
export function listenToMouse(
  controller: Controller,
  events: PageEvents,
  aimAt: CursorAim,
  signal: AbortSignal,
): () => void {
  let cursor: PointerEvent | undefined;
  /** Something else has used this press, as the pointer lock does. */
  let isPressTaken = false;

  function aim(): void {
    const way = cursor && controller.device === 'keyboard' && aimAt(cursor);
    if (way) controller.setCursor(way.x, way.z);
  }

  // A second button arrives as a move, so every event is read for all buttons.
  function onPointer(event: PointerEvent): void {
    if (event.pointerType !== 'mouse') return;
    controller.use('keyboard');
    cursor = event;
    aim();
    if (event.type === 'pointerdown') isPressTaken = event.defaultPrevented;
    const buttons = events.isPressOnGame(event) && !isPressTaken ? event.buttons : 0;
    for (const [side, bit] of Object.entries(MOUSE_BITS)) {
      const name = controller.find(({ mouse }) => mouse === side);
      controller.setButton(`mouse ${side}`, name, (buttons & bit) !== 0);
    }
  }

  // The aim follows the cursor over the HUD too, so this hears more than `events.listen` would.
  for (const type of POINTER_TYPES) events.surface.addEventListener(type, onPointer, { signal });
  return aim;
}
