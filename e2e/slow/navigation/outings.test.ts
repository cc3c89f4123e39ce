// What a crowd promises, on seeded maps, with walkers and groups of every size. A failure names its seed.
import { expect, it } from 'vitest';
import { IS_SOAK } from '../../support/soak.ts';
import { Outing } from './outing.ts';

/** Slow giants among small walkers in narrow ways, where each must stay slim until it is past. */
const HARD_SEEDS = [107, 346, 521];
const seeds = [...new Set([...Array(IS_SOAK ? 1500 : 50).keys(), ...HARD_SEEDS])];
const TICKS_TO_REST = 900;
const TICKS_A_JOIN = 97;

/** The ticks for the slowest to walk the longest way, with all the others before it in single file. */
function fairTicks(outing) {
  const { plan, walkers, map } = outing;
  const steps = Math.max(...outing.stepsLeft());
  const speed = Math.min(...plan.speeds, 0.5, 1 / plan.turnTicks);
  const file = walkers.length * 4 * Math.max(...plan.radii) ** 2;
  const goals = new Set(walkers.map(({ goalX, goalZ }) => map.cellAt(goalX, goalZ))).size;
  return (steps + 4 + file) / speed + 5 * plan.turnTicks + ((steps + 1) * goals) / plan.goalsPerTick;
}

it.each(seeds)('brings all to their goals, through no wall, and then to rest: seed %i', (seed) => {
  const outing = new Outing(seed);
  const { walkers, plan } = outing;
  const about = JSON.stringify(plan);
  const stragglers = () => walkers.filter(({ journey }) => journey !== 'arrived').length;
  outing.buildOnTheWay();
  const limit = 3 * fairTicks(outing);
  for (let tick = 0; tick < limit && stragglers() > 0; tick++) {
    if (tick % TICKS_A_JOIN === 1) expect(outing.tickWithLateJoiner(), about).toBe(true);
    outing.tick();
  }
  expect(stragglers(), about).toBe(0);

  let ticks = 0;
  while (ticks < TICKS_TO_REST && outing.tick() > 0) ticks++;
  for (let tick = 0; tick < 30; tick++) expect(outing.tick(), about).toBe(0);

  // In a corridor, they reach back by as many cells as they cover.
  const cellsCovered = walkers.reduce((sum, { radius }) => sum + ((2 * radius) / plan.cellSize) ** 2, 0);
  expect(Math.max(...outing.stepsLeft()), about).toBeLessThanOrEqual(2 + 1.5 * cellsCovered);
});
