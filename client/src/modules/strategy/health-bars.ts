import { addCrowd, type DrawnRow, type TableName } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import { Color, MeshBasicMaterial, PlaneGeometry } from 'three';
import type { Board } from './board.ts';
import { PITCH } from './camera.ts';
import type { Spot } from './spot.ts';
import { tableOf } from './table.ts';

export interface HealthBarOptions<Row> {
  health(row: Row): number;
  /** A row that has this much shows no bar. */
  full(row: Row): number;
  /** In world units: how wide the bar is, and how high above the ground. */
  readonly width?: number | ((row: Row) => number);
  readonly height?: number | ((row: Row) => number);
}

const THICKNESS = 0.2;
const BACK = new Color('#14162e');
/** From nearly empty to nearly full. */
const FILLS = ['#ff4a4a', '#ffd84a', '#ffd84a', '#6dff8a', '#6dff8a'].map((color) => new Color(color));

/** Bars over all the hurt rows of a table, in one draw call. */
export function addHealthBars<G extends Game, Name extends TableName<G, Spot>>(
  { view, camera }: Board<G>,
  name: Name,
  { health, full, width = 1.1, height = 2.4 }: HealthBarOptions<DrawnRow<G, Name>>,
): void {
  const table = tableOf(view, name);
  // The camera never turns, so a strip that is tilted once always faces it.
  const strip = new PlaneGeometry(1, THICKNESS).translate(0.5, 0, 0).rotateX(-PITCH);
  const material = new MeshBasicMaterial({ depthTest: false, transparent: true, toneMapped: false });
  const bars = addCrowd(view, strip, material, 2 * table.capacity);
  const { next } = bars;
  bars.mesh.renderOrder = 1;

  view.onDraw(() => {
    const rows = table.rows() as readonly object[] as (Spot & DrawnRow<G, Name>)[];
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      const share = health(row) / full(row);
      if (!(share < 1) || !camera.sees(row)) continue;
      const length = typeof width === 'number' ? width : width(row);
      // The whole bar, and then what is left over it.
      for (let layer = 0; layer < (share > 0 ? 2 : 1); layer++) {
        next.length = layer === 0 ? length : length * share;
        next.height = next.width = Math.sqrt(length);
        next.x = row.x - length / 2;
        next.y = typeof height === 'number' ? height : height(row);
        next.z = row.z;
        bars.add(layer === 0 ? BACK : FILLS[(share * FILLS.length) | 0]);
      }
    }
  });
}
