import { addCrowd, type DrawnRow, element, type ScreenPoint, type TableName } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { MeshBasicMaterial, RingGeometry } from 'three';
import type { Board, Tool } from './board.ts';
import { HOLD_MS, type Stroke } from './gestures.ts';
import type { Spot } from './spot.ts';
import { type Row, type Table, tableOf } from './table.ts';

export interface SelectionOptions<Row> {
  /** Which rows the player may select. */
  where(row: Row): boolean;
  /** A double click selects all in sight of the same kind. Left out, all are of one kind. */
  kindOf?(row: Row): unknown;
  /** Send a command here. `ids` is never empty, and is in the table's order. `spot` is in world units. */
  onOrder?(ids: number[], spot: Spot): void;
  /** Hears each time that the player selects something. */
  onSelect?(): void;
  /** Of a row's body and its ring, in world units. */
  readonly radius?: number;
}

/** How far beside a row a press may be and still pick it, in CSS pixels. */
const REACH = { mouse: 6, touch: 14 };
const PULSE_MS = 250;

export class Selection<G extends Game = Game> {
  private readonly board: Board<G>;
  private readonly table: Table;
  private readonly options: SelectionOptions<Row> & { readonly radius: number };
  private chosen = new Set<number>();
  /** What was under the pointer as it went down. It may walk away before the button comes up. */
  private pressed: Row | undefined;
  private orderedMs = -Infinity;

  constructor(board: Board<G>, table: Table, options: SelectionOptions<Row>) {
    this.board = board;
    this.table = table;
    this.options = { ...options, radius: options.radius ?? 0.7 };
    board.usualTool = {
      press: (stroke) => {
        const row = (stroke.isDouble && this.pressed) || this.nearest(stroke);
        this.pressed = row && { ...row };
      },
      wantsDrag: ({ isTouch }, wasHeld) => !isTouch || wasHeld,
      release: (stroke) => (stroke.isDrag ? this.drag(stroke) : this.click(stroke)),
      rightClick: (spot) => this.order(spot),
    };
    this.drawRings();
    this.drawBox(board.usualTool);
  }

  /** In the table's order, which packs smallest. Rows that have gone are left out. */
  get ids(): number[] {
    return this.find(({ id }) => this.chosen.has(id));
  }

  /** As of the last draw or change. */
  get count(): number {
    return this.chosen.size;
  }

  has(id: number): boolean {
    return this.chosen.has(id);
  }

  /** Selects those of these rows that the player may. */
  set(ids: Iterable<number>): void {
    this.chosen = new Set(ids);
    this.chosen = new Set(this.ids);
    if (this.count > 0) this.options.onSelect?.();
  }

  /** Whether any of these rows is still there to be selected. */
  canSelect(ids: readonly number[]): boolean {
    return ids.some(this.isSelectable);
  }

  selectAll(): void {
    this.set(this.find(() => true));
  }

  /** Does what a right click does. */
  order({ x, z }: Spot): void {
    const { board, ids, options } = this;
    if (ids.length === 0 || !options.onOrder || !board.canAct) return;
    const within = (at: number, size: number): number => Math.max(-size / 2, Math.min(size / 2, at));
    const spot = { x: within(x, board.width), z: within(z, board.depth) };
    options.onOrder(ids, spot);
    board.acknowledge(spot);
    this.orderedMs = board.view.nowMs;
  }

  /** Takes the camera to the selected row that is nearest to their middle. */
  show(): void {
    const rows = this.table.rows().filter(({ id }) => this.chosen.has(id));
    const mean = (axis: 'x' | 'z'): number => rows.reduce((sum, row) => sum + row[axis], 0) / rows.length;
    const [x, z] = [mean('x'), mean('z')];
    const gap = (row: Row): number => Math.hypot(row.x - x, row.z - z);
    if (rows.length > 0) this.board.camera.lookAt(rows.reduce((a, b) => (gap(b) < gap(a) ? b : a)));
  }

  private find(matches: (row: Row) => boolean): number[] {
    return this.table.rows().flatMap((row) => (this.options.where(row) && matches(row) ? row.id : []));
  }

  private click({ from, isTouch, isDouble, hasShift }: Stroke): void {
    const { pressed, board, options } = this;
    const kept = hasShift ? [...this.chosen] : [];
    if (pressed && isDouble) {
      const kind = options.kindOf?.(pressed);
      const inSight = this.inBox({ x: 0, y: 0 }, { x: board.view.width, y: board.view.height });
      this.set([...kept, pressed.id, ...this.find((row) => options.kindOf?.(row) === kind && inSight(row))]);
    } else if (isTouch && options.onOrder && !(pressed && !this.has(pressed.id))) {
      // A finger has no right button, and must be able to send an army into a fight that it is part of.
      this.order(board.spotAt(from));
    } else if (pressed && hasShift && this.has(pressed.id)) {
      this.chosen.delete(pressed.id);
    } else {
      this.set(pressed ? [...kept, pressed.id] : kept);
    }
  }

  private drag(stroke: Stroke): void {
    const boxed = this.find(this.inBox(this.anchorOf(stroke), stroke.to));
    // A hurried click slips into a small drag.
    if (boxed.length === 0 && this.pressed) boxed.push(this.pressed.id);
    this.set(stroke.hasShift ? [...this.chosen, ...boxed] : boxed);
  }

  private anchorOf({ from }: Stroke): ScreenPoint {
    return this.board.view.toScreen(this.board.pressedSpot) ?? from;
  }

  /** A row's body as a disc on screen. */
  private discOf({ x, z }: Row): (ScreenPoint & { radius: number }) | undefined {
    const { view } = this.board;
    const { radius } = this.options;
    const centre = view.toScreen({ x, y: radius, z });
    const rim = view.toScreen({ x: x + radius, y: radius, z });
    return centre && rim && { ...centre, radius: rim.x - centre.x };
  }

  /** The box need only touch a row. */
  private inBox(a: ScreenPoint, b: ScreenPoint): (row: Row) => boolean {
    return (row) => {
      const disc = this.discOf(row);
      const spans = (axis: 'x' | 'y'): boolean =>
        disc !== undefined &&
        disc[axis] + disc.radius >= Math.min(a[axis], b[axis]) &&
        disc[axis] - disc.radius <= Math.max(a[axis], b[axis]);
      return spans('x') && spans('y');
    };
  }

  private nearest({ from, isTouch }: Stroke): Row | undefined {
    let nearest: Row | undefined;
    let least = isTouch ? REACH.touch : REACH.mouse;
    for (const row of this.table.rows()) {
      const disc = this.options.where(row) && this.board.camera.sees(row) && this.discOf(row);
      const gap = disc ? Math.hypot(disc.x - from.x, disc.y - from.y) - disc.radius : Infinity;
      if (gap < least) [nearest, least] = [row, gap];
    }
    return nearest;
  }

  private drawRings(): void {
    const { view } = this.board;
    const { radius, where } = this.options;
    const ring = new RingGeometry(0.8 * radius, radius, 12).rotateX(-Math.PI / 2).translate(0, 0.08, 0);
    const rings = addCrowd(view, ring, new MeshBasicMaterial({ toneMapped: false }), this.table.capacity);
    view.onDraw(() => {
      if (this.count === 0) return;
      const rows = this.table.rows();
      let found = 0;
      const size = 1 + Math.max(0, 1 - (view.nowMs - this.orderedMs) / PULSE_MS) / 2;
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        if (!this.chosen.has(row.id) || !where(row)) continue;
        found++;
        rings.next.length = rings.next.width = size;
        rings.next.x = row.x;
        rings.next.z = row.z;
        rings.add();
      }
      if (found < this.count) this.chosen.forEach((id) => this.isSelectable(id) || this.chosen.delete(id));
    });
  }

  private readonly isSelectable = (id: number): boolean => {
    const row = this.table.row(id);
    return row !== undefined && this.options.where(row);
  };

  private drawBox(tool: Tool): void {
    const { view } = this.board;
    const box = view.hud.appendChild(element('div', 'selection-box'));
    view.onDraw(() => {
      const stroke = this.board.strokeOf(tool);
      const isHeld = stroke?.isTouch && performance.now() - stroke.startMs >= HOLD_MS;
      box.hidden = !stroke || !(stroke.isDrag || isHeld);
      if (!stroke || box.hidden) return;
      const [a, b] = [this.anchorOf(stroke), stroke.to];
      box.classList.toggle('is-waiting', !stroke.isDrag);
      box.style.translate = `${Math.min(a.x, b.x)}px ${Math.min(a.y, b.y)}px`;
      box.style.width = `${Math.abs(a.x - b.x)}px`;
      box.style.height = `${Math.abs(a.y - b.y)}px`;
    }, 'overlay');
  }
}

/** Lets the player select rows of one table by click, box and double click, and give them orders. */
export function addSelection<G extends Game, Name extends TableName<G, Spot>>(
  board: Board<G>,
  table: Name,
  options: SelectionOptions<DrawnRow<G, Name>>,
): Selection<G> {
  return new Selection(board, tableOf(board.view, table), options as object as SelectionOptions<Row>);
}
