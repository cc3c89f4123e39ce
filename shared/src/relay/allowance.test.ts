import { describe, expect, it } from 'vitest';
import { Allowance } from './allowance.ts';

const countTaken = (allowance: Allowance, now: number): number =>
  Array.from({ length: 100 }, () => allowance.take(now)).filter(Boolean).length;

describe('an allowance', () => {
  it('gives a burst at once, then refills evenly, and never saves up more than a burst', () => {
    const allowance = new Allowance(10, 1000);
    expect([0, 0, 300, 1300, 9000].map((now) => countTaken(allowance, now))).toEqual([10, 0, 3, 10, 10]);
  });

  it('is rested a whole period after it was last asked', () => {
    const allowance = new Allowance(10, 1000);
    allowance.take(500);
    expect([1499, 1500].map((now) => allowance.isRested(now))).toEqual([false, true]);
  });
});
