// Turns pointer events into strokes, pans and zooms. It goes by the events and their own clock, and never by
// draws, so nothing is lost however quick the hand or slow the picture.
import type { ScreenPoint, View } from '@lockstep-arena/client';

/** A press of the left button or of one finger, until it is let go. */
export interface Stroke {
  readonly from: ScreenPoint;
  readonly startMs: number;
  readonly isTouch: boolean;
  /** It follows a click or a tap in the same place. */
  readonly isDouble: boolean;
  to: ScreenPoint;
  isDrag: boolean;
  hasShift: boolean;
}

export interface GestureListener {
  press(stroke: Stroke): void;
  /** Asked when a stroke becomes a drag. If the answer is no, the stroke is over and the drag pans. */
  wantsDrag(stroke: Stroke, wasHeld: boolean): boolean;
  release(stroke: Stroke): void;
  rightClick(at: ScreenPoint): void;
  pan(from: ScreenPoint, to: ScreenPoint): void;
  /** A factor above 1 moves away. */
  zoom(factor: number, at: ScreenPoint): void;
}

/** A finger that rests so long before it moves is held. */
export const HOLD_MS = 300;
export const DOUBLE_MS = 500;
/** How far a click may slip, in CSS pixels. */
const SLIP = { mouse: 5, touch: 12 };
/** Bits of `PointerEvent.buttons`. */
const [LEFT, RIGHT, MIDDLE] = [1, 2, 4];
const PIXELS_A_LINE = 33;
/** Turning the wheel by so many pixels doubles the distance. A touchpad's pinch sends far smaller numbers. */
const DOUBLING = { wheel: 500, pinch: 100 };

const gap = (a: ScreenPoint, b: ScreenPoint): number => Math.hypot(a.x - b.x, a.y - b.y);
const middle = (a: ScreenPoint, b: ScreenPoint): ScreenPoint => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
const pointOf = ({ x, y }: ScreenPoint): ScreenPoint => ({ x, y });

export class Gestures {
  stroke: Stroke | undefined;
  private readonly listener: GestureListener;
  /** The last place of each pointer that is down. */
  private readonly pointers = new Map<number, ScreenPoint>();
  private buttons = 0;
  private lastClick: { at: ScreenPoint; endMs: number } | undefined;

  constructor(listen: View['listen'], listener: GestureListener) {
    this.listener = listener;
    for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const)
      listen(type, (event) => (event.pointerType === 'mouse' ? this.onMouse(event) : this.onFinger(event)));
    listen('pointercancel', ({ pointerId }) => {
      this.pointers.delete(pointerId);
      this.stroke = undefined;
    });
    listen('wheel', (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : PIXELS_A_LINE);
      const doublings = pixels / (event.ctrlKey ? DOUBLING.pinch : DOUBLING.wheel);
      listener.zoom(2 ** Math.max(-1, Math.min(1, doublings)), event);
    });
  }

  /** A second button arrives as a move, so every event is read for all buttons. */
  private onMouse(event: PointerEvent): void {
    const before = event.type === 'pointerdown' ? 0 : this.buttons;
    const pressed = event.buttons & ~before;
    this.buttons = event.buttons;
    if (before & (LEFT | MIDDLE)) this.move(event);
    // A quick hand gives the order before it has let go of the box.
    if (!(event.buttons & LEFT) || pressed & RIGHT) this.end(event);
    if (pressed & LEFT) this.begin(event);
    if (pressed & RIGHT) this.listener.rightClick(event);
    const mayDrag = event.buttons & MIDDLE || (event.buttons & LEFT && !(event.buttons & RIGHT));
    if (mayDrag) this.pointers.set(event.pointerId, pointOf(event));
    else this.pointers.delete(event.pointerId);
  }

  private onFinger(event: PointerEvent): void {
    if (event.type === 'pointerdown') {
      if (event.isPrimary) this.pointers.clear();
      this.pointers.set(event.pointerId, pointOf(event));
      if (this.pointers.size === 1) this.begin(event);
      else this.stroke = undefined;
    } else if (this.pointers.has(event.pointerId)) {
      // During a slow draw the browser merges moves, and only the first says whether the finger had rested.
      for (const each of event.getCoalescedEvents?.() ?? []) this.move(each);
      this.move(event);
      if (event.type !== 'pointerup') return;
      this.end(event);
      this.pointers.delete(event.pointerId);
    }
  }

  private begin(event: PointerEvent): void {
    const { lastClick } = this;
    const [from, startMs, isTouch] = [pointOf(event), event.timeStamp, event.pointerType !== 'mouse'];
    const isDouble =
      lastClick !== undefined &&
      startMs - lastClick.endMs < DOUBLE_MS &&
      gap(from, lastClick.at) < 2 * (isTouch ? SLIP.touch : SLIP.mouse);
    this.lastClick = undefined;
    this.stroke = { from, to: from, startMs, isTouch, isDouble, isDrag: false, hasShift: event.shiftKey };
    this.listener.press(this.stroke);
  }

  private move(event: PointerEvent): void {
    const { stroke, pointers, listener } = this;
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from) return;
    pointers.set(event.pointerId, to);
    if (stroke) {
      stroke.to = to;
      if (stroke.isDrag || gap(stroke.from, to) <= (stroke.isTouch ? SLIP.touch : SLIP.mouse)) return;
      stroke.isDrag = true;
      if (listener.wantsDrag(stroke, event.timeStamp - stroke.startMs >= HOLD_MS)) return;
      this.stroke = undefined;
      return listener.pan(stroke.from, to);
    }
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return listener.pan(from, to);
    listener.pan(middle(from, other), middle(to, other));
    listener.zoom(Math.max(1, gap(from, other)) / Math.max(1, gap(to, other)), middle(to, other));
  }

  private end(event: PointerEvent): void {
    const { stroke } = this;
    if (!stroke) return;
    this.stroke = undefined;
    stroke.hasShift ||= event.shiftKey;
    if (!stroke.isDrag) this.lastClick = { at: stroke.from, endMs: event.timeStamp };
    this.listener.release(stroke);
  }
}
