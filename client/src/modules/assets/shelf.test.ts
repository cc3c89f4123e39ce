import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { KEPT_MS, Shelf } from './shelf.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function setUp(load = vi.fn(async () => 'model')) {
  const free = vi.fn();
  const shelf = new Shelf(free);
  const borrow = () => {
    const lifetime = new AbortController();
    return { loan: shelf.borrow('a', load, lifetime.signal), end: () => lifetime.abort() };
  };
  return { load, free, borrow };
}

test('a file is loaded once, outlasts the gap between two views, and is freed after the last', async () => {
  const { load, free, borrow } = setUp();
  const [first, second] = [borrow(), borrow()];
  first.end();
  await vi.advanceTimersByTimeAsync(2 * KEPT_MS);
  second.end();
  await vi.advanceTimersByTimeAsync(KEPT_MS - 1);
  const third = borrow();
  expect(third.loan.value).toBe('model');
  await vi.advanceTimersByTimeAsync(2 * KEPT_MS);
  expect(load).toHaveBeenCalledTimes(1);
  expect(free).not.toHaveBeenCalled();
  third.end();
  await vi.advanceTimersByTimeAsync(KEPT_MS);
  expect(free.mock.calls).toEqual([['model']]);
  expect(borrow().loan.value).toBeUndefined();
});

test('what comes after everyone has left is freed too', async () => {
  const { free, borrow } = setUp(() => new Promise((resolve) => setTimeout(resolve, 3 * KEPT_MS, 'late')));
  borrow().end();
  await vi.advanceTimersByTimeAsync(4 * KEPT_MS);
  expect(free.mock.calls).toEqual([['late']]);
});

test('a failure is not kept', async () => {
  const { borrow } = setUp(vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue('model'));
  await expect(borrow().loan.promise).rejects.toThrow('offline');
  expect(await borrow().loan.promise).toBe('model');
});
