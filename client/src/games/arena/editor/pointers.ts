// One pointer uses the tool. Two fingers, the wheel and the other mouse buttons move the view.
import type { Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { Board } from './board.ts';
import type { Editor } from './editor.ts';
import { drawn, handlesOf, pieceAt, type Point, shifted, stretched } from './shapes.ts';

/** A press that strays no further is a click. */
const CLICK_PX = 6;
const REACH_PX = { mouse: 9, touch: 16 };
const SPOT_RADIUS = 1.1;
const ZOOM_PER_WHEEL_PX = 0.002;

interface Press {
  readonly start: PointerEvent;
  readonly drag: (to: Point) => void;
  readonly click: () => void;
  hasStrayed: boolean;
}

export function listenToPointers(editor: Editor, board: Board): void {
  const { draft } = editor;
  const { root } = board;
  const down = new Map<number, PointerEvent>();
  let press: Press | undefined;

  function begin(start: PointerEvent): Pick<Press, 'drag' | 'click'> {
    const { tool } = editor;
    const { map, selected } = draft;
    const from = board.pointAt(start);
    const reach = board.pixel * (start.pointerType === 'touch' ? REACH_PX.touch : REACH_PX.mouse);
    const slack = Math.max(reach, SPOT_RADIUS);
    const pan = (to: Point): void => board.pan(from.x - to.x, from.z - to.z);
    if (start.button !== 0) return { drag: pan, click() {} };
    const click = (): void => editor.useToolAt(from, slack);
    if (tool === 'erase') return { drag: pan, click };
    if (tool !== 'select')
      return { drag: (to) => draft.tryEdit(undefined, drawn(tool, map, from, to)), click };

    const handle = selected && handleAt(selected, from, reach);
    if (handle)
      return { drag: (to) => draft.tryEdit(selected, stretched(selected, handle, to, map.halfSize)), click };
    const piece = pieceAt(map, from, slack);
    if (!piece) return { drag: pan, click };
    return {
      drag: (to) => draft.tryEdit(piece, shifted(piece, to.x - from.x, to.z - from.z, map.halfSize)),
      click,
    };
  }

  function pinch(before: PointerEvent, now: PointerEvent, other: PointerEvent): void {
    const [from, to, pivot] = [before, now, other].map((event) => board.pointAt(event));
    const spread = ({ x, z }: Point): number => Math.hypot(x - pivot.x, z - pivot.z) || 1;
    board.pan((from.x - to.x) / 2, (from.z - to.z) / 2);
    board.zoomBy(spread(to) / spread(from), { x: (to.x + pivot.x) / 2, z: (to.z + pivot.z) / 2 });
  }

  function cancel(): void {
    press = undefined;
    draft.drop();
  }

  root.addEventListener('pointerdown', (event) => {
    // A field that is being typed in takes effect first.
    root.focus({ preventScroll: true });
    root.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    editor.cursor = undefined;
    if (down.size > 1) cancel();
    else press = { start: event, hasStrayed: false, ...begin(event) };
  });
  root.addEventListener('pointermove', (event) => {
    const before = down.get(event.pointerId);
    if (!before) return;
    down.set(event.pointerId, event);
    const other = [...down.values()].find((each) => each !== event);
    if (other) return pinch(before, event, other);
    if (!press) return;
    const { start } = press;
    press.hasStrayed ||= Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) > CLICK_PX;
    if (press.hasStrayed) press.drag(board.pointAt(event));
  });
  root.addEventListener('pointerup', ({ pointerId }) => {
    down.delete(pointerId);
    if (press?.hasStrayed) draft.keep();
    else press?.click();
    press = undefined;
  });
  root.addEventListener('pointercancel', ({ pointerId }) => {
    down.delete(pointerId);
    cancel();
  });
  // Any key ends a drag, since it may change the map that the drag started from.
  root.addEventListener('keydown', ({ key }) => press && key !== 'Shift' && cancel());
  root.addEventListener('contextmenu', (event) => event.preventDefault());
  root.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      board.zoomBy(Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PX), board.pointAt(event));
    },
    { passive: false },
  );
}

/** The anchor of the handle at a point. The middle of a small block is left for moving it. */
function handleAt(piece: Piece, point: Point, reach: number): Point | undefined {
  const distanceTo = ({ x, z }: Point): number => Math.hypot(x - point.x, z - point.z);
  const middle = { x: (piece.x + piece.toX) / 2, z: (piece.z + piece.toZ) / 2 };
  const [nearest] = handlesOf(piece).sort((a, b) => distanceTo(a.at) - distanceTo(b.at));
  return nearest && distanceTo(nearest.at) < Math.min(reach, distanceTo(middle)) ? nearest.anchor : undefined;
}
