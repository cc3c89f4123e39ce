import type { Game } from '@lockstep-arena/shared';
import { Vector3 } from 'three';
import { element, setText } from './dom.ts';
import { forEachRow } from './for-each-row.ts';
import { seatColor } from './seat-color.ts';
import { driverOf, type KnownFields, knownRows } from './view-driver.ts';
import type { DrawnRow, TableName, View } from './view.ts';

interface PlateOptions<Row> {
  /** Above the row's `y`. */
  readonly height?: number;
  /** Adds a bar under the name, filled from 0 to 1. */
  bar?(row: Row): number;
  /** By default, the seat's. It is asked once for each row. */
  color?(row: Row): string;
  isShown?(row: Row): boolean;
}

interface Plate {
  readonly root: HTMLElement;
  readonly name: HTMLElement;
  readonly fill: HTMLElement;
}

/** Shows each seat's name over its row. */
export function addNamePlates<G extends Game, Name extends TableName<G, { seat: number }>>(
  view: View<G>,
  table: Name,
  { height = 2, bar, color, isShown }: PlateOptions<DrawnRow<G, Name>> = {},
): void {
  type Row = KnownFields & DrawnRow<G, Name>;
  const driver = driverOf(view);
  const layer = element('div', 'name-plates');
  const point = new Vector3();
  view.hud.prepend(layer);

  const draw = forEachRow<Row, Plate>({
    create(row) {
      const name = element('bdi');
      const fill = element('div');
      const root = layer.appendChild(element('div', 'name-plate', name));
      if (bar) root.append(element('div', 'name-plate-bar', fill));
      root.style.color = color?.(row) ?? seatColor(row.seat);
      return { root, name, fill };
    },
    update({ root, name, fill }, row) {
      const { x, y, z } = point.set(row.x ?? 0, (row.y ?? 0) + height, row.z ?? 0).project(view.camera);
      const isInSight = Math.abs(x) < 1.1 && Math.abs(y) < 1.1 && z < 1 && (isShown?.(row) ?? true);
      if (root.hidden === isInSight) root.hidden = !isInSight;
      if (!isInSight) return;
      const left = ((1 + x) * driver.stage.width) / 2;
      const top = ((1 - y) * driver.stage.height) / 2;
      root.style.translate = `${left.toFixed(1)}px ${top.toFixed(1)}px`;
      root.classList.toggle('is-followed', row.seat === view.followedSeat);
      setText(name, view.nameOf(row.seat));
      if (bar) fill.style.scale = `${bar(row).toFixed(2)} 1`;
    },
    remove: ({ root }) => root.remove(),
  });
  driver.onDraw(() => draw(knownRows(view, table) as Row[]), 'overlay');
}
