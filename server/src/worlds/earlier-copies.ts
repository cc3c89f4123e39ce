import type { Copy } from './store.ts';

const HOUR_MS = 3_600_000;
/** The last copy of each of the last few spans in which the world was played. */
const KEPT = [
  { spanOf: ({ number }: Copy) => number, count: 3 },
  { spanOf: ({ storedAt }: Copy) => Math.floor(storedAt.getTime() / HOUR_MS), count: 3 },
  { spanOf: ({ storedAt }: Copy) => Math.floor(storedAt.getTime() / (24 * HOUR_MS)), count: 7 },
];

/** The numbers of those that need not be kept. `copies` is oldest first. */
export function spareOf(copies: readonly Copy[]): number[] {
  const kept = KEPT.flatMap(({ spanOf, count }) =>
    [...new Map(copies.map((copy) => [spanOf(copy), copy])).values()].slice(-count),
  );
  return copies.filter((copy) => !kept.includes(copy)).map(({ number }) => number);
}
