import { expect, test } from 'vitest';
import type { Quality } from './host.ts';
import { type Detail, QualityGovernor } from './quality.ts';

/** The detail of every draw, on a device that takes `costMs` for one. */
function play(
  seconds: number,
  costMs: (detail: Detail, nowMs: number) => number,
  quality: Quality = 'auto',
): Detail[] {
  const governor = new QualityGovernor();
  const details: Detail[] = [];
  for (let nowMs = 0; nowMs < seconds * 1000; nowMs += costMs(details[details.length - 1], nowMs)) {
    details.push(governor.detailFor(quality, nowMs));
  }
  return details;
}

const [LOW] = play(1, () => 16, 'low');
const [HIGH] = play(1, () => 16, 'high');

test('a slow device reaches the least detail within seconds, and a fast one the most', () => {
  expect(play(4, () => 90).at(-1)).toBe(LOW);
  expect(play(6, () => 16.7).at(-1)).toBe(HIGH);
});

test('a device that cannot afford shadows tries them ever more seldom', () => {
  const details = play(600, ({ hasShadows }) => (hasShadows ? 40 : 16.7));
  const tries = details.filter(
    (detail, index) => detail.hasShadows && details[index - 1]?.hasShadows === false,
  );
  expect(tries.length).toBeGreaterThan(0);
  expect(tries.length).toBeLessThan(4);
  expect(details.at(-1)?.hasShadows).toBe(false);
});

test('a long gap between two draws costs no detail', () => {
  const details = play(60, (_, nowMs) => (nowMs > 2000 && nowMs < 2020 ? 30_000 : 16.7));
  expect(details.filter(({ hasShadows }) => !hasShadows)).toEqual([]);
});

test('a display held to 30 draws a second does not get the plainest picture', () => {
  expect(play(60, () => 33.4).at(-1)?.isPlain).toBe(false);
});

test('a chosen quality stays', () => {
  expect(new Set(play(10, () => 200, 'high'))).toEqual(new Set([HIGH]));
});
