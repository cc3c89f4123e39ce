// The plan, with the marks that are laid over it, and the part of it that is in sight.
import { clamp } from '@lockstep-arena/shared';
import { type ArenaMap, isBlock, type Piece } from '@lockstep-arena/shared/games/arena/maps/pieces.ts';
import type { Symmetry } from '@lockstep-arena/shared/games/arena/maps/symmetry.ts';
import { boxOf, drawPlan, svg } from '../maps/plan.ts';
import { unitsOf } from '../maps/write.ts';
import type { Editor } from './editor.ts';
import type { Problem } from './problems.ts';
import { handlesOf, type Point } from './shapes.ts';
import { words } from './words.ts';

const MARGIN = 2;
const MAX_ZOOM = 6;
const HANDLE_PX = 6;

export class Board {
  readonly root = svg('svg', {
    class: 'editor-board',
    tabindex: 0,
    role: 'application',
    'aria-label': words.map(),
  });
  private readonly editor: Editor;
  private readonly plan = svg('g');
  private readonly marks = svg('g', { class: 'editor-marks' });
  private centre: Point = { x: 0, z: 0 };
  private zoom = 1;
  private shown: { map: ArenaMap; id: string } | undefined;

  constructor(editor: Editor, signal: AbortSignal) {
    this.editor = editor;
    this.root.append(this.plan, this.marks);
    editor.onPaint(() => this.paint());
    const observer = new ResizeObserver(() => this.paint());
    observer.observe(this.root);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  /** The map's units in one pixel. */
  get pixel(): number {
    const { width, height } = this.root.getBoundingClientRect();
    return (2 * this.reach) / (Math.min(width, height) || 1);
  }

  private get reach(): number {
    return (this.editor.draft.map.halfSize + MARGIN) / this.zoom;
  }

  pointAt({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): Point {
    const { left, top, width, height } = this.root.getBoundingClientRect();
    const { centre, pixel } = this;
    return {
      x: centre.x + (clientX - left - width / 2) * pixel,
      z: centre.z + (clientY - top - height / 2) * pixel,
    };
  }

  pan(dx: number, dz: number): void {
    const { halfSize } = this.editor.draft.map;
    const [x, z] = [this.centre.x + dx, this.centre.z + dz].map((at) => clamp(at, -halfSize, halfSize));
    this.centre = { x, z };
    this.paint();
  }

  /** `pivot` stays where it is on the screen. */
  zoomBy(factor: number, pivot = this.centre): void {
    const before = this.zoom;
    this.zoom = clamp(before * factor, 1, MAX_ZOOM);
    if (this.zoom === 1 && factor < 1) return this.pan(-this.centre.x, -this.centre.z);
    const share = 1 - before / this.zoom;
    this.pan((pivot.x - this.centre.x) * share, (pivot.z - this.centre.z) * share);
  }

  /** Pans no further than it takes to show a point. */
  reveal({ x, z }: Point): void {
    const room = this.reach - MARGIN / this.zoom;
    const [dx, dz] = [x - this.centre.x, z - this.centre.z].map((way) => way - clamp(way, -room, room));
    this.pan(dx, dz);
  }

  private paint(): void {
    const { draft, cursor, problems, tool, mapId } = this.editor;
    const { map, selected, symmetry } = draft;
    if (mapId !== this.shown?.id) [this.centre, this.zoom] = [{ x: 0, z: 0 }, 1];
    if (map !== this.shown?.map)
      this.plan.replaceChildren(drawPlan(map), ...map.pieces.flatMap(heightLabelOf));
    this.shown = { map, id: mapId };
    const { centre, reach, pixel } = this;
    const handles = selected ? handlesOf(selected) : [];
    this.root.setAttribute('viewBox', `${centre.x - reach} ${centre.z - reach} ${2 * reach} ${2 * reach}`);
    this.root.dataset.tool = tool;
    this.marks.replaceChildren(
      svg('path', { class: 'axes', d: axesOf(symmetry, map.halfSize) }),
      ...(draft.isDragging ? [] : problems.flatMap(marksOf)),
      ...(selected ? [outlineOf(selected, 'selection')] : []),
      ...handles.map(({ at }) =>
        svg('circle', { class: 'handle', cx: at.x, cy: at.z, r: HANDLE_PX * pixel }),
      ),
      ...(cursor && !selected
        ? [svg('path', { class: 'cursor', d: `M${cursor.x - 1} ${cursor.z}h2m-1-1v2` })]
        : []),
    );
  }
}

function axesOf(symmetry: Symmetry, half: number): string {
  const [northSouth, eastWest] = [`M0 ${-half}V${half}`, `M${-half} 0H${half}`];
  return { none: '', mirror: northSouth, half: eastWest }[symmetry as string] ?? northSouth + eastWest;
}

function heightLabelOf({ kind, x, z, toX, toZ, height }: Piece): SVGElement[] {
  if (!isBlock({ kind }) || kind === 'ramp' || toX - x < 2) return [];
  return [svg('text', { x: x + 0.3, y: Math.min(z + 1.1, toZ - 0.15) }, String(unitsOf(height)))];
}

function outlineOf(piece: Piece, className: string): SVGElement {
  if (isBlock(piece)) return svg('rect', { class: className, ...boxOf(piece) });
  return svg('circle', { class: className, cx: piece.x, cy: piece.z, r: 1.4 });
}

function marksOf({ isFatal, pieces = [], cells = [] }: Problem): SVGElement[] {
  const ground = svg('path', { class: 'lost', d: cells.map(({ x, z }) => `M${x} ${z + 1}l1-1`).join('') });
  return [ground, ...pieces.map((piece) => outlineOf(piece, isFatal ? 'fatal' : 'doubtful'))];
}
