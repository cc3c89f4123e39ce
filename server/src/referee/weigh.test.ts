import { defineGame, int, table } from '@lockstep-arena/shared';
import { ScriptedMatch } from '@lockstep-arena/shared/testing';
import { expect, test } from 'vitest';
import { weigh } from './weigh.ts';

test('a room weighs what its rows and caches hold, with each buffer counted once and no getter run', () => {
  const cache = new Map();
  const scratch = {
    cache,
    get trap() {
      throw new Error('It was read.');
    },
  };
  const state = { rows: table(50_000, { x: int() }) };
  const match = new ScriptedMatch(
    defineGame({ id: 'scale', seats: 1, input: {}, state, prepare: () => scratch, step() {} }),
  );
  const emptyBytes = weigh(match.simulation, 0);
  expect(emptyBytes).toBeLessThan(10_000);

  const field = new Int32Array(250_000);
  cache.set(1, { field, scratch }).set(2, [field.subarray(5)]);
  expect((weigh(match.simulation, 0) - emptyBytes) / 1e6).toBeCloseTo(1);
  for (let count = 0; count < 10_000; count++) match.state.rows.add();
  match.run();
  expect((weigh(match.simulation, 0) - emptyBytes) / 1e6).toBeCloseTo(1.72);
});
