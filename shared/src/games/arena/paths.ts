// Path finding on the terrain's cells. A walker can go up a step or down any drop, and a pad throws it.
import { ONE, type Preparation } from '@lockstep-arena/shared';
import { GoalSearch } from '@lockstep-arena/shared/navigation';
import { STEP_HEIGHT } from './body.ts';
import type { Pad } from './declaration.ts';
import type { Terrain } from './terrain.ts';

export class Paths extends GoalSearch {
  private readonly terrain: Terrain;

  constructor(terrain: Terrain, pads: readonly Pad[], preparation: Preparation) {
    const { width, heights } = terrain;
    super(preparation, {
      map: { columns: width, cellCount: heights.length },
      canStep: (from, to) => heights[to] <= heights[from] + STEP_HEIGHT,
      // A pad lies on a corner, and covers the four cells round it.
      jumps: pads.flatMap(({ x, z, toX, toZ }) =>
        [0, 1, 2, 3].map((corner) => ({
          from: terrain.cellAt(x * ONE - (corner & 1), z * ONE - (corner >> 1)),
          to: terrain.cellAt(toX * ONE, toZ * ONE),
        })),
      ),
    });
    this.terrain = terrain;
  }

  /** A goal on top of cover is reached from beside it. */
  override addGoal(cell: number, label = 0): void {
    const { terrain } = this;
    super.addGoal(cell, label);
    if (terrain.blockIn(cell)?.kind !== 'cover') return;
    for (let side = 0; side < 4; side++) {
      const dx = side === 0 ? -ONE : side === 1 ? ONE : 0;
      const dz = side === 2 ? -ONE : side === 3 ? ONE : 0;
      super.addGoal(terrain.cellAt(terrain.centreX(cell) + dx, terrain.centreZ(cell) + dz), label);
    }
  }
}
