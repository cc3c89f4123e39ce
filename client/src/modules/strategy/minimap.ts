import { type DrawnRow, element, kitWords, penOf, type TableName } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Board } from './board.ts';
import type { Spot } from './spot.ts';
import { tableOf } from './table.ts';

export interface Minimap<G extends Game> {
  /** Shows each row as a square, `size` world units wide. A row with no colour is left out. */
  plot<Name extends TableName<G, Spot>>(
    table: Name,
    colorOf: (row: DrawnRow<G, Name>) => string | undefined,
    size?: number | ((row: DrawnRow<G, Name>) => number),
  ): void;
  /** Draws the eye to a spot for a few seconds. */
  ping(spot: Spot): void;
}

/** Of the longer side. */
const PIXELS = 256;
/** Rows are plotted so often. The camera's outline follows at every draw. */
const REFRESH_MS = 150;
const PING_MS = 3000;

/** A click or a drag on it moves the camera, and a right click gives an order. `ground` shows the whole board. */
export function addMinimap<G extends Game>(board: Board<G>, ground?: CanvasImageSource): Minimap<G> {
  const { view, camera } = board;
  const scale = PIXELS / Math.max(board.width, board.depth);
  const [width, height] = [board.width, board.depth].map((side) => Math.round(side * scale));
  const [dots, outline] = [0, 1].map(() => Object.assign(element('canvas'), { width, height }));
  const [pen, outlinePen] = [dots, outline].map(penOf);
  const frame = board.dock.appendChild(element('div', 'minimap', dots, outline));
  const plots: (() => void)[] = [];
  const pixelOf = ({ x, z }: Spot): [number, number] => [x * scale + width / 2, z * scale + height / 2];
  let pings: { spot: Spot; atMs: number }[] = [];
  let plottedMs = -Infinity;
  Object.assign(frame, { role: 'img', ariaLabel: kitWords.minimap() });

  function spotOf({ x, y }: PointerEvent): Spot {
    const box = dots.getBoundingClientRect();
    return {
      x: ((x - box.x) / box.width - 0.5) * board.width,
      z: ((y - box.y) / box.height - 0.5) * board.depth,
    };
  }

  frame.addEventListener('pointerdown', (event) => {
    if (event.button === 2) return board.tool.rightClick?.(spotOf(event));
    frame.setPointerCapture(event.pointerId);
    camera.lookAt(spotOf(event));
  });
  frame.addEventListener('pointermove', (event) => {
    if (frame.hasPointerCapture(event.pointerId)) camera.lookAt(spotOf(event));
  });

  view.onDraw(() => {
    if (view.nowMs - plottedMs >= REFRESH_MS) {
      plottedMs = view.nowMs;
      pen.clearRect(0, 0, width, height);
      if (ground) pen.drawImage(ground, 0, 0, width, height);
      for (const plot of plots) plot();
    }
    outlinePen.reset();
    Object.assign(outlinePen, { lineWidth: 2.5, strokeStyle: '#fff' });
    for (const corner of camera.corners) outlinePen.lineTo(...pixelOf(corner));
    outlinePen.closePath();
    outlinePen.stroke();
    pings = pings.filter(({ atMs }) => view.nowMs - atMs < PING_MS);
    Object.assign(outlinePen, { lineWidth: 5, strokeStyle: '#ff4a4a' });
    for (const { spot, atMs } of pings) {
      outlinePen.beginPath();
      outlinePen.arc(...pixelOf(spot), 36 - ((view.nowMs - atMs) % 750) / 25, 0, 2 * Math.PI);
      outlinePen.stroke();
    }
  }, 'overlay');

  return {
    ping: ({ x, z }) => void pings.push({ spot: { x, z }, atMs: view.nowMs }),
    plot(name, colorOf, size = 2) {
      const table = tableOf(view, name);
      plots.push(() => {
        const rows = table.rows();
        let lastColor: string | undefined;
        for (let index = 0; index < rows.length; index++) {
          const row = rows[index];
          const color = colorOf(row as never);
          if (!color) continue;
          if (color !== lastColor) pen.fillStyle = lastColor = color;
          // Whole numbers are passed on without being allocated.
          const side = ((typeof size === 'number' ? size : size(row as never)) * scale + 1) | 0;
          pen.fillRect(
            (row.x * scale + (width - side) / 2) | 0,
            (row.z * scale + (height - side) / 2) | 0,
            side,
            side,
          );
        }
      });
    },
  };
}
