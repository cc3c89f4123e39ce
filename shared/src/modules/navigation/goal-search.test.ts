import { expect, test } from 'vitest';
import { GoalSearch } from './goal-search.ts';

/** One row of cells, where a walker can drop but not climb. */
function searchOver(heights: number[], jumps = []) {
  return new GoalSearch(
    { buffer: (length) => new Int32Array(length) },
    {
      map: { columns: heights.length, cellCount: heights.length },
      canStep: (from, to) => heights[to] <= heights[from],
      jumps,
    },
  );
}

const CELLS = [0, 1, 2, 3, 4];

test('each cell leads to its nearest goal, and a delay makes the other one nearer', () => {
  const search = searchOver([0, 0, 0, 0, 0]);
  const goalsWith = (delays) => {
    search.clear();
    for (const cell of delays) search.addDelay(cell);
    search.addGoal(0, 3);
    search.addGoal(4, 7);
    search.search();
    return CELLS.map((cell) => search.goalOf(cell));
  };
  expect(goalsWith([])).toEqual([3, 3, 3, 7, 7]);
  expect(goalsWith([1])).toEqual([3, 3, 7, 7, 7]);
  expect(CELLS.map((cell) => search.stepX(cell))).toEqual([0, -1, 1, 1, 0]);
  expect(() => search.addGoal(0, 8)).toThrow('from 0 to 7, not 8');
});

test('a ledge is reached only by a jump', () => {
  const reached = (jumps) => {
    const search = searchOver([0, 0, 0, 1, 1], jumps);
    search.addGoal(4);
    search.search();
    return CELLS.filter((cell) => search.leadsToGoal(cell));
  };
  expect(reached([])).toEqual([3, 4]);
  expect(reached([{ from: 0, to: 3 }])).toEqual(CELLS);
});
