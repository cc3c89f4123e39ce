import { addMeshes, type DrawnRow, type TableName, type View } from '@lockstep-arena/client';
import type { Game } from '@lockstep-arena/shared';
import type { ColorRepresentation } from 'three';
import { Figure } from './figure.ts';
import type { Model } from './model.ts';
import { Pose } from './pose.ts';

interface Animation<Row> {
  /** Runs at each draw. Read only the row, the state and the playhead, and everyone sees the same. */
  animate?(pose: Pose, row: Row): void;
  tint?(row: Row): ColorRepresentation;
  /** Runs last, for anything else, such as hiding the figure or putting something in its hand. */
  update?(figure: Figure, row: Row): void;
}

/** Keeps a figure for each row, placed as `addMeshes` would. For more than a few dozen rows, use a crowd. */
export function addAnimatedModels<G extends Game, Name extends TableName<G>>(
  view: View<G>,
  table: Name,
  model: Model,
  { animate, tint, update }: Animation<DrawnRow<G, Name>> = {},
): void {
  const pose = new Pose(view, model);
  addMeshes(
    view,
    table,
    () => new Figure(model),
    (figure, row) => {
      pose.clear();
      animate?.(pose, row);
      figure.show(pose);
      if (tint) figure.tint(tint(row));
      update?.(figure, row);
    },
  );
}
