import { expect } from 'vitest';
import type { WorldStore } from '../worlds/store.ts';

/** What every kind of store must do. It takes two ways into one that is empty. */
export async function expectStoreToWork(store: WorldStore, rival: WorldStore): Promise<void> {
  const bytesOf = (fill: number): Uint8Array => new Uint8Array(100_000).fill(fill);
  expect([await store.copies('COM1'), await store.usage()]).toEqual([[], { worldCount: 0, byteCount: 0 }]);
  for (let number = 1; number <= 12; number++) {
    const wins = await Promise.all(
      [store, rival, store].map((each, index) => each.add('COM1', number, bytesOf(index))),
    );
    expect(wins.filter(Boolean)).toHaveLength(1);
    expect(Buffer.compare(await rival.read('COM1', number), bytesOf(wins.indexOf(true)))).toBe(0);
  }
  await store.add('OTHER', 1, bytesOf(7));
  await rival.remove('COM1', [1, 2, 3, 4, 5, 6, 7, 8]);
  const copies = await store.copies('COM1');
  expect(copies.map(({ number, byteCount }) => `${number}:${byteCount}`)).toEqual(
    [9, 10, 11, 12].map((number) => `${number}:100000`),
  );
  expect(Math.abs(copies[0].storedAt.getTime() - Date.now())).toBeLessThan(600_000);
  expect(await store.usage()).toEqual({ worldCount: 2, byteCount: 500_000 });

  await store.hold(['COM1', 'NEW']);
  await store.release('NEW');
  expect(await Promise.all(['COM1', 'NEW', 'OTHER'].map((code) => rival.isHeld(code)))).toEqual([
    true,
    false,
    false,
  ]);
  await store.remove('COM1');
  expect(await rival.codes()).toEqual(['OTHER']);
}
