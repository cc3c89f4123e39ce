import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Lease } from './lease.ts';

let store, holder, own, other;

beforeEach(async () => {
  vi.useFakeTimers();
  [own, other] = [{ isIdle: true }, { isIdle: true }];
  store = {
    renew: vi.fn(async () => [own, other]),
    takeLease: vi.fn(async () => {}),
    wakeAll: async () => 2,
  };
  holder = { listing: () => own, onRenewing: () => () => {}, doChores: vi.fn(async () => {}), fail: vi.fn() };
  new Lease(store, holder);
  await vi.advanceTimersByTimeAsync(10_000);
  vi.clearAllMocks();
});

afterEach(() => void vi.useRealTimers());

it('a resting relay only looks in once a minute', async () => {
  await vi.advanceTimersByTimeAsync(600_000);
  for (const call of [store.takeLease, store.renew, holder.doChores]) expect(call).toHaveBeenCalledTimes(10);
  expect(holder.fail).not.toHaveBeenCalled();
});

it.each(['this relay', 'another'])('it stays awake once it finds that %s has work', async (who) => {
  (who === 'another' ? other : own).isIdle = false;
  await vi.advanceTimersByTimeAsync(110_000);
  expect(store.takeLease).toHaveBeenCalledTimes(1);
  expect(holder.doChores.mock.calls.length).toBeGreaterThanOrEqual(60);
});

it('a relay with work never takes a lapsed lease again', async () => {
  own.isIdle = false;
  store.onWake();
  store.renew.mockReturnValue(new Promise(() => {}));
  await vi.advanceTimersByTimeAsync(120_000);
  store.onWake();
  expect(store.takeLease).toHaveBeenCalledTimes(1);
  expect(holder.fail).toHaveBeenCalled();
});
