import type { TableName, View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { Spot } from './spot.ts';

export type Row = Spot & { readonly id: number };

/** A table of any game whose rows stand on the ground, as it is drawn. */
export interface Table {
  readonly capacity: number;
  rows(): readonly Row[];
  row(id: number): Row | undefined;
}

export function tableOf<G extends Game>(view: View<G>, name: TableName<G, Spot>): Table {
  const { x, z } = view.fieldsOf(name);
  if (x?.kind !== 'fixed' || z?.kind !== 'fixed')
    throw new Error(`The table '${name}' needs the fields x and z, both fixed, to be shown on a board.`);
  return {
    capacity: (view.state[name as never] as { capacity: number }).capacity,
    rows: () => view.rows(name) as readonly object[] as Row[],
    row: (id) => view.row(name, id) as object as Row | undefined,
  };
}
