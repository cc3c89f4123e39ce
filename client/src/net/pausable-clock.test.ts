import { expect, onTestFinished, test, vi } from 'vitest';
import { PausableClock } from './pausable-clock.ts';

test('it stands still during a pause, and goes on from there', () => {
  const pageTime = vi.spyOn(performance, 'now');
  onTestFinished(() => pageTime.mockRestore());
  const clock = new PausableClock();
  const steps = [
    [100, false],
    [200, true],
    [700, true],
    [900, false],
    [950, false],
  ];
  const readings = steps.map(([pageMs, isPaused]) => {
    pageTime.mockReturnValue(pageMs);
    clock.setPaused(isPaused);
    return clock.now();
  });
  expect(readings).toEqual([100, 200, 200, 200, 250]);
});
