import type { Game, rotation, ValuesOf } from '@lockstep-arena/shared';
import type { Object3D } from 'three';
import {
  type DrawnRow,
  forEachRow,
  type KnownFields,
  Recycler,
  type TableName,
  type View,
} from '../public.ts';

/** What was modelled facing another way, as a model from a file is, may offer to turn itself. */
type Turnable = Object3D & { faceAlongX?(): void };

/**
 * Keeps one mesh for each row, at its `x`, `y` and `z`, turned to its `facing` and then by its rotation.
 * Model it facing +x. For more than a few dozen rows, use a crowd.
 */
export function addMeshes<G extends Game, Name extends TableName<G>, Model extends Object3D>(
  view: View<G>,
  table: Name,
  create: (row: DrawnRow<G, Name>) => Model,
  update?: (mesh: Model, row: DrawnRow<G, Name>) => void,
): void {
  type Row = KnownFields & ValuesOf<typeof rotation> & DrawnRow<G, Name>;
  const { meshes } = view;
  const hasRotation = view.fieldsOf(table).qw?.kind === 'rotation';
  const recycler = new Recycler(view);
  const draw = forEachRow<Row, Model>({
    create(row) {
      const mesh = recycler.add(() => create(row));
      if (row.facing !== undefined) mesh.traverse((part: Turnable) => part.faceAlongX?.());
      meshes.set(row.id, mesh);
      return mesh;
    },
    update(mesh, row) {
      mesh.position.set(row.x ?? 0, row.y ?? 0, row.z ?? 0);
      if (hasRotation) {
        mesh.quaternion.set(row.qx, row.qy, row.qz, row.qw);
        if (row.facing) mesh.rotateY(-row.facing);
      } else if (row.facing !== undefined) {
        mesh.rotation.y = -row.facing;
      }
      update?.(mesh, row);
    },
    remove(mesh, id) {
      meshes.delete(id);
      recycler.remove(mesh);
    },
  });
  view.onDraw(() => draw(view.rows(table) as Row[]));
}
