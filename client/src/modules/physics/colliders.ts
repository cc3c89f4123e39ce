import { forEachRow, Recycler, type TableName, type View } from '@lockstep-arena/client';
import type { Game, ReadonlyTable } from '@lockstep-arena/shared';
import { type BodyRow, bodyTablesOf, type BodyTraits } from '@lockstep-arena/shared/physics';
import { LineBasicMaterial, LineSegments } from 'three';

const COLORS = {
  dynamic: '#ffe14d',
  asleep: '#7f8cff',
  kinematic: '#ff7ae0',
  character: '#4dff88',
  fixed: '#ffffff',
  sensor: '#4ff0ff',
};

type Outline = LineSegments & { traits: BodyTraits };

/** Lets a key show and hide the outline of every body's shape, over the picture. It costs nothing while hidden. */
export function addColliders<G extends Game>(view: View<G>, game: G, { key = 'KeyO' } = {}): void {
  const recycler = new Recycler(view);
  const materials = Object.fromEntries(
    Object.entries(COLORS).map(([name, color]) => [
      name,
      new LineBasicMaterial({ color, depthTest: false, transparent: true, fog: false }),
    ]),
  );
  let isShown = false;
  /** Downloaded at the first press of the key. */
  let outlines: typeof import('./outlines.ts') | undefined;
  view.listen('keydown', ({ code, repeat, ctrlKey, metaKey }) => {
    if (code !== key || repeat || ctrlKey || metaKey) return;
    isShown = !isShown;
    import('./outlines.ts').then((loaded) => (outlines = loaded), console.warn);
  });

  for (const { name, traitsOf } of bodyTablesOf(game)) {
    const draw = forEachRow<BodyRow, Outline>({
      create({ id }) {
        // A drawn row is in world units, and the traits are read from the rules' own.
        const row = (view.state[name] as ReadonlyTable<BodyRow>).get(id) as BodyRow;
        const traits = traitsOf(row, view.settings);
        const create = (): LineSegments =>
          new LineSegments(outlines?.outlineOf(traits.shape), materials.fixed);
        return Object.assign(recycler.add(create), { traits, renderOrder: Infinity });
      },
      update(outline, row) {
        const { type = 'dynamic', isSensor } = outline.traits;
        outline.material =
          materials[isSensor ? 'sensor' : type === 'dynamic' && row.isAsleep ? 'asleep' : type];
        outline.visible = !row.isLost;
        outline.position.copy(row);
        outline.quaternion.set(row.qx, row.qy, row.qz, row.qw);
      },
      remove: (outline) => recycler.remove(outline),
    });
    view.onDraw(() =>
      draw(isShown && outlines ? (view.rows(name as TableName<G>) as object as BodyRow[]) : []),
    );
  }
}
