import { addCrowd, type Crowd, type ScreenPoint } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { type BufferGeometry, Color, MeshBasicMaterial, PlaneGeometry, RingGeometry } from 'three';
import type { Board, Tool } from './board.ts';
import { Cells } from './cells.ts';
import type { Stroke } from './gestures.ts';
import type { Spot } from './spot.ts';

export interface PlacementOptions {
  /** In world units. Cells count row by row from the north west, as a `TileGrid`'s do. */
  readonly cellSize: number;
  /** The ghost, standing on the origin. */
  readonly shape: BufferGeometry;
  /** Left out, any cell will do. */
  isAllowed?(cell: number): boolean;
  /** Send a command here. `spot` is the middle of the cell, in world units. */
  onPlace(cell: number, spot: Spot): void;
  /** Hears of a click that placed nothing, or of the first cell that was one too many. */
  onRefuse?(cell: number): void;
  /** How many the player can place just now, as by their gold. The rest of a line is refused. */
  most?(): number;
  /** For a tool that acts on what stands on the board: its roof then counts as its cell. */
  readonly picksStanding?: boolean;
  /** A drag places a whole line, as of walls. */
  readonly isLine?: boolean;
  /** Draws a circle of this radius round the ghost. */
  readonly range?: number;
}

export interface Placement {
  readonly isOn: boolean;
  /** Picks it up, or puts it down. */
  toggle(): void;
}

const [ALLOWED, REFUSED] = [new Color('#7dffb0'), new Color('#ff4a4a')];
const LONGEST_LINE = 24;
/** The cells that will do are lit so far from the middle of the screen, and asked about so often. */
const SURVEY = { cells: 20, everyMs: 400 };

/** A tool that shows a ghost on the cell under the pointer, and places it. A right click puts the tool down. */
export function addPlacement<G extends Game>(board: Board<G>, options: PlacementOptions): Placement {
  const { view, camera } = board;
  const { cellSize, shape, isAllowed = () => true, range = 0 } = options;
  const cells = new Cells(board, cellSize);
  const glass = (geometry: BufferGeometry, opacity: number, capacity: number): Crowd =>
    addCrowd(
      view,
      geometry,
      new MeshBasicMaterial({ transparent: true, opacity, depthWrite: false }),
      capacity,
    );
  const level = (geometry: BufferGeometry): BufferGeometry =>
    geometry.rotateX(-Math.PI / 2).translate(0, 0.06, 0);
  const ghosts = glass(shape.clone().scale(1.02, 1.02, 1.02), 0.6, LONGEST_LINE);
  const circle = glass(level(new RingGeometry(0.98 * range, range, 64)), 0.7, 1);
  const tiles = glass(
    level(new PlaneGeometry(0.9 * cellSize, 0.9 * cellSize)),
    0.13,
    (2 * SURVEY.cells + 1) ** 2,
  );
  let survey = { allowed: [] as number[], atMs: -Infinity };

  function cellAt(at: ScreenPoint): number {
    return cells.at(options.picksStanding ? board.spotAt(at) : camera.groundAt(at));
  }

  function cellsOf({ to }: Stroke): number[] {
    return options.isLine ? cells.line(cells.at(board.pressedSpot), cellAt(to), LONGEST_LINE) : [cellAt(to)];
  }

  /** The ghost and the release both ask this, so what is green is what gets placed. */
  function judge(wanted: number[]): { placed: number[]; spare: number[] } {
    const allowed = wanted.filter((cell) => isAllowed(cell));
    const most = Math.max(0, options.most?.() ?? Infinity);
    return { placed: allowed.slice(0, most), spare: allowed.slice(most) };
  }

  const tool: Tool = {
    wantsDrag: () => true,
    rightClick: () => (board.heldTool = undefined),
    release(stroke) {
      const wanted = cellsOf(stroke);
      const { placed, spare } = judge(wanted);
      if (placed.length > 0 && !stroke.hasShift) board.heldTool = undefined;
      for (const cell of placed) {
        options.onPlace(cell, cells.centreOf(cell));
        board.acknowledge(cells.centreOf(cell));
      }
      if (placed.length === 0 || spare.length > 0) options.onRefuse?.(spare.at(0) ?? wanted[0]);
    },
  };

  function show(crowd: Crowd, cell: number, tint: Color): void {
    Object.assign(crowd.next, cells.centreOf(cell));
    crowd.add(tint);
  }

  view.onDraw(() => {
    if (board.heldTool !== tool) return;
    if (options.isAllowed && view.nowMs - survey.atMs > SURVEY.everyMs) {
      const near = cells.around(cells.at(view.focus), SURVEY.cells);
      survey = { allowed: near.filter((cell) => isAllowed(cell)), atMs: view.nowMs };
    }
    for (const cell of survey.allowed) show(tiles, cell, ALLOWED);
    const stroke = board.strokeOf(tool);
    const cursor = view.device === 'touch' ? undefined : view.pointer;
    const wanted = stroke ? cellsOf(stroke) : cursor ? [cellAt(cursor)] : [];
    const { placed } = judge(wanted);
    for (const cell of wanted) {
      const tint = placed.includes(cell) ? ALLOWED : REFUSED;
      show(ghosts, cell, tint);
      if (range > 0) show(circle, cell, tint);
    }
  });

  return {
    get isOn() {
      return board.heldTool === tool;
    },
    toggle: () => void (board.heldTool = board.heldTool === tool ? undefined : tool),
  };
}
