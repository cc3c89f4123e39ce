import type { Game } from '@lockstep-arena/shared';
import {
  type DrawnRow,
  element,
  forEachRow,
  type KnownFields,
  type ScreenPoint,
  seatColor,
  setText,
  type TableName,
  type View,
} from '../public.ts';

interface PlateOptions<Row> {
  /** Above the row's `y`. */
  readonly height?: number;
  /** Adds a bar under the name, filled from 0 to 1. */
  bar?(row: Row): number;
  /** By default, the seat's. It is asked once for each row. */
  color?(row: Row): string;
  /** By default, the seat's. */
  label?(row: Row): string;
  isShown?(row: Row): boolean;
}

interface Plate {
  readonly root: HTMLElement;
  readonly name: HTMLElement;
  readonly fill: HTMLElement;
  /** As last written, since each write makes a string. */
  percent?: number;
}

/** A plate slides off the edge before it is hidden. */
function isNearScreen(
  point: ScreenPoint | undefined,
  { width, height }: Pick<View, 'width' | 'height'>,
): boolean {
  return (
    point !== undefined && Math.abs(point.x / width - 0.5) < 0.55 && Math.abs(point.y / height - 0.5) < 0.55
  );
}

/** Shows each seat's name over its row. */
export function addNamePlates<G extends Game, Name extends TableName<G, { seat: number }>>(
  view: View<G>,
  table: Name,
  { height = 2, bar, color, label, isShown }: PlateOptions<DrawnRow<G, Name>> = {},
): void {
  type Row = KnownFields & DrawnRow<G, Name>;
  const layer = element('div', 'name-plates');
  const place = { x: 0, y: 0, z: 0 };
  const point = { x: 0, y: 0 };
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
    update(plate, row) {
      const { root, name, fill } = plate;
      place.x = row.x ?? 0;
      place.y = (row.y ?? 0) + height;
      place.z = row.z ?? 0;
      const isInSight = isNearScreen(view.toScreen(place, point), view) && (isShown?.(row) ?? true);
      if (root.hidden === isInSight) root.hidden = !isInSight;
      if (!isInSight) return;
      root.style.setProperty('--x', `${Math.round(10 * point.x)}`);
      root.style.setProperty('--y', `${Math.round(10 * point.y)}`);
      root.classList.toggle('is-followed', view.isFollowed(row.seat));
      root.classList.toggle('is-away', view.presenceOf(row.seat) === 'away');
      setText(name, label?.(row) ?? view.nameOf(row.seat));
      const percent = bar && Math.round(100 * bar(row));
      if (percent !== plate.percent) fill.style.scale = `${percent}% 1`;
      plate.percent = percent;
    },
    remove: ({ root }) => root.remove(),
  });
  view.onDraw(() => draw(view.rows(table) as Row[]), 'overlay');
}
