// What the inspector finds in the scene, and lays over it.
import type { Inspected, KnownFields, Place, ScreenPoint, View } from '@lockstep-arena/client';
import { clamp, toFloat } from '@lockstep-arena/shared';
import { pathIfDeclared } from '@lockstep-arena/shared/inspect';
import type { JSX } from 'preact';
import type { Props } from './browsing.ts';

/** A click that hits nothing finds the nearest row within this. */
const REACH_PX = 40;
/** The mark of a row that is out of sight waits this far inside the edge. */
const EDGE_PX = 60;

/** The view of a game of which nothing is known has no table names. */
type AnyView = Pick<View, 'toScreen' | 'meshes' | 'width' | 'height'> & {
  rows(table: string): readonly KnownFields[];
  row(table: string, id: number): KnownFields | undefined;
  rowAt(
    table: string,
    search: { at: ScreenPoint; where(row: KnownFields): boolean },
  ): KnownFields | undefined;
};

function placeOf(view: AnyView, row: KnownFields): Partial<Place> | undefined {
  return view.meshes.get(row.id)?.position ?? (row.x === undefined ? undefined : row);
}

export function rowUnder(
  { game, view: shown }: Inspected,
  at: ScreenPoint,
): { table: string; id: number } | undefined {
  const view = shown as AnyView | undefined;
  if (!view) return undefined;
  const where = (row: KnownFields): boolean => placeOf(view, row) !== undefined;
  const nearestOf = (rowsIn: (table: string) => readonly (KnownFields | undefined)[], reachPx: number) => {
    let nearest: { table: string; id: number } | undefined;
    for (const { name: table } of game.layout.tables) {
      for (const row of rowsIn(table)) {
        const place = row && placeOf(view, row);
        const point = place && view.toScreen(place);
        const distance = point ? Math.hypot(point.x - at.x, point.y - at.y) : Infinity;
        if (row && distance < reachPx) [nearest, reachPx] = [{ table, id: row.id }, distance];
      }
    }
    return nearest;
  };
  return nearestOf((table) => [view.rowAt(table, { at, where })], Infinity) ?? nearestOf(view.rows, REACH_PX);
}

export function SceneMarks({ inspection, browsing }: Props): JSX.Element | null {
  const view = inspection.subject.view as AnyView | undefined;
  if (!view) return null;
  const path = pathIfDeclared(inspection.subject.game.state, browsing.markedRow ?? '');
  const row = path?.id === undefined ? undefined : view.row(path.name, path.id);
  const place = row && placeOf(view, row);
  const mark = place && view.toScreen(place);
  const lineThrough = (points: readonly Place[]): string =>
    points
      .flatMap(({ x, y, z }) => view.toScreen({ x: toFloat(x), y: toFloat(y), z: toFloat(z) }) ?? [])
      .map(({ x, y }) => `${x},${y}`)
      .join(' ');
  const trails = browsing.tab === 'whatChanged' ? [...(inspection.changes?.trails.values() ?? [])] : [];
  return (
    <svg>
      {trails.map(({ earlier, today }) => (
        <>
          <polyline class="is-today" points={lineThrough(today)} />
          <polyline class="is-earlier" points={lineThrough(earlier)} />
        </>
      ))}
      {mark && <Mark view={view} at={mark} label={path?.text} />}
    </svg>
  );
}

function Mark({
  view,
  at,
  label,
}: {
  view: AnyView;
  at: ScreenPoint;
  label: string | undefined;
}): JSX.Element {
  const isInSight = at.x >= 0 && at.x <= view.width && at.y >= 0 && at.y <= view.height;
  const edge = isInSight ? 0 : EDGE_PX;
  const [x, y] = [clamp(at.x, edge, view.width - edge), clamp(at.y, edge, view.height - edge)];
  return (
    <g transform={`translate(${x} ${y})`}>
      <circle r="22" stroke-dasharray={isInSight ? 'none' : '4'} />
      <text y="40">{label}</text>
    </g>
  );
}
