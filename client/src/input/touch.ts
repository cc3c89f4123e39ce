// Sticks that appear under the thumbs, and a button for each action.
import { element } from '../dom.ts';
import { textOf } from '../words/catalogue.ts';
import { AT_REST, type Controller, type Tilt } from './controller.ts';
import type { Controls } from './controls.ts';
import { type PageEvents, POINTER_TYPES } from './page-events.ts';
import { stickTilt } from './stick.ts';

/** How far a thumb travels for a full tilt. */
const REACH_PX = 48;

interface FingerListener {
  onDown(event: PointerEvent): void;
  onMove?(event: PointerEvent): void;
  onUp(): void;
}

/** Follows one finger at a time from where it lands on `target`, wherever it then goes. */
function followFinger(target: HTMLElement, listener: FingerListener, signal: AbortSignal): void {
  let fingerId: number | undefined;

  function onPointer(event: PointerEvent): void {
    if (event.type === 'pointerdown' && event.pointerType !== 'mouse' && fingerId === undefined) {
      fingerId = event.pointerId;
      target.classList.add('is-held');
      listener.onDown(event);
    } else if (event.pointerId === fingerId && event.type === 'pointermove') {
      listener.onMove?.(event);
    } else if (event.pointerId === fingerId) {
      fingerId = undefined;
      target.classList.remove('is-held');
      listener.onUp();
    }
  }

  for (const type of POINTER_TYPES) target.addEventListener(type, onPointer, { signal });
}

function stickZone(name: string, onTilt: (tilt: Tilt) => void, signal: AbortSignal): HTMLElement {
  const knob = element('div', 'touch-knob');
  const base = element('div', 'touch-stick', knob);
  const zone = element('div', 'touch-zone', base);
  let origin = { x: 0, y: 0 };
  zone.dataset.stick = name;
  const listener: FingerListener = {
    onDown({ clientX, clientY }) {
      const { left, top, width, height } = base.getBoundingClientRect();
      origin = { x: clientX, y: clientY };
      base.style.translate = `${clientX - left - width / 2}px ${clientY - top - height / 2}px`;
    },
    onMove({ clientX, clientY }) {
      const tilt = stickTilt((clientX - origin.x) / REACH_PX, (clientY - origin.y) / REACH_PX);
      knob.style.translate = `${tilt.x * REACH_PX}px ${tilt.z * REACH_PX}px`;
      onTilt(tilt);
    },
    onUp() {
      base.style.translate = knob.style.translate = '';
      onTilt(AT_REST);
    },
  };
  followFinger(zone, listener, signal);
  return zone;
}

export function addTouchControls(
  controller: Controller,
  { hasMove = true, hasAim, buttons }: Controls,
  { surface, hud }: PageEvents,
  signal: AbortSignal,
): void {
  const zones = hasMove ? [stickZone('move', (tilt) => controller.setMove(tilt), signal)] : [];
  if (hasAim) zones.push(stickZone('aim', (tilt) => controller.setAimStick(tilt), signal));
  const pad = element('div', 'touch-buttons');
  for (const [name, { label, isOnAimStick }] of Object.entries(buttons)) {
    const button = pad.appendChild(element('div', 'touch-button', textOf(label)));
    const set = (isDown: boolean): void => controller.setButton(`touch ${name}`, name, isDown);
    button.dataset.button = name;
    if (isOnAimStick && hasAim) button.classList.add('is-on-stick');
    followFinger(button, { onDown: () => set(true), onUp: () => set(false) }, signal);
  }
  // Under the HUD, whose own buttons come first.
  hud.before(element('div', 'touch-controls', ...zones, pad));

  if (matchMedia('(pointer: coarse)').matches) controller.use('touch');
  const noticeTouch = ({ pointerType }: PointerEvent): void => {
    if (pointerType !== 'mouse') controller.use('touch');
  };
  surface.addEventListener('pointerdown', noticeTouch, { signal });
}
