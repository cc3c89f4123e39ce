import type { Controller, Tilt } from './controller.ts';

/** Bits of `PointerEvent.buttons`. */
const MOUSE_BITS = { left: 1, right: 2 } as const;

/** Turns a point of the page into the way there from the player, over the ground. */
export type CursorAim = (clientX: number, clientY: number) => Tilt | undefined;

/** Returns a function that aims again, for when the world has moved under a cursor that has not. */
export function listenToMouse(
  controller: Controller,
  surface: HTMLElement,
  aimAt: CursorAim,
  signal: AbortSignal,
): () => void {
  let cursor: PointerEvent | undefined;

  function aim(): void {
    const way = cursor && controller.device === 'keyboard' && aimAt(cursor.clientX, cursor.clientY);
    if (way) controller.setCursor(way.x, way.z);
  }

  // A second button arrives as a move, so every event is read for all buttons.
  function onPointer(event: PointerEvent): void {
    if (event.pointerType !== 'mouse') return;
    if (event.type === 'pointerdown') surface.setPointerCapture(event.pointerId);
    controller.use('keyboard');
    cursor = event;
    aim();
    // A drag that began on one of the page's panels is not for the game.
    const buttons = surface.hasPointerCapture(event.pointerId) ? event.buttons : 0;
    for (const [side, bit] of Object.entries(MOUSE_BITS)) {
      const name = controller.find(({ mouse }) => mouse === side);
      controller.setButton(`mouse ${side}`, name, (buttons & bit) !== 0);
    }
  }

  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const) {
    surface.addEventListener(type, onPointer, { signal });
  }
  surface.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  return aim;
}
